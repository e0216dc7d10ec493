import type { TaskCall } from "../../../shell/invocation.ts";
import { flagValue } from "../../../shell/invocation.ts";
import { isAssignment } from "../../../shell/templates.ts";

/** The place of the first word from `start` on that is no flag, and no value of one of the `valued` flags. */
export function afterFlags(words: string[], start: number, valued: string[] = []): number {
  let at = start;
  while (words[at]?.startsWith("-")) at += valued.includes(words[at] ?? "") ? 2 : 1;
  return at;
}

export interface CallShape {
  /** The words that may announce a task, such as `run`. */
  verbs?: string[];
  needsVerb?: boolean;
  /** Without a verb, these are the runner's own commands. */
  ownCommands?: string[];
  /** Flags that take a value, beside `folderFlags`. */
  valued?: string[];
  folderFlags?: string[];
  /** False where a word that is no task may still work, as a program or one of the runner's own commands. */
  isTaskOnly?(task: string, hasVerb: boolean, program: string): boolean;
  /** Further words are further tasks. */
  takesSeveral?: boolean;
  readsOneFolder?: boolean;
  looksOnlyHere?: boolean;
}

/** Words that projects name their tasks with, and that no program has. */
const TASK_WORDS = new Set([
  ...["build", "check", "clean", "dev", "doc", "docs", "fix", "fmt", "format", "generate", "lint", "preview"],
  ...["release", "start", "test", "tests", "typecheck", "watch"],
]);
export const looksLikeATask = (name: string) => name.includes(":") || TASK_WORDS.has(name.split(/[-_]/)[0] ?? "");

/** Any other flag may choose another file of tasks, or forgive a missing one. */
const HARMLESS_FLAGS = new Set([
  ...["-s", "--silent", "-j", "--jobs", "-k", "-B", "--parallel", "--stream", "--filter", "-F", "-r", "--recursive"],
  ...["-w", "--workspace", "--workspace-root"],
]);

/** For a runner that is called as `PROGRAM [FLAGS] [VERB] [FLAGS] TASK`. */
export function taskSyntax(shape: CallShape): (words: string[]) => TaskCall | undefined {
  const { verbs = [], needsVerb, ownCommands = [], folderFlags = [], isTaskOnly = () => true, takesSeveral } = shape;
  const valued = [...(shape.valued ?? []), ...folderFlags];
  return (words) => {
    let at = afterFlags(words, 1, valued);
    const hasVerb = verbs.includes(words[at] ?? "");
    if (hasVerb) at = afterFlags(words, at + 1, valued);
    else if (needsVerb || ownCommands.includes(words[at] ?? "")) return undefined;
    while (isAssignment(words[at] ?? "") || (takesSeveral && /^\d+$/.test(words[at] ?? "")))
      at = afterFlags(words, at + 1, valued);
    const task = words[at];
    if (!task || !/^[\w@:]/.test(task) || task.includes("/.")) return undefined;
    const end = words.includes("--") ? words.indexOf("--") : words.length;
    const own = words.slice(0, takesSeveral ? end : at);
    const flags = own.filter((word) => word.startsWith("-")).map((word) => word.replace(/=.*|(?<=^-j)\d+$/, ""));
    const isSure =
      flags.every((flag) => HARMLESS_FLAGS.has(flag) || folderFlags.includes(flag)) &&
      !words.includes("--if-present") &&
      isTaskOnly(task, hasVerb, words[0] ?? "");
    const others = own.filter(
      (word, place) => place > at && !/^-|=/.test(word) && !valued.includes(own[place - 1] ?? ""),
    );
    return {
      task,
      others,
      length: at + 1,
      folder: flagValue(own, folderFlags),
      needed: isSure ? [task, ...others] : undefined,
      readsOneFolder: shape.readsOneFolder,
      looksOnlyHere: shape.looksOnlyHere,
    };
  };
}
