import { taskResource } from "../../plugins/runners/shared/task-resource.ts";
import { judge } from "../judge/judge.ts";
import { interfaceAfter } from "./fixed-words.ts";
import type { Listed } from "./programs.ts";

/** A file whose functions are tasks becomes one entry for each, now that it has been read. */
export function splitIntoTasks(whole: Listed): Listed[] {
  const { resource, candidate, uses, program } = whole;
  const { splitsInto, path, record } = resource;
  if (!splitsInto) return [whole];
  const { runner, argv, passThrough } = splitsInto;
  return (record.commands ?? []).flatMap(({ command: [name = "", below], description, aliases, complete }) => {
    if (below !== undefined) return [];
    const steps = program?.steps?.[name] ?? [];
    const script = steps.map(({ text }) => text).join("\n");
    const task = { name, description: description || undefined, aliases, script, steps, arguments: [], doesMore: true };
    const made = taskResource({ ...task, path }, { name: runner }, { argv: [...argv, name], cwd: record.cwd ?? "." });
    const own = uses.filter(({ invocation: { callee } }) => callee === name || aliases?.includes(callee));
    const { importance } = judge({ ...candidate.evidence, name, calls: own.filter(({ isCall }) => isCall) });
    const { description: _, ...taken } = interfaceAfter(resource, [name]);
    const details = {
      ...taken,
      usageText: undefined,
      complete: complete ?? record.complete,
      dependencies: record.dependencies,
    };
    return {
      candidate: { ...candidate, declared: made },
      uses: own,
      resource: { ...made, record: { ...made.record, ...details, passThrough, importance } },
    };
  });
}
