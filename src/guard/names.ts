import { posix } from "node:path";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import type { Fault } from "../scan/stale/fault.ts";
import { faultInCall } from "../scan/stale/words.ts";
import { ancestors, tidy } from "../util/paths.ts";
import { editDistance, fitsPattern, nearest, shorten } from "../util/text.ts";
import { shown } from "./effects.ts";
import type { Objection } from "./objection.ts";
import { retype } from "./retype.ts";
import type { Scene } from "./scene.ts";

/** With one of these, the runner reads another file of tasks, or forgives a missing task. */
const UNSURE_FLAGS = [
  "-f",
  "--file",
  "--makefile",
  "--justfile",
  "--taskfile",
  "-w",
  "--workspace-root",
  "--if-present",
];
/** A target may be a file that is there, or one that a built-in rule makes from such a source. */
const TARGET_ENDINGS = ["", ".c", ".cc", ".cpp", ".o"];

const code = (text: string) => `\`${shorten(text, 80)}\``;
const placeName = (folder: string) => (folder === "." ? "the root" : code(`${folder}/`));

/** A short name is near to many others: `new` is no slip for `dev`. */
const isSlip = (typed: string, meant: string) =>
  typed.includes(meant) || meant.includes(typed) || editDistance(typed, meant) <= Math.max(1, typed.length / 3);

/** The line with one word put right. */
function corrected(
  { step, folder }: LinkedCall,
  { name, nearest: meant }: Pick<Fault, "name" | "nearest">,
  scene: Scene,
): string | undefined {
  if (!meant || !isSlip(name, meant)) return undefined;
  const at = step.argv.findLastIndex((word) => word === name || word.startsWith(`${name}=`));
  const mend = (word: string, place: number) => (place === at ? word.replace(name, () => meant) : word);
  return scene.typedHere(
    retype(step, (words) => words.map(mend)),
    folder,
  );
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
  const isUnsure = call.step.argv.some((word) => UNSURE_FLAGS.includes(word.split("=")[0] ?? ""));
  if (!task?.needed || task.packages || isUnsure) return undefined;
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
  const isFile = TARGET_ENDINGS.some((ending) =>
    scene.exists(posix.join(call.folder ?? ".", task.folder ?? ".", name + ending)),
  );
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
