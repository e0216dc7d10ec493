import { posix } from "node:path";
import { quote } from "shlex";
import { JOBS, type ProjectJob } from "../catalog/record.ts";
import { respell, terminalOn } from "../inspect/terminal.ts";
import { usageError } from "../util/errors.ts";
import { groupBy } from "../util/json.ts";
import { ancestors, tidy } from "../util/paths.ts";
import { fitsPattern } from "../util/text.ts";
import type { Snapshot } from "./snapshot.ts";

/** A job, with the place of its entry in the snapshot. */
export interface ListedJob extends ProjectJob {
  position: number;
  /** It has no entry of its own. */
  isKept?: boolean;
  repository?: string;
}

export type JobRow = Pick<ListedJob, "job" | "run" | "cwd" | "after" | "effects" | "source" | "repository">;

const MOST_ROWS = 24;
const BLANK = /<(file|folder|name|module|class|path|project)>/g;
/** In a test's path, its package starts after one of these. */
const SOURCE_ROOT = /^(?:.*\/)?src\/\w+\/(?:java|kotlin|scala|groovy)\//;

export const byProjectAndJob = (a: ProjectJob, b: ProjectJob) =>
  a.project.rank - b.project.rank || JOBS.indexOf(a.job) - JOBS.indexOf(b.job);

/** A path that a caller gave, from the workspace. */
export function pathInWorkspace(given: unknown, workspace = ""): string {
  if (typeof given !== "string")
    throw usageError("path must be a string", "Give a file or a folder, from the workspace.");
  const slashed = given.replaceAll("\\", "/").replace(/(::.*|:\d+)$/, "");
  const root = workspace.replaceAll("\\", "/");
  const path = tidy(root && `${slashed}/`.startsWith(`${root}/`) ? `.${slashed.slice(root.length)}` : slashed || ".");
  if (path.startsWith("/") || path === ".." || path.startsWith("../"))
    throw usageError(`the path ${given} lies outside the workspace`, "Give a file or a folder, from the workspace.");
  return path;
}

/** The jobs of the project that owns a path, with those that it leaves to the projects above it. */
export function jobsOfPath(jobs: ListedJob[], path: string): ListedJob[] {
  const ending = posix.extname(path);
  const byFolder = groupBy(jobs, ({ project }) => project.folder);
  const above = [...ancestors(path)].flatMap((folder) => byFolder.get(folder) ?? []);
  const fitting = above.filter(({ project }) => project.endings.includes(ending));
  const [nearest] = fitting.length ? fitting : above;
  if (!nearest) return [];
  const { folder, ecosystem } = nearest.project;
  // A folder belongs to all the projects in it.
  const own = above.filter(
    ({ project }) => project.folder === folder && (!fitting.length || project.ecosystem === ecosystem),
  );
  const isKin = ({ project }: ListedJob) =>
    [project.ecosystem, ecosystem].includes("tasks") || project.ecosystem === ecosystem;
  const inherited = JOBS.flatMap((name) =>
    own.some(({ job }) => job === name) || !nearest.project.isMember
      ? []
      : (above.find((each) => each.job === name && isKin(each)) ?? []),
  );
  const all = [...own, ...inherited];
  return own.some(({ project }) => project.ecosystem !== ecosystem)
    ? all
    : all.sort((a, b) => JOBS.indexOf(a.job) - JOBS.indexOf(b.job));
}

/** The command for one test file. */
function commandForTest({ run, variants, members = {}, cwd = "." }: ProjectJob, path: string): string {
  const file = posix.relative(cwd, path);
  const { dir, name } = posix.parse(file);
  const stem = posix.join(dir, name);
  const member = [...ancestors(posix.dirname(path))].find((folder) => Object.hasOwn(members, folder));
  const values: Record<string, string | undefined> = {
    file: file.startsWith("-") ? `./${file}` : file,
    folder: dir ? `./${dir}` : ".",
    name,
    module: stem.replaceAll("/", "."),
    class: SOURCE_ROOT.test(stem) ? stem.replace(SOURCE_ROOT, "").replaceAll("/", ".") : name,
    path: stem.replace(/^(.*\/)?src\/|\/mod$/g, "").replaceAll("/", "::"),
    project: member === undefined ? undefined : members[member],
  };
  const template =
    variants?.find(({ pattern }) => fitsPattern(`/${path}`, pattern) || fitsPattern(path, pattern))?.run ?? run;
  // A blank may stand in quotes already, which a value must not end.
  return template.replace(BLANK, (blank, key: string, at: number) => {
    const value = values[key];
    const isQuoted = template.slice(0, at).split("'").length % 2 === 0;
    if (value === undefined) return blank;
    // A member's own spelling is a piece of the command, which may have a blank of its own.
    if (key === "project" && /^[\w:./<>@-]*$/.test(value)) return value;
    return isQuoted ? value.replaceAll("'", `'"'"'`) : value && quote(value);
  });
}

const NAMES_A_TEST = /test|spec|\.feature$|\.rs$/i;

export function jobRowFor(listed: ListedJob, path?: string): JobRow {
  const { job, cwd, after, effects, source, repository, project } = listed;
  const isOwnFile =
    path && posix.extname(path) && (!project.endings.length || project.endings.includes(posix.extname(path)));
  const run = job === "test-one" && isOwnFile && NAMES_A_TEST.test(path) ? commandForTest(listed, path) : listed.run;
  return {
    job,
    run: run.includes("<") ? run : respell(run, terminalOn(process.platform)),
    cwd,
    after,
    effects,
    source,
    repository,
  };
}

/** The rows of the main projects, or of the one that owns a path. */
export function jobRows(
  { jobs }: Pick<Snapshot, "jobs">,
  { path, repository }: { path?: string; repository?: string } = {},
): JobRow[] {
  const all = jobs.filter((each) => !repository || !each.repository || each.repository === repository);
  const chosen = path === undefined || path === "." ? all.filter(({ isLocal }) => !isLocal) : jobsOfPath(all, path);
  return chosen.slice(0, MOST_ROWS).map((each) => jobRowFor(each, path));
}
