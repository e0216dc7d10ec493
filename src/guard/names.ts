import { posix } from "node:path";
import { join } from "shlex";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import type { Fault } from "../scan/stale/fault.ts";
import { faultInCall } from "../scan/stale/words.ts";
import { ancestors, tidy } from "../util/paths.ts";
import { fitsPattern, nearest, shorten } from "../util/text.ts";
import { shown } from "./effects.ts";
import type { Objection } from "./objection.ts";
import type { Scene } from "./scene.ts";

const code = (text: string) => `\`${shorten(text, 80)}\``;
const placeName = (folder: string) => (folder === "." ? "the root" : code(`${folder}/`));

/** The line with one word put right. */
function corrected(
  { step, folder }: LinkedCall,
  { name, nearest: meant }: Pick<Fault, "name" | "nearest">,
  scene: Scene,
): string | undefined {
  const words = step.argv.map((word) =>
    word === name || word.startsWith(`${name}=`) ? word.replace(name, () => meant ?? "") : word,
  );
  return meant && scene.typedHere([...(step.env ?? []), join(words)].join(" "), folder);
}

/** The folders whose tasks the runner reads, the nearest first. Undefined where it may read a file that we have not. */
function foldersRead(
  { invocation: { task, tool }, folder = "." }: LinkedCall,
  known: Map<string, string[] | undefined>,
  scene: Scene,
): string[] | undefined {
  const start = tidy(`${folder}/${task?.folder ?? "."}`);
  const read: string[] = [];
  for (const place of task?.looksOnlyHere ? [start] : ancestors(start)) {
    if (known.has(place)) read.push(place);
    else if (tool?.tool.manifests?.some((name) => scene.exists(posix.join(place, name))) ?? place !== ".")
      return undefined;
    if (read.length && task?.readsOneFolder) break;
  }
  return read.every((place) => known.get(place)) ? read : undefined;
}

function unknownTask(call: LinkedCall, scene: Scene): Objection | undefined {
  const { task } = call.invocation;
  if (
    !task?.needed ||
    task.packages ||
    call.step.argv.some((word) => /^(-f|--file|--makefile|--justfile|--taskfile|--if-present)\b/.test(word))
  )
    return undefined;
  const known = scene.names.ofRunner(task.runner);
  const read = foldersRead(call, known, scene);
  const has = (folder: string, name: string) => known.get(folder)?.some((each) => fitsPattern(name, each));
  const name = read && task.needed.find((word) => /^[\w:@-]+$/.test(word) && !read.some((folder) => has(folder, word)));
  if (!read || !name) return undefined;

  const declaredIn = (folder: string) => scene.callees.tasksNamed(task.runner, name, folder)[0];
  const elsewhere = [...known.keys()].filter(declaredIn).sort((a, b) => a.length - b.length);
  const [first, second] = elsewhere;
  if (first !== undefined) {
    const places = elsewhere.slice(0, 3).map(placeName).join(", ");
    const isClear = !task.folder && (second === undefined || first === ".");
    const message = `The task ${code(name)} is not here, but in ${places}.`;
    return {
      kind: "wrong-folder",
      message,
      instead: isClear ? scene.typedHere(call.step.text, first) : undefined,
      source: declaredIn(first)?.path,
    };
  }
  // make also takes a file that is there, or that one of its own rules can build.
  const isFile = scene.exists(`${call.folder}/${name}`);
  if (!read.length || isFile) return undefined;
  const names = read.flatMap((folder) => known.get(folder) ?? []).filter((each) => !each.includes("*"));
  return {
    kind: "unknown",
    message: `There is no task ${code(name)} in ${placeName(read[0] ?? ".")}.`,
    instead: corrected(call, { name, nearest: nearest(name, names) }, scene),
    source: scene.callees.tasksNamed(task.runner, "*", read[0] ?? ".")[0]?.path,
  };
}

/** A task, a subcommand or a flag that does not exist, where our reading is complete. */
export function unknownName(call: LinkedCall, scene: Scene): Objection | undefined {
  const { invocation } = call;
  if (invocation.kind === "task") return unknownTask(call, scene);
  const resource = scene.entryOf(call)?.resource;
  // A bare name may start an installed copy, of another version.
  const isThisCopy = resource?.kind !== "cli" || invocation.wrappers.length > 0 || invocation.task;
  const fault = resource && isThisCopy && faultInCall(resource, invocation);
  if (!fault) return undefined;
  const message = `${shown(call)} has no ${fault.what} ${code(fault.name)}.`;
  return { kind: "unknown", message, instead: corrected(call, fault, scene), source: resource.path };
}
