import { posix } from "node:path";
import type { LinkedCall } from "../assemble/call-graph.ts";
import type { Way } from "./way.ts";

/** The jobs that use the project's services. */
const NEED_SERVICES = new Set(["test", "dev", "migrate"]);

/** What a guide has the reader start just before a job's command, under the same heading. */
export function shownBefore({ job, source, cwd }: Way, calls: LinkedCall[]): string[] {
  const own = NEED_SERVICES.has(job) ? calls.find(({ path, step }) => `${path}:${step.line}` === source) : undefined;
  if (own?.by !== "docs" || own.invocation.elsewhere) return [];
  const isBefore = ({ path, label, step, ban, isInline }: LinkedCall) =>
    path === own.path && label === own.label && step.line <= own.step.line && !ban && (!isInline || own.isInline);
  const startsServices = ({ invocation: { tool } }: LinkedCall) => tool?.action.startsServices && !tool.effects.length;
  return calls
    .filter((call) => isBefore(call) && startsServices(call))
    .slice(-1)
    .map(({ step, folder = "." }) =>
      folder === cwd ? step.text : `(cd ${posix.relative(cwd, folder)} && ${step.text})`,
    );
}
