import { VOCABULARY } from "../plugins/all.ts";
import { projectOfTool } from "../plugins/sources/shared/through-project.ts";
import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import { flagValue } from "../shell/invocation.ts";
import type { ToolUse } from "../tools/table.ts";
import { ancestors } from "../util/paths.ts";
import type { GuardedProject } from "./facts.ts";
import type { Objection } from "./objection.ts";
import { writtenWords } from "./retype.ts";
import type { Scene } from "./scene.ts";

/** With one of these, nothing of the project is installed or changed. */
const LEAVES_THE_PROJECT = [
  ...["-g", "--global", "--location", "--user", "--system", "-t", "--target"],
  ...["--dry-run", "-h", "--help", "-v", "--version"],
];
const FOLDER_FLAGS = ["--prefix", "-C", "--dir", "--cwd", "--directory"];
const DEVELOPMENT_FLAGS = ["-D", "--save-dev", "--dev"];

const USUAL_SPELLING = { install: "install", add: "add", remove: "remove", forDevelopment: "--dev" };
/** How a manager is told to add and remove packages, where that is not the usual way. */
const SPELLINGS: Record<string, Partial<typeof USUAL_SPELLING>> = {
  npm: { add: "install", remove: "uninstall", forDevelopment: "-D" },
  pnpm: { forDevelopment: "-D" },
  uv: { install: "sync" },
  pipenv: { add: "install", remove: "uninstall" },
};

/** A call of a package manager, and the project whose dependencies it would change. */
interface Change {
  call: LinkedCall;
  tool: ToolUse;
  folder: string;
  project: GuardedProject;
}

/** The packages that a call names, without paths such as the `.` of the project itself. */
export const namedPackages = ({ operands }: ToolUse) => operands.filter((word) => !word.startsWith("."));

function findChange(call: LinkedCall, scene: Scene): Change | undefined {
  const { tool, args, folder: named } = call.invocation;
  const leavesProject = args.some((word) => LEAVES_THE_PROJECT.includes(word.split("=")[0] ?? ""));
  if (!tool?.action.changesDependencies || leavesProject) return undefined;
  const folder = scene.folderAt(named ?? flagValue(args, FOLDER_FLAGS) ?? ".", call.folder);
  if (folder === undefined) return undefined;
  const project = projectOfTool(tool, folder, scene.facts.projects);
  return project && { call, tool, folder, project };
}

/** A manifest that the scan leaves out, such as a fixture's, may be another manager's. */
function isInUnreadProject({ tool, folder, project }: Change, scene: Scene): boolean {
  const below = [...ancestors(folder)].filter((each) => each !== "." && each.length > project.folder.length);
  return below.some((each) => tool.tool.manifests?.some((file) => scene.exists(`${each}/${file}`)));
}

/** Where a project has an environment of its own, an installer may well be filling another. */
function isForAnotherEnvironment({ call, tool, folder, project }: Change): boolean {
  if (!project.isolates) return false;
  if (call.step.argv[0]?.includes("/")) return true;
  const packages = namedPackages(tool);
  if (!packages.length) return folder !== project.folder;
  const isKnownTool = (requirement: string) => VOCABULARY.tools.find(requirement.replace(/[<>=~[].*/, ""));
  return packages.every(isKnownTool);
}

function installCommand({ project }: Change, scene: Scene): string | undefined {
  const owner = project.partOf ?? project.folder;
  const install = scene.facts.jobs.find(
    ({ job, project: { folder, ecosystem } }) =>
      job === "install" && ecosystem === project.ecosystem && folder === owner,
  );
  if (install) return scene.typedHere(install.run, install.cwd);
  const name = project.manager?.name ?? "";
  return scene.typedHere(`${name} ${SPELLINGS[name]?.install ?? USUAL_SPELLING.install}`, owner);
}

/** The same change in the words of the project's manager. Undefined where a flag or a path would be lost. */
function sameChange(change: Change, manager: string, scene: Scene): string | undefined {
  const { call, tool, folder } = change;
  const verb = tool.action.changesDependencies;
  if (!verb || verb === "update") return undefined;
  if (!namedPackages(tool).length) return verb === "add" ? installCommand(change, scene) : undefined;

  const given = writtenWords(call.step)?.slice(call.invocation.programAt + tool.restAt);
  const packages = given?.filter((word) => !DEVELOPMENT_FLAGS.includes(word));
  if (!given || !packages || packages.some((word) => word.startsWith("-"))) return undefined;
  const spelling = { ...USUAL_SPELLING, ...SPELLINGS[manager] };
  const flags = verb === "add" && packages.length < given.length ? [spelling.forDevelopment] : [];
  return scene.typedHere([manager, spelling[verb], ...flags, ...packages].join(" "), folder);
}

/** Another package manager than the project's would install or change its dependencies. */
export function wrongManager(call: LinkedCall, scene: Scene): Objection | undefined {
  const change = findChange(call, scene);
  const manager = change?.project.manager;
  const name = change?.tool.words[0] ?? "";
  if (!change || !manager?.rivals.includes(name)) return undefined;
  const isThroughManager = call.invocation.wrappers.some(({ words }) => words[0] === manager.name);
  if (isThroughManager || isInUnreadProject(change, scene) || isForAnotherEnvironment(change)) return undefined;
  return {
    kind: "wrong-tool",
    message: `This project's dependencies are managed with ${manager.name}, not ${name}.`,
    instead: sameChange(change, manager.name, scene),
    source: manager.evidence,
  };
}
