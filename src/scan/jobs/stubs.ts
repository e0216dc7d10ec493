import { VOCABULARY } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import { flagValue } from "../../shell/invocation.ts";
import type { Step } from "../../shell/step.ts";

const TALKING_COMMANDS = new Set(["echo", "printf", "exit", "true", "false", ":"]);
/** All that a line of JavaScript, Python, Ruby, PHP or shell code needs to print a message and end. */
const TALKING_WORDS = new Set([
  ...["console", "log", "info", "warn", "error", "throw", "new", "Error", "process", "exitCode", "stdout", "stderr"],
  ...["print", "import", "sys", "file", "write", "puts", "abort", "echo", "die", "exit", "PHP_EOL"],
]);
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`$]*`/g;

function onlyTalks({ argv }: Step): boolean {
  const [program = ""] = argv;
  if (TALKING_COMMANDS.has(program)) return true;
  // As in `node -e "console.warn('Use composer dev')"`.
  const code = flagValue(argv, VOCABULARY.tools.find(program)?.[1].interprets?.inlineFlags);
  const words = code?.replace(STRING, " ").match(/[A-Za-z_]\w*/g);
  return words?.every((word) => TALKING_WORDS.has(word)) ?? false;
}

/** Whether a task only prints, as a script that was removed or never written does. */
export function isStub({ recipe }: Resource): boolean {
  if (!recipe || recipe.needs?.length) return false;
  return recipe.steps.length ? recipe.steps.every(onlyTalks) : recipe.knownNames !== undefined;
}
