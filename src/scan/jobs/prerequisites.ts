import { posix } from "node:path";
import { join } from "shlex";
import type { Job } from "../../catalog/record.ts";
import { throughProject, worksOn } from "../../plugins/sources/shared/through-project.ts";
import type { LinkedCall } from "../assemble/call-graph.ts";
import type { Way } from "./way.ts";

/** The jobs that use the project's services. */
const NEED_SERVICES: Job[] = ["test", "test-one", "dev", "migrate"];

/** What a guide has the reader do just before a job's command, under the same heading. */
export function shownBefore({ job, source, cwd, run, project, after }: Way, calls: LinkedCall[]): string[] {
  const own = calls.find(({ path, step, by }) => by === "docs" && `${path}:${step.line}` === source);
  const isBefore = ({ path, label, step, ban, isInline }: LinkedCall) =>
    own &&
    path === own.path &&
    label === own.label &&
    step.line <= own.step.line &&
    step !== own.step &&
    !ban &&
    (!isInline || own.isInline);
  const earlier = calls.filter(isBefore);
  const typed = ({ invocation, folder = "." }: LinkedCall) => {
    const { text } = throughProject(invocation, folder, [project]);
    return folder === cwd ? text : `(cd ${join([posix.relative(cwd, folder)])} && ${text})`;
  };
  const services = earlier.filter(({ invocation: { tool } }) => tool?.action.startsServices && !tool.effects.length);

  // Where the ecosystem's own command needs a configured build, so does the guide's.
  const usual = project.defaults.find((each) => each.job === job)?.after;
  const ownSteps = earlier
    .filter(({ invocation: { tool } }) => tool && worksOn(project, tool) && tool.job !== job)
    .slice(-2);
  const isRaw = own && !after && project.tools.some((tool) => run.startsWith(`${tool} `));
  const preparation = usual && isRaw ? (ownSteps.length ? ownSteps.map(typed) : usual) : [];
  return [...(NEED_SERVICES.includes(job) ? services.slice(-1).map(typed) : []), ...preparation];
}
