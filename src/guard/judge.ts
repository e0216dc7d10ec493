import { VOCABULARY } from "../plugins/all.ts";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import type { Step } from "../shell/step.ts";
import { harmOf, watchingOf } from "./effects.ts";
import { currentFacts } from "./facts.ts";
import type { GuardRequest } from "./guard.ts";
import { unknownName } from "./names.ts";
import type { Objection } from "./objection.ts";
import { Scene } from "./scene.ts";
import { wrongTool } from "./tools.ts";

/** After any other step, the files or the PATH may no longer be as we read them. */
const CHANGES_NOTHING = new Set(["cd", "pushd", "pwd", "ls", "cat", "echo", "printf", "grep", "head", "tail", "set"]);
const MOST_STEPS = 40;

function judgeStep(step: Step, isAsRead: boolean, scene: Scene): { objections: Objection[]; runsTask: boolean } {
  const folder = scene.folderOf(step);
  const calls: LinkedCall[] =
    folder === undefined
      ? VOCABULARY.invocations(step).map((invocation) => ({
          step,
          path: "",
          by: "task",
          invocation,
          callees: [],
          targets: [],
        }))
      : scene.graph.callsInFolder(step, folder);
  const objections = calls.flatMap((call) => {
    const isHere = isAsRead && folder !== undefined && !call.invocation.elsewhere && call.invocation.step === step;
    const mistake = isHere ? (unknownName(call, scene) ?? wrongTool(call, scene)) : undefined;
    // A task that is not there does nothing.
    if (mistake && mistake.kind !== "wrong-tool") return [mistake];
    return [harmOf(call, scene), mistake, watchingOf(call, scene)].flatMap((each) => each ?? []);
  });
  return {
    objections,
    runsTask: calls.some(({ targets, invocation }) => targets.length > 0 || invocation.tool?.jobs.length),
  };
}

export function judgeSteps(steps: Step[], scene: Scene): Objection[] {
  const found = new Map<string, Objection>();
  let isAsRead = true;
  for (const step of steps.slice(0, MOST_STEPS)) {
    const { objections, runsTask } = judgeStep(step, isAsRead, scene);
    for (const objection of objections) found.set(objection.message, objection);
    const writes = step.redirects?.some((redirect) => /^>/.test(redirect));
    isAsRead &&= !writes && (runsTask || CHANGES_NOTHING.has(step.argv[0] ?? ""));
  }
  return [...found.values()];
}

export async function judgeLine(steps: Step[], request: GuardRequest): Promise<Objection[] | undefined> {
  const current = await currentFacts(request.workspace, request.needsCache);
  return current && judgeSteps(steps, new Scene(current.facts, current.files, request));
}
