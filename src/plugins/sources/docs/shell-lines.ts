import { parseShell } from "../../../shell/parse.ts";
import type { Step } from "../../../shell/step.ts";
import { builtInTools } from "../../../tools/built-in.ts";

const LONGEST_COMMAND = 400;
const PROMPT = /^[ \t]*(\(\S+\) )?[$%❯] +(?=\S)/m;
/** Most text in a block is no command: it opens with a capital or punctuation, or with a call or an assignment. */
const PROGRAM_NAME = /^(\.{0,2}\/|\$\{?\w+\}?\/)?[\p{Ll}\p{N}_.][\p{L}\p{N}_./-]*$/u;
const NO_PROGRAMS = new Set(["import", "from", "const", "let", "var", "def", "class", "the", "this", "a"]);

function mayBeACommand({ argv: [program = "", second = ""], text, isBroken }: Step): boolean {
  if (isBroken || text.length > LONGEST_COMMAND || !PROGRAM_NAME.test(program) || /^[=:({]/.test(second)) return false;
  return !NO_PROGRAMS.has(program) && (program.includes("/") || !builtInTools().find(program)?.[1].isPlumbing);
}

/** Where some lines have a prompt, the others are output. Lines keep their numbers. */
function withoutOutput(transcript: string): string {
  if (!PROMPT.test(transcript)) return transcript.replace(/^[ \t]*> +/gm, "");
  return transcript
    .split(/(?<!\\)\n/)
    .map((line) => (PROMPT.test(line) || /^\s*#/.test(line) ? line.replace(PROMPT, "") : line.replace(/[^\n]/g, "")))
    .join("\n");
}

/** The commands in a block of shell code or a terminal's transcript. Each has the variables that were exported before it. */
export function shownSteps(script: string, firstLine: number): Step[] {
  const exported: string[] = [];
  const steps = parseShell(withoutOutput(script), firstLine);
  return steps.flatMap((step) => {
    if (step.argv[0] === "export") exported.push(...step.argv.filter((word) => /^\w+=[^\s$`]+$/.test(word)));
    return mayBeACommand(step) ? withVariables(step, exported) : [];
  });
}

/** Where a block's `cd` commands leave the reader. */
export const folderAtEnd = (script: string) => parseShell(`${withoutOutput(script)}\npwd`).at(-1)?.cwd;

/** The step as it is typed with these `NAME=value` words before it. */
export const withVariables = (step: Step, variables: string[]): Step =>
  variables.length
    ? { ...step, env: [...variables, ...(step.env ?? [])], text: [...variables, step.text].join(" ") }
    : step;

/** Whether it is a whole command, and not a piece of a pipeline, a loop or a test. Joining the two outputs changes nothing. */
export const standsAlone = ({ isPart, isConditional, redirects = [] }: Step) =>
  !isPart && !isConditional && redirects.every((redirect) => redirect === "2>&1");
