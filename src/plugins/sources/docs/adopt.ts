import { fromLeadIn, namesAJob } from "../../../analysis/text/lead-in.ts";
import { flagValue, programWords } from "../../../shell/invocation.ts";
import { COVERAGE, RUN } from "../../../tools/actions.ts";
import type { ToolUse } from "../../../tools/table.ts";
import { operandPlaces } from "../../../tools/table.ts";
import { groupBy, unique, unlessEmpty } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import type { DeclaredProject } from "../../declared-project.ts";
import type { Call } from "../../mention.ts";
import type { Project } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { taskResource } from "../../runners/shared/task-resource.ts";
import { shellCommand, withPlaceholders } from "../shared/shell-command.ts";
import { isMeantForMember, projectOfTool, throughProject } from "../shared/through-project.ts";

const MOST_COMMANDS = 24;
const CONTRIBUTORS_GUIDE = 4;
/** For a program that the table of tools lacks, its subcommand has to say that it is a job of this kind. */
const JOB_WORDS = new Set([
  ...["test", "tests", "check", "lint", "fmt", "format", "build", "bench", "generate", "codegen", "dev", "serve"],
  ...["typecheck", "doc", "docs", "migrate"],
]);
const OUTPUT_FLAGS = new Set(["-o", "--out", "--output", "--outdir", "-t", "--tag"]);
const SELECTS_TESTS = /^--?(filter|k|t|run|grep|p|package)(=|$)/;

/** A command of the docs or CI that may become an entry. */
interface Offer {
  call: Call;
  name: string;
  tool: ToolUse | undefined;
}

/** Whether a word that reads like a path of the project is none, as in an example that the reader has to adapt. */
function isMadeUp(word: string, { folder = "." }: Call, project: Project): boolean {
  const path = word.replace(/::.*|\/?\.\.\.$|\[.*/, "");
  return (
    /^[\w.][\w.-]*\/[\w./-]+$|^[\w-]+\.(py|[cm]?[jt]s|txt|toml|ya?ml|go|rs)$/.test(path) &&
    !/^(\.\/)?(build|dist|target|out|bin|\.venv|_build|docs\/_?build)\b/.test(path) &&
    !withPlaceholders(word).names.length &&
    !project.exists(`${folder}/${path}`)
  );
}

function offerOfUnknownTool(call: Call): Offer | undefined {
  const { kind, callee, args, tool } = call.invocation;
  const isInGuide =
    (call.audience ?? 0) > CONTRIBUTORS_GUIDE || (call.audience === CONTRIBUTORS_GUIDE && !call.isInline);
  const isJob =
    kind === "program" && !tool && isInGuide && /^[a-z][\w-]*$/.test(callee) && JOB_WORDS.has(args[0] ?? "");
  return isJob ? { call, name: `${callee} ${args[0]}`, tool } : undefined;
}

/** A build tool's goals, which may come from plugins that we cannot read. */
function offerOfGoals(call: Call, tool: ToolUse): Offer | undefined {
  const words = programWords(call.invocation).slice(1);
  const goals = operandPlaces(words, 0, tool.tool.valued ?? []).map((at) => words[at] ?? "");
  const named = goals.length > 1 ? goals.filter((goal) => goal !== "clean") : goals;
  const isShown = call.by === "docs" && named.length > 0 && !withPlaceholders(named.join(" ")).names.length;
  // The same goal for one module is another command.
  const selected = flagValue(words, tool.tool.selectingFlags);
  const name = [tool.words[0], ...named.slice(0, 3), ...(selected ? [selected] : [])].join(" ");
  return isShown ? { call, name, tool } : undefined;
}

/** Whether the checkout has the tool's own config, or depends on the tool. */
function hasTool({ invocation: { tool }, folder = "." }: Call, project: Project, projects: DeclaredProject[]): boolean {
  const owner = tool && projectOfTool(tool, folder, projects);
  if (!tool || tool.action.isSetUp || tool.effects.includes("pushes-or-deploys")) return false;
  if (tool.tool.manifests?.some((name) => project.exists(`${folder}/${name}`))) return true;
  return (
    owner?.folder === folder &&
    Boolean(tool.job) &&
    Boolean(owner.start?.(tool.words[0] ?? "", tool.tool.packages ?? [], folder))
  );
}

const isMisplaced = ({ by, folder = ".", invocation }: Call, projects: DeclaredProject[]) =>
  by === "docs" && !invocation.folder && invocation.tool && isMeantForMember(invocation.tool, folder, projects);

/** Inline code such as `thin method` may only start like a tool, of an ecosystem that the repository does not have. */
function isOnlyProse({ isInline, invocation: { tool, wrappers } }: Call, projects: DeclaredProject[]): boolean {
  const ecosystem = wrappers.length ? undefined : tool?.tool.installedBy;
  return Boolean(isInline && ecosystem && projects.length && projects.every((each) => each.ecosystem !== ecosystem));
}

function offerOf(call: Call, project: Project): Offer | undefined {
  const { step, by, invocation } = call;
  const { tool, args } = invocation;
  const isPersonal = step.text.includes("${{") || step.argv.some((word) => /^[~/]|^--?(h|help|version)$/.test(word));
  if (isPersonal) return undefined;
  if (!tool || tool.tool.isPlumbing || (!tool.purposes.length && !tool.tool.takesGoals))
    return offerOfUnknownTool(call);
  // A tool's bare name in a sentence only names it.
  if (call.isInline && step.argv.length === 1) return undefined;
  // With a package's name, it installs something for the reader, and not the project's own.
  const isForReader =
    args.includes("-g") || args.includes("--global") || (tool.job === "install" && tool.operands.length > 0);
  if (tool.action.isSetUp && (by === "ci" || isForReader)) return undefined;
  // CI also reports and cleans up, which are no jobs of a contributor.
  if (
    by === "ci" &&
    (tool.action.purpose === COVERAGE.purpose || tool.effects.some((effect) => effect !== "keeps-running"))
  )
    return undefined;
  // The prose may name a folder that the command does not.
  const { manifests } = tool.tool;
  const hasManifest = (folder: string) => manifests?.some((name) => project.exists(`${folder}/${name}`));
  if (manifests && ![...ancestors(call.folder ?? ".")].some(hasManifest)) return undefined;
  if (args.some((word, at) => !OUTPUT_FLAGS.has(args[at - 1] ?? "") && isMadeUp(word, call, project))) return undefined;
  if (tool.tool.takesGoals && (call.by === "docs" || !tool.purposes.length)) return offerOfGoals(call, tool);
  const target = tool.action === RUN && tool.operands[0]?.includes("/") ? tool.operands.slice(0, 1) : [];
  return { call, name: [...tool.words, ...namingFlag(tool, args), ...target].join(" "), tool };
}

/** The flag that says what a tool with no subcommands does, as the `--test` of `node --test` does. */
function namingFlag({ action }: ToolUse, args: string[]): string[] {
  const flags = action.job ? [] : (action.modes ?? []).flatMap(({ when = [], job }) => (job ? when : []));
  return flags
    .filter((flag) => flag.startsWith("--") && args.includes(flag))
    .slice(0, 1)
    .map((flag) => flag.slice(2));
}

function toResource({ call, name, tool }: Offer, projects: DeclaredProject[]): Resource {
  const { path, folder = ".", purpose, invocation } = call;
  const step = throughProject(invocation, folder, projects);
  const said = purpose && fromLeadIn(purpose);
  const task = {
    name: name.replace(/[^\w.]+/g, "-"),
    script: step.text,
    steps: [{ ...step, cwd: undefined }],
    arguments: [],
    doesMore: true,
  };
  const { record, ...resource } = taskResource({ ...task, path }, { name: "docs" }, { argv: [], cwd: folder });
  // A heading such as "Testing", or a sentence that only repeats the command, says less than the table does.
  const isThin = !said || !namesAJob(said) || said.includes(name);
  const known = tool?.purposes.map((each) => `${each}.`).join(" ") || undefined;
  return {
    ...resource,
    name,
    line: step.line,
    description: isThin ? (known ?? said) : said,
    queries: known && !isThin ? [known] : [],
    toolWords: programWords(invocation).slice(0, tool?.tool.takesGoals ? undefined : name.split(" ").length),
    declaredBy: `${path}:${step.line} tells contributors to run it`,
    record: {
      ...record,
      ...shellCommand(step.text.replace(/ +2>&1$/, "")),
      env: unlessEmpty(unique([...(record.env ?? []), ...(call.env ?? [])]).sort()),
    },
  };
}

/** The plainest of several spellings is the one for every day. */
function plainness({ call: { audience = 0, isInline, by, step, needsProof } }: Offer): number {
  return (
    (needsProof ? 0 : audience) +
    (by === "docs" && !isInline ? 0.5 : 0) -
    Math.min(step.argv.length + (step.env?.length ?? 0), 12) * 0.4 -
    (step.argv.some((word) => SELECTS_TESTS.test(word)) ? 2 : 0) -
    (withPlaceholders(step.text).names.length ? 3 : 0)
  );
}

/** The commands that the docs and CI give contributors, and that nothing else declares. Of near-twins the best stands. */
export function adopt(calls: Call[], project: Project, projects: DeclaredProject[]): Resource[] {
  const toolName = ({ invocation }: Call) => invocation.tool?.words.join(" ");
  const inTasks = new Set(calls.filter(({ by }) => by === "task").map(toolName));
  const bans = calls
    .filter(({ ban }) => ban && ban !== "sometimes")
    .map(({ invocation }) => programWords(invocation).join(" "));
  const offers = calls
    .filter((call) => call.audience && !bans.includes(programWords(call.invocation).join(" ")))
    .filter((call) => !call.needsProof || hasTool(call, project, projects))
    .filter((call) => !isMisplaced(call, projects) && !isOnlyProse(call, projects))
    // What CI runs and a task runs too is that task's job.
    .filter((call) => call.by === "docs" || !inTasks.has(toolName(call)))
    .flatMap((call) => offerOf(call, project) ?? []);
  const twins = groupBy(
    offers.toSorted((a, b) => plainness(b) - plainness(a)),
    ({ call, name, tool }) => `${call.folder} ${tool?.action.isSetUp ? `${tool.purposes} ${tool.words[0]}` : name}`,
  );
  return [...twins.values()].slice(0, MOST_COMMANDS).flatMap(([best]) => (best ? toResource(best, projects) : []));
}
