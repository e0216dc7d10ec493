import { join } from "shlex";
import type { Closure } from "../../../analysis/evaluate/values.ts";
import { parseShell } from "../../../shell/parse.ts";
import type { Step } from "../../../shell/step.ts";
import { lineAt } from "../../../util/text.ts";
import { type Resource, scriptResource } from "../../resource.ts";

const STRING = /"([^"\\\n]*)"|'([^'\\\n]*)'/g;

/** The commands that a task's function runs, as far as their words are written out. */
export function stepsIn({ node, scope }: Closure): Step[] {
  const { code, file } = scope.module.source;
  const start = code.indexOf(node.code);
  return [...node.code.matchAll(/\.(?:run|sudo)\(([^()]{0,600})/g)].slice(0, 20).flatMap(({ 0: call, index }) => {
    const written = file.text.slice(start + index, start + index + call.length).replace(/,\s*\w+=.*/s, "");
    const words = [...written.matchAll(STRING)].map(([, double, single]) => double ?? single ?? "");
    return parseShell(words.length > 1 ? join(words) : (words[0] ?? ""), lineAt(file.text, start + index));
  });
}

/** A Python file whose functions are the tasks of `runner`, which are known once it is read. */
export function functionTasks(path: string, cwd: string, splitsInto: NonNullable<Resource["splitsInto"]>): Resource {
  const { runner } = splitsInto;
  return {
    ...scriptResource(path, { exists: () => false, hasScriptEnding: () => true }),
    kind: "task",
    declaredBy: `${runner} reads its tasks from it`,
    program: { path, entry: "", starter: runner },
    splitsInto,
    record: { cwd },
  };
}
