import { join } from "shlex";
import { Command, toInterface } from "../../../analysis/command/command.ts";
import { wordsOf } from "../../../analysis/text/command-line.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { runsItsWords, takesWordsSafely } from "../../../shell/safety.ts";

/** `<file>`, `{name}`, and the stand-ins that docs write as if they were real. */
const PLACEHOLDER =
  /<[A-Za-z][\w ./|:-]{0,40}>|(?<![${])\{[A-Za-z][\w-]{1,30}\}|(?<![\w/.-])(?:path\/to\/[\w./-]+|(?:YOUR|MY)_[A-Z_]+)|(?<=[\s=])[A-Z]+_(?:NAME|FILE|PATH|DIR|ID)(?=\s|$)/g;

/** The command with each placeholder spelled `<name>`, and without the words in `[brackets]`, which are optional. */
export function withPlaceholders(written: string): { text: string; names: string[] } {
  const names: string[] = [];
  const text = written.replace(/ \[[^\]]*\](\.\.\.)?(?= |$)| \.\.\.$/g, "").replace(PLACEHOLDER, (placeholder) => {
    const name =
      placeholder
        .replace(/^path\/to\/.*/, "path")
        .match(/[A-Za-z\d]+/g)
        ?.join("-")
        .toLowerCase() ?? "value";
    names.push(name);
    return `<${name}>`;
  });
  return { text, names: [...new Set(names)] };
}

/** How to start a line of shell that a person wrote, with its placeholders as arguments. */
export function shellCommand(written: string): Partial<InspectRecord> {
  const { text, names } = withPlaceholders(written);
  const bare = text.replace(/<[a-z\d-]+>/g, "x").replace(/'[^']*'/g, "x");
  const needsShell = /[$`]/.test(bare) || /[;&|<>*?~(]/.test(bare.replace(/"[^"]*"/g, "x"));
  const words = (!needsShell && wordsOf(text)) || ["sh", "-c", text];
  const argv = /^\w+=/.test(words[0] ?? "") ? ["env", ...words] : words;
  const command = new Command("sh");
  for (const name of names)
    command.add({ name, required: true, fills: `<${name}>`, pasted: needsShell || runsItsWords(text) || undefined });
  // A line that is one command reads best as it was written, and takes further words at its end.
  const isSimple = !names.length && !/[;&|<>`]|\$\(/.test(bare) && !bare.replace(/"[^"]*"/g, "").includes("[");
  return {
    argv,
    invoke: isSimple && !needsShell ? text : join(argv),
    arguments: toInterface(command).arguments,
    complete: needsShell,
    pasted: !takesWordsSafely(bare) || undefined,
  };
}
