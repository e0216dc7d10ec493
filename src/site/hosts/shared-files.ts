import { lineEndOf } from "../../editors/json-edit.ts";
import { escapeRegExp } from "../../util/text.ts";
import type { Output } from "../output.ts";

export interface HeaderRule {
  /** From the host's root. One `*` stands for anything. */
  path: string;
  header: string;
  value: string;
}

const BLOCK = /(?:\r?\n)?# ard publish: start\r?\n.*?# ard publish: end(?:\r?\n)?/s;

/** Keeps our lines in a marked block at the end of a file that is the owner's too. Latin-1 keeps their bytes. */
export function setLines(output: Output, path: string, linesFor: (owners: string) => string[]): void {
  const old = output.bytesOf(path)?.toString("latin1");
  const owners = old?.replace(BLOCK, "") ?? "";
  const lines = linesFor(owners);
  const block = lines.length
    ? [...(owners ? [""] : []), "# ard publish: start", ...lines, "# ard publish: end", ""].join(lineEndOf(owners))
    : "";
  if (owners || block) output.edit(path, Buffer.from(owners + block, "latin1"));
  else if (old) output.remove(path);
}

const matches = (pattern: string, path: string) =>
  new RegExp(`^${escapeRegExp(pattern).replace(/\\\*/g, ".*").replace(/:\w+/g, "[^/]+")}$`).test(path);

/** A rule's `path` is as it is written, which may be with a host. `isRemoved` stands for Cloudflare's `! Name`. */
export function parseHeadersFile(text: string): (HeaderRule & { isRemoved: boolean })[] {
  let path = "";
  return text.split("\n").flatMap((written) => {
    const line = written.replace(/^\xef\xbb\xbf/, "").trim();
    if (/^(\/|https?:\/\/)/.test(line)) {
      path = line.replace(/\s+#.*/, "");
      return [];
    }
    const [, removal, header, value = ""] = line.match(/^(!)? *([\w-]+)\s*:?\s*(.*)/) ?? [];
    return header ? { path, header, value, isRemoved: Boolean(removal) } : [];
  });
}

/** Lines for `_headers`. Where two rules set one header the host joins them, as in `*, *`, so the owner's rule stands alone. */
export function headerLines(owners: string, rules: HeaderRule[]): string[] {
  const theirs = parseHeadersFile(owners).map(({ path, header }) => ({
    path: path.replace(/^https?:\/\/[^/]*/, ""),
    header: header.toLowerCase(),
  }));
  const overlap = (a: string, b: string) =>
    [a, b].some((one, at, both) =>
      ["x", "x.json", "x.md"].some((filler) => matches(both[1 - at] ?? "", one.replace("*", filler))),
    );
  return rules
    .filter(
      (rule) => !theirs.some((other) => other.header === rule.header.toLowerCase() && overlap(other.path, rule.path)),
    )
    .flatMap((rule, index, all) => [
      ...(all[index - 1]?.path === rule.path ? [] : [rule.path]),
      `  ${rule.header}: ${rule.value}`,
    ]);
}
