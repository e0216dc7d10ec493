import { wordsOf } from "../../analysis/text/command-line.ts";
import { PLUGINS } from "../../plugins/all.ts";
import type { Plugin, TaskCall } from "../../plugins/plugin.ts";
import { afterFlags, wrapperOf } from "../../plugins/runners/shared/call-syntax.ts";
import { LANGUAGES } from "../summarise/identify.ts";

/** A command, once the words that only start a program are off its front. */
export interface Call extends Pick<TaskCall, "packages" | "needed" | "readsOneFolder"> {
  /** A path, a command's name, a Python module, or a task's name. */
  callee: string;
  is: "task" | "module" | "program";
  /** For a task. */
  runner?: string;
  /** The folder that a flag such as `-C` names. */
  folder?: string;
  /** An interpreter or a wrapper stands before the callee. */
  isWrapped: boolean;
  /** Where the program's own name stands in `start`. */
  programAt: number;
  /** The words that make it run somewhere else, as in a container. */
  elsewhere?: string;
  /** The words up to and including the callee. */
  start: string[];
  rest: string[];
}

const PREFIXES: Pick<Plugin, "wrapperLength" | "wrapsElsewhere"> = {
  wrapperLength: wrapperOf(/^(sudo|time|exec|env|nohup|xvfb-run)$/),
};
// Every command in the docs is put to each of these, which is much quicker when they all have one shape.
const WRAPPERS = [PREFIXES, ...PLUGINS].flatMap(({ wrapperLength, wrapsElsewhere }) =>
  wrapperLength ? { wrapperLength, wrapsElsewhere } : [],
);
const RUNNERS = PLUGINS.flatMap(({ name, taskCall }) => (taskCall ? { name, taskCall } : []));
const INTERPRETER = new RegExp(
  [...LANGUAGES.map(({ interpreters }) => interpreters.source), /^(py|\$[({]?PYTHON\w*[)}]?)$/.source].join("|"),
);
const TAKES_VALUE = /^(-[XWr]|--(import|loader|require|env-file|config))$/;

/** `asProgram` passes over the task runners, for words such as `pdm run pytest` that turned out to name no task. */
export function callOf(command: string, { asProgram = false } = {}): Call | undefined {
  const words = wordsOf(command) ?? [];
  let isWrapped = false;
  let elsewhere: string | undefined;
  const callAt = (at: number, known: Pick<Call, "is"> & Partial<Call>): Call | undefined => {
    if (!words[at]) return undefined;
    const { is, callee = words[at] ?? "", runner, folder, packages, needed, readsOneFolder, programAt = at } = known;
    const [start, rest] = [words.slice(0, at + 1), words.slice(at + 1)];
    return {
      callee,
      is,
      runner,
      folder,
      packages,
      needed,
      readsOneFolder,
      isWrapped,
      programAt,
      elsewhere,
      start,
      rest,
    };
  };
  for (let at = 0; at < words.length; ) {
    const [word = "", rest] = [words[at], words.slice(at)];
    let skipped = /^\w+=/.test(word) ? 1 : 0;
    for (const { name, taskCall } of skipped || asProgram ? [] : RUNNERS) {
      const call = taskCall(rest);
      // Some runners also run files, as `bun run x.ts` does.
      if (call && !/\.([cm]?[jt]sx?|py)$/.test(call.task))
        return callAt(at + call.length - 1, {
          is: "task",
          callee: call.task,
          runner: name,
          folder: call.folder,
          packages: call.packages,
          needed: call.needed,
          readsOneFolder: call.readsOneFolder,
          programAt: at,
        });
    }
    for (const { wrapperLength, wrapsElsewhere } of WRAPPERS) {
      if (skipped) break;
      skipped = wrapperLength(rest) ?? 0;
      if (skipped && wrapsElsewhere) elsewhere = rest.slice(0, skipped).join(" ");
    }
    if (!skipped && INTERPRETER.test(word.slice(word.lastIndexOf("/") + 1))) {
      skipped = afterFlags(rest, rest[1] === "run" ? 2 : 1, TAKES_VALUE);
      const flags = rest.slice(1, skipped);
      // `deno test` and `node --test` run no file of that name.
      const isOwn =
        flags.some((flag) => /^(-c|-e|--test)$/.test(flag)) ||
        (skipped === 1 && /^(deno|bun)$/.test(word) && !/[./]/.test(rest[1] ?? ""));
      if (isOwn) return callAt(at, { is: "program" });
      if (flags.at(-1) === "-m" && !RUNNERS.some(({ name }) => name === rest[skipped]))
        return callAt(at + skipped, { is: "module" });
    }
    if (!skipped) return callAt(at, { is: "program" });
    isWrapped ||= !word.includes("=");
    at += skipped;
  }
  return undefined;
}
