import { VOCABULARY } from "../plugins/all.ts";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import type { Step } from "../shell/step.ts";
import { harmOf, watchingOf } from "./effects.ts";
import { currentFacts } from "./facts.ts";
import type { GuardRequest } from "./guard.ts";
import { namedPackages } from "./managers.ts";
import { unknownName } from "./names.ts";
import type { Objection } from "./objection.ts";
import { Scene } from "./scene.ts";
import { wrongTool } from "./tools.ts";

/** After any other step, the files or the PATH may no longer be as we read them. */
const CHANGES_NOTHING = new Set(["pwd", "ls", "cat", "echo", "printf", "grep", "head", "tail", "set"]);
const MOST_STEPS = 40;

/** In a folder that we do not know, only the table of tools can say what a step does. */
function callsOfStep(step: Step, scene: Scene): LinkedCall[] {
  const folder = scene.folderOf(step);
  if (folder !== undefined) return scene.graph.callsInFolder(step, folder);
  const unplaced = { step, path: "", by: "task" as const, callees: [], targets: [] };
  return VOCABULARY.invocations(step).map((invocation) => ({ ...unplaced, invocation }));
}

/** `isAsRead` says that the steps before it have left the files and the variables as we read them. */
function judgeCall(call: LinkedCall, step: Step, isAsRead: boolean, scene: Scene): Objection[] {
  const { invocation, folder } = call;
  const isHere = isAsRead && folder !== undefined && !invocation.elsewhere && invocation.step === step;
  // A task that is not there does nothing else.
  const unknown = isHere ? unknownName(call, scene) : undefined;
  if (unknown) return [unknown];
  const objections = [harmOf(call, scene), isHere && wrongTool(call, scene), isAsRead && watchingOf(call, scene)];
  return objections.flatMap((each) => each || []);
}

function leavesAsRead(step: Step, calls: LinkedCall[]): boolean {
  const writesFile = step.redirects?.some((redirect) => /^[\d&]?>/.test(redirect) && !/>&|\/dev\//.test(redirect));
  const addsPackages = calls.some(
    ({ invocation: { tool } }) => tool?.action.changesDependencies && namedPackages(tool).length,
  );
  if (writesFile || addsPackages) return false;
  const isKnownWork = calls.some(({ targets, invocation }) => targets.length > 0 || invocation.tool?.jobs.length);
  return isKnownWork || CHANGES_NOTHING.has(step.argv[0] ?? "");
}

export function judgeSteps(steps: Step[], scene: Scene): Objection[] {
  const found = new Map<string, Objection>();
  let isAsRead = true;
  for (const step of steps.slice(0, MOST_STEPS)) {
    const calls = callsOfStep(step, scene);
    const objections = calls.flatMap((call) => judgeCall(call, step, isAsRead, scene));
    for (const objection of objections) found.set(objection.message, objection);
    isAsRead &&= leavesAsRead(step, calls);
  }
  return [...found.values()];
}

export async function judgeLine(steps: Step[], request: GuardRequest): Promise<Objection[] | undefined> {
  const current = await currentFacts(request.workspace, request.needsCache);
  return current && judgeSteps(steps, new Scene(current.facts, current.files, request));
}
