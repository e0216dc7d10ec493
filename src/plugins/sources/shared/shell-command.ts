import { join } from "shlex";
import { Command, toInterface } from "../../../analysis/command/command.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { parseShell } from "../../../shell/parse.ts";
import { fateOfAddedWords, runsItsWords } from "../../../shell/safety.ts";
import { withBlanks } from "../../../trust/blanks.ts";

/** `<file>`, `{name}`, and the stand-ins that docs write as if they were real. */
const PLACEHOLDER = new RegExp(
  [
    /<[A-Za-z][\w ./|:-]{0,40}(?<! )>/,
    /(?<![${])\{[A-Za-z][\w-]{1,30}\}/,
    /(?<![\w/.$-]|\$\{)(?:path\/to\/[\w./-]+|(?:YOUR|MY)_[A-Z_]+)/,
    /(?<=[\s=])[A-Z]+_(?:NAME|FILE|PATH|DIR|ID)(?=\s|$)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** The command with each placeholder spelled `<name>`, and without the words in `[brackets]`, which are optional. */
export function withPlaceholders(written: string): { text: string; names: string[] } {
  const names: string[] = [];
  const text = withBlanks(written)
    .replace(/ \[[^\] ][^\]]*\](\.\.\.)?(?= |$)| \.\.\.$/g, "")
    .replace(PLACEHOLDER, (placeholder) => {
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

/** The words of a line that is one command and has nothing for a shell to fill in. */
function plainCommand(text: string): string[] | undefined {
  const [step, second] = parseShell(text);
  if (!step || second || step.isBroken || step.redirects || step.cwd || step.isBackground) return undefined;
  const outsideSingleQuotes = text.replace(/'[^']*'/g, "");
  if (/[$`]/.test(outsideSingleQuotes) || /[*?~]/.test(outsideSingleQuotes.replace(/"[^"]*"/g, ""))) return undefined;
  return step.env ? ["env", ...step.env, ...step.argv] : step.argv;
}

/** How to start a line of shell that a person wrote, with its placeholders as arguments. */
export function shellCommand(written: string): Partial<InspectRecord> {
  const { text, names } = withPlaceholders(written);
  const words = plainCommand(text);
  const needsShell = !words;
  const argv = words ?? ["sh", "-c", text];
  const command = new Command("sh");
  for (const name of names)
    command.add({ name, required: true, fills: `<${name}>`, pasted: needsShell || runsItsWords(text) || undefined });
  return {
    argv,
    // A line that is one command reads best as it was written, and takes further words at its end.
    invoke: words && !names.length && !/^[^"']*\[/.test(text) ? text : join(argv),
    arguments: toInterface(command).arguments,
    complete: needsShell,
    pasted: fateOfAddedWords(text) !== "arrive" || undefined,
  };
}
