import { posix } from "node:path";
import { wordsOf } from "../../analysis/text/command-line.ts";
import { LANGUAGES } from "../../languages/languages.ts";
import { PLUGINS } from "../../plugins/all.ts";
import { afterFlags, wrapperOf } from "../../plugins/shared/call-syntax.ts";

/** A command, once the words that only start a program are off its front. */
export interface Call {
  /** A path, a command's name, a Python module, or a task's name. */
  callee: string;
  is: "task" | "module" | "program";
  /** For a task. */
  runner?: string;
  /** The folder that a flag such as `-C` names. */
  folder?: string;
  /** An interpreter or a wrapper stands before the callee. */
  isWrapped: boolean;
  /** The words up to and including the callee. */
  start: string[];
  rest: string[];
}

const WRAPPERS = [
  wrapperOf(/^(sudo|time|exec|env|nohup|xvfb-run)$/),
  ...PLUGINS.flatMap(({ wrapperLength }) => wrapperLength ?? []),
];
const RUNNERS = PLUGINS.filter(({ taskCall }) => taskCall);
const INTERPRETER = new RegExp(
  [...LANGUAGES.map(({ interpreters }) => interpreters.source), /^(py|\$[({]?PYTHON\w*[)}]?)$/.source].join("|"),
);
const TAKES_VALUE = /^(-[XWr]|--(import|loader|require|env-file|config))$/;

export function callOf(command: string): Call | undefined {
  const words = wordsOf(command) ?? [];
  let isWrapped = false;
  const callAt = (at: number, known: Pick<Call, "is"> & Partial<Call>): Call | undefined => {
    const callee = words[at];
    return callee
      ? { callee, isWrapped, start: words.slice(0, at + 1), rest: words.slice(at + 1), ...known }
      : undefined;
  };
  for (let at = 0; at < words.length; ) {
    const [word = "", rest] = [words[at], words.slice(at)];
    let skipped = /^\w+=/.test(word) ? 1 : 0;
    for (const { name, taskCall } of skipped ? [] : RUNNERS) {
      const call = taskCall?.(rest);
      // Some runners also run files, as `bun run x.ts` does.
      if (call && !/\.[cm]?[jt]sx?$/.test(call.task))
        return callAt(at + call.length - 1, { is: "task", callee: call.task, runner: name, folder: call.folder });
    }
    for (const lengthOf of skipped ? [] : WRAPPERS) skipped ||= lengthOf(rest);
    if (!skipped && INTERPRETER.test(posix.basename(word))) {
      skipped = afterFlags(rest, rest[1] === "run" ? 2 : 1, TAKES_VALUE);
      if (rest.slice(0, skipped).some((flag) => flag === "-c" || flag === "-e")) return callAt(at, { is: "program" });
      if (rest[skipped - 1] === "-m") return callAt(at + skipped, { is: "module" });
    }
    if (!skipped) return callAt(at, { is: "program" });
    isWrapped ||= !word.includes("=");
    at += skipped;
  }
  return undefined;
}
