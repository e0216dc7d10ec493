import { taskResource } from "../../plugins/runners/shared/task-resource.ts";
import { finishTask } from "../../plugins/runners/shared/tasks.ts";
import { judge } from "../judge/judge.ts";
import { interfaceAfter } from "./fixed-words.ts";
import type { Listed } from "./programs.ts";

/** A file whose functions are tasks becomes one entry for each, now that it has been read. */
export function splitIntoTasks(whole: Listed): Listed[] {
  const { resource, candidate, uses } = whole;
  const { splitsInto, path, record } = resource;
  if (!splitsInto) return [whole];
  const { runner, argv, passThrough } = splitsInto;
  return (record.commands ?? []).flatMap(
    ({ command: [name = "", below], description, aliases, steps = [], complete }) => {
      if (below !== undefined) return [];
      const task = finishTask({
        name,
        description: description || undefined,
        aliases,
        commands: steps,
        doesMore: true,
      });
      const made = taskResource({ ...task, path }, { name: runner }, { argv: [...argv, name], cwd: record.cwd ?? "." });
      const own = uses.filter(({ call }) => call.callee === name || aliases?.includes(call.callee));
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
    },
  );
}
