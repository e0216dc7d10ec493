import { posix } from "node:path";
import { VOCABULARY } from "../../plugins/all.ts";
import type { DeclaredProject } from "../../plugins/declared-project.ts";
import type { Launch, Script } from "../../plugins/language.ts";
import type { Project } from "../../plugins/plugin.ts";
import { asOperand } from "../../plugins/resource.ts";
import { projectOfTool, startForAll } from "../../plugins/sources/shared/through-project.ts";
import { unique } from "../../util/json.ts";
import { ancestors } from "../../util/paths.ts";
import type { Use } from "../discover/discover.ts";
import type { Expectations } from "../read/behaviour.ts";
import { languageNamed } from "../summarise/identify.ts";

/** All that can tell where and how a script is started. */
export interface LaunchEvidence {
  path: string;
  script: Script;
  uses: Use[];
  expects?: Expectations;
}

interface Environment {
  /** The words that start a command in it. */
  words: string[];
  folder: string;
}

/** The folder from which a call's own spelling of the path leads to the script. */
function folderOfUse({ by, folder, invocation, path: doc }: Use, path: string): string | undefined {
  const leads = (from: string) => posix.join(from, invocation.callee) === path;
  if (by === "task" || (folder !== undefined && leads(folder))) return folder;
  return invocation.elsewhere || by !== "docs" ? undefined : [".", posix.dirname(doc)].find(leads);
}

/** The one folder in which its tasks start it, or else its docs and CI. */
function folderOfCallers({ path, uses }: LaunchEvidence): string | undefined {
  const calls = uses.filter(({ isCall }) => isCall);
  const ofTasks = calls.filter(({ by }) => by === "task");
  const [only, other] = unique((ofTasks.length ? ofTasks : calls).flatMap((use) => folderOfUse(use, path) ?? []));
  return other === undefined ? only : undefined;
}

/** The folder above it that holds the most of what its relative paths name, if the root does not. */
function folderOfPaths({ path, expects }: LaunchEvidence, project: Project): string | undefined {
  const found = (folder: string) =>
    expects?.paths.filter((each) => project.kindOf(posix.join(folder, each))).length ?? 0;
  const folders = expects?.paths.length ? [...ancestors(posix.dirname(path))].reverse() : [];
  const most = Math.max(...folders.map(found));
  return most > 0 ? folders.find((folder) => found(folder) === most) : undefined;
}

/** The project whose environment holds a tool that the script calls by its bare name. */
function environmentNeeded({ path, expects }: LaunchEvidence, projects: DeclaredProject[]): Environment | undefined {
  const needs = (expects?.tools ?? []).flatMap((name) => {
    const use = VOCABULARY.tools.lookUp([name]);
    const owner = use && projectOfTool(use, posix.dirname(path), projects);
    const started = owner?.environment && owner.start?.(name, use?.tool.packages ?? [], owner.folder);
    return owner && started ? { owner, words: started.slice(0, -1) } : [];
  });
  const owner = needs[0]?.owner;
  const starts = needs.flatMap((each) => (each.owner === owner ? [each.words] : []));
  return owner?.environment && { words: startForAll(owner.environment, starts), folder: owner.folder };
}

/** The environment in which the docs, CI or a task start it, as in `uv run bash scripts/seed.sh`. */
function environmentOfCallers({ path, uses }: LaunchEvidence, projects: DeclaredProject[]): Environment | undefined {
  for (const { isCall, invocation } of uses) {
    const [wrapper] = invocation.wrappers;
    const owner = isCall && wrapper && !invocation.elsewhere && projectOfTool(wrapper, posix.dirname(path), projects);
    if (owner && owner.environment?.join(" ") === wrapper.words.join(" "))
      return { words: wrapper.words, folder: owner.folder };
  }
  return undefined;
}

export async function launchOf(
  evidence: LaunchEvidence,
  project: Project,
  projects: DeclaredProject[],
): Promise<Launch> {
  const { path, script } = evidence;
  const from = folderOfCallers(evidence) ?? folderOfPaths(evidence, project);
  const own = await languageNamed(script.language).launch?.(path, script, project, from);
  if (own) return own;
  const environment = environmentNeeded(evidence, projects) ?? environmentOfCallers(evidence, projects);
  const cwd = from ?? environment?.folder;
  const isInside = environment && !posix.relative(environment.folder, cwd ?? ".").startsWith("..");
  return {
    argv: [...(isInside ? environment.words : []), ...script.interpreter, asOperand(posix.relative(cwd ?? ".", path))],
    cwd,
  };
}
