import type { TaskCall } from "../plugin.ts";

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
}

/** For a runner that is called as `PROGRAM [FLAGS] [VERB] [FLAGS] TASK`. */
export function taskCallOf({
  program,
  verb,
  ownCommand,
  valued,
  folderFlag,
}: TaskSyntax): (words: string[]) => TaskCall | undefined {
  const takesValue = new RegExp([valued, folderFlag].map((pattern) => pattern?.source ?? "$.").join("|"));
  return (words) => {
    if (!program.test(words[0] ?? "")) return undefined;
    let at = afterFlags(words, 1, takesValue);
    if (verb?.test(words[at] ?? "")) at = afterFlags(words, at + 1, takesValue);
    else if (ownCommand?.test(words[at] ?? "")) return undefined;
    while (/^\w+=/.test(words[at] ?? "")) at = afterFlags(words, at + 1, takesValue);
    const task = words[at];
    return task && /^[\w@]/.test(task) && !task.includes("/.")
      ? { task, length: at + 1, folder: valueOfFlag(words.slice(0, at), folderFlag) }
      : undefined;
  };
}

/** For a program that only starts another. `opening` matches its first word, or its first two. */
export function wrapperOf(opening: RegExp, valued?: RegExp): (words: string[]) => number {
  return (words) => {
    const length = [2, 1].find((count) => opening.test(words.slice(0, count).join(" ")));
    return length ? afterFlags(words, length, valued) : 0;
  };
}
