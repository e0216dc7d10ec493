import { posix } from "node:path";
import { commandsIn } from "../../../analysis/text/command-line.ts";
import { stepsOf } from "../../runners/shared/task-lines.ts";

export interface ShownCommand {
  text: string;
  line: number;
  /** Where the `cd` commands before it lead, if there are any. */
  moved?: string;
  /** The comment beside or above it. */
  comment?: string;
  /** It feeds a pipe, is redirected, or stands in a loop or a test. */
  isPart?: boolean;
}

const LONGEST_COMMAND = 400;
/** Most lines of code are no command: they open with punctuation, or with a call or an assignment. */
const MAY_BE_A_COMMAND =
  /^(\w+=("[^"]*"|'[^']*'|\S*) +)*(\.{0,2}\/|\$\{?\w+\}?\/)?[\p{Ll}\p{N}_.][\p{L}\p{N}_./-]*( (?![=:({]).*)?$/u;
const NEVER_OURS =
  /^(ls|git|gh|echo|printf|cat|mkdir|cp|mv|rm|ln|touch|chmod|tar|set|import|from|const|let|var|def|class|if|then|else|fi|for|do|done|return|brew|apt(-get)?|curl|wget|source|the|this|a)\b(?![./_-])/;

/** The commands in a block of shell code or a terminal's transcript. */
export function shownCommands(script: string, first: number): ShownCommand[] {
  const lines = script.split("\n");
  // Where some lines have a prompt, the others are output.
  const hasPrompts = /^[ \t]*(\(\S+\) )?[$%❯] \S/m.test(script);
  const shown: ShownCommand[] = [];
  let [moved, exported, depth]: [string | undefined, string[], number] = [undefined, [], 0];
  for (const { text: written, line } of stepsOf(
    script.replace(/<<-? *["']?(\w+)[\s\S]*?^[ \t]*\1$/gm, (body) => body.replace(/[^\n]/g, "")),
    first,
  )) {
    const code = written.replace(/^(\(\S+\) )?[$%❯>] +/, "");
    if (written.length > LONGEST_COMMAND || (hasPrompts && code === written)) continue;
    const comment = code.match(/\s# *(.*)/)?.[1] ?? lines[line - first - 1]?.match(/^\s*#+ +(.*)/)?.[1];
    const whole = code.replace(/\s#.*/, "").replace(/^\((.*)\)$/, "$1");
    const outer: string | undefined = moved;
    if (/^(fi|done|esac)\b/.test(whole)) depth--;
    else if (/^(if|for|while|case)\b.*\b(then|do|in)$/.test(whole)) depth++;
    for (const command of commandsIn(whole)) {
      const [, target] = command.match(/^(?:cd|pushd) +["']?([^"']*)/) ?? [];
      const [, variable] = command.match(/^export +(\w+=[^\s$`]+)$/) ?? [];
      if (target) moved = posix.join(moved ?? ".", target);
      else if (variable) exported.push(variable);
      else if (MAY_BE_A_COMMAND.test(command) && !NEVER_OURS.test(command)) {
        const isPart = depth > 0 || / \| | [12]?>>? |\$\(|`/.test(whole);
        shown.push({ text: [...exported, command].join(" "), line, moved, comment, isPart });
      }
    }
    if (code.startsWith("(")) moved = outer;
  }
  return shown;
}
