import type { TaskCall } from "../../plugin.ts";

/** The place of the first word from `start` on that is no flag, and no value of one that `valued` matches. */
export function afterFlags(words: string[], start: number, valued?: RegExp): number {
  let at = start;
  while (words[at]?.startsWith("-")) at += valued?.test(words[at] ?? "") ? 2 : 1;
  return at;
}

/** The value of the last flag that `pattern` matches, given in one word or in two. */
export function valueOfFlag(words: string[], pattern: RegExp | undefined): string | undefined {
  const at = words.findLastIndex((word) => pattern?.test(word.split("=")[0] ?? ""));
  return at === -1 ? undefined : (words[at]?.match(/=(.*)/)?.[1] ?? words[at + 1]);
}

export interface TaskSyntax {
  /** The runner's names. */
  program: RegExp;
  /** The words that may announce a task, such as `run`. */
  verb?: RegExp;
  /** Without a verb, these are the runner's own commands. */
  ownCommand?: RegExp;
  /** Flags that take a value, beside `folderFlag`. */
  valued?: RegExp;
  folderFlag?: RegExp;
  /** False where a word that is no task may still work, as a program or one of the runner's own commands. */
  isTaskOnly?(task: string, hasVerb: boolean, program: string): boolean;
  /** Further words are further tasks. */
  takesSeveral?: boolean;
  readsOneFolder?: boolean;
}

/** Names that projects give their tasks, and that no program has. */
export const LOOKS_LIKE_A_TASK =
  /:|^(build|check|clean|dev|docs?|fix|fmt|format|generate|lint|preview|release|start|tests?|typecheck|watch)($|[-_])/;
/** Any other flag may choose another file of tasks, or forgive a missing one. */
const HARMLESS_FLAG =
  /^-(s|-silent|j\d*|-jobs|k|B|-parallel|-stream|-filter|F|r|-recursive|w|-workspace|-workspace-root)$/;

/** For a runner that is called as `PROGRAM [FLAGS] [VERB] [FLAGS] TASK`. */
export function taskCallOf({
  program,
  verb,
  ownCommand,
  valued,
  folderFlag,
  isTaskOnly = () => true,
  takesSeveral,
  readsOneFolder,
}: TaskSyntax): (words: string[]) => TaskCall | undefined {
  const takesValue = new RegExp([valued, folderFlag].map((pattern) => pattern?.source ?? "$.").join("|"));
  return (words) => {
    if (!program.test(words[0] ?? "")) return undefined;
    let at = afterFlags(words, 1, takesValue);
    const hasVerb = verb?.test(words[at] ?? "") === true;
    if (hasVerb) at = afterFlags(words, at + 1, takesValue);
    else if (ownCommand?.test(words[at] ?? "")) return undefined;
    while (/^\w+=/.test(words[at] ?? "")) at = afterFlags(words, at + 1, takesValue);
    const task = words[at];
    if (!task || !/^[\w@]/.test(task) || task.includes("/.")) return undefined;
    const own = takesSeveral
      ? words.slice(0, words.includes("--") ? words.indexOf("--") : undefined)
      : words.slice(0, at);
    const flags = own.filter((word) => word.startsWith("-")).map((word) => word.replace(/=.*/, ""));
    const isSure =
      flags.every((flag) => HARMLESS_FLAG.test(flag) || folderFlag?.test(flag)) &&
      !words.includes("--if-present") &&
      isTaskOnly(task, hasVerb, words[0] ?? "");
    const further = own.filter(
      (word, place) => place > at && !/^-|=/.test(word) && !takesValue.test(own[place - 1] ?? ""),
    );
    return {
      task,
      length: at + 1,
      folder: valueOfFlag(own, folderFlag),
      needed: isSure ? [task, ...further] : undefined,
      readsOneFolder,
    };
  };
}

/** For a program that only starts another. `opening` matches its first word, or its first two. */
export function wrapperOf(opening: RegExp, valued?: RegExp): (words: string[]) => number {
  return (words) => {
    const length = [2, 1].find((count) => opening.test(words.slice(0, count).join(" ")));
    return length ? afterFlags(words, length, valued) : 0;
  };
}
