import { posix } from "node:path";
import { commandsIn } from "../../analysis/text/command-line.ts";
import { PLUGINS } from "../../plugins/all.ts";
import type { Mention } from "../../plugins/plugin.ts";
import type { Resource } from "../../plugins/resource.ts";
import { groupBy } from "../../util/json.ts";
import { ancestors } from "../../util/paths.ts";
import { isSample } from "../judge/places.ts";
import { type Callee, Callees } from "./callees.ts";
import { type Call, callOf } from "./calls.ts";
import type { SummarisedProject } from "./project.ts";

/** A place that calls, or only names, something in the project. */
export interface Use extends Mention {
  call: Call;
  callee: Callee;
  /** The task that it stands in. */
  caller?: Resource;
  /** It shows how to run it, and does not only name the file. */
  isCall: boolean;
}

export interface Discovered {
  /** What manifests, task files and conventions declare. */
  declared: Resource[];
  uses: Map<Callee, Use[]>;
  callees: Callees;
}

function mentionsIn(caller: Resource): (Mention & { caller: Resource })[] {
  const { path, recipe, record } = caller;
  return (recipe?.commands ?? []).flatMap(({ text, line }) => {
    let folder = record.cwd ?? ".";
    return commandsIn(text).flatMap((command) => {
      const target = command.match(/^\(?cd +([\w./-]+)$/)?.[1];
      if (target) folder = posix.join(folder, target, ".");
      return target ? [] : { text: command, path, line, by: "task" as const, folder, words: "", caller };
    });
  });
}

/** The second phase: the candidates that plugins know of, and every place that calls one of them or a script. */
export async function discover(project: SummarisedProject): Promise<Discovered> {
  const declared: Resource[] = [];
  let mentions: (Mention & { caller?: Resource })[] = [];
  for (const plugin of PLUGINS) {
    const found = (await plugin.discover?.(project.filesOf(plugin), project)) ?? {};
    for (const resource of found.resources ?? []) declared.push(resource);
    mentions = mentions.concat(found.mentions ?? []);
    for (const [name, folder] of found.packages ?? [])
      if (!project.packages.has(name) && !isSample(`${folder}/`)) project.packages.set(name, folder);
  }
  const callees = new Callees(declared, () => project.scripts.keys(), project);
  const calls = new Map<string, Call | undefined>();
  const uses = [...mentions, ...declared.flatMap(mentionsIn)].flatMap((mention): Use[] => {
    const { text, path, folder, by } = mention;
    if (!calls.has(text)) calls.set(text, callOf(text));
    const call = calls.get(text);
    const callee =
      call && callees.find(call, folder === undefined ? [...ancestors(posix.dirname(path))] : [folder], by === "task");
    return call && callee
      ? [{ ...mention, call, callee, isCall: by !== "docs" || text.includes(" ") || text.startsWith(".") }]
      : [];
  });
  return { declared, callees, uses: groupBy(uses, ({ callee }) => callee) };
}
