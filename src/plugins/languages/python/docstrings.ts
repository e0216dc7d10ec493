import { oneLine } from "../../../util/text.ts";

const SECTION = /^\s*(Args|Arguments|Parameters|Params|Attributes|Keyword Args|Options|Fields)\s*:?\s*$/;
const OTHER_SECTION = /^\s*(Returns?|Yields?|Raises|Examples?|Notes?|See Also|References|Usage)\s*:?\s*$/;
const SPHINX = /^\s*:(?:param|arg|ivar|var)\s+(?:[^:]*\s)?(\w+):\s*(.*)/;
const ITEM = /^\s*(?:[-*] +)?[*`]{0,2}(\w+)`{0,2}\s*(?:\(.*?\))?\s*(?:(:|--?)\s*(.*))?$/;

export interface Docstring {
  /** The prose in front of the first section. */
  summary: string;
  /** What it says of each parameter. */
  help: Map<string, string>;
}

/** Reads the Google, NumPy and Sphinx styles. */
export function parseDocstring(text = ""): Docstring {
  const lines = text.split("\n").map((line) => line.slice(0, 1000).trimEnd());
  const help = new Map<string, string>();
  let summaryEnd = lines.length;
  let style: "google" | "numpy" | undefined;
  let open: { name: string; indent: number } | undefined;
  for (const [at, line] of lines.entries()) {
    const indent = line.search(/\S/);
    const [, field, said = ""] = line.match(SPHINX) ?? [];
    if (SECTION.test(line) || OTHER_SECTION.test(line) || /^\s*:\w+.*:/.test(line)) {
      summaryEnd = Math.min(summaryEnd, at);
      style = SECTION.test(line) ? (/^\s*-{3,}$/.test(lines[at + 1] ?? "") ? "numpy" : "google") : undefined;
      open = field ? { name: field, indent } : undefined;
      if (field) help.set(field, said);
    } else if (open && indent > open.indent) help.set(open.name, oneLine(`${help.get(open.name)} ${line}`));
    else if (style && line) {
      const [, name, mark, rest = ""] = line.match(ITEM) ?? [];
      open = name && (mark || style === "numpy") ? { name, indent } : undefined;
      // NumPy gives the type there, and the help below.
      if (open) help.set(open.name, style === "numpy" ? "" : rest);
    }
  }
  return { summary: lines.slice(0, summaryEnd).join("\n"), help };
}
