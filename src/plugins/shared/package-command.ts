import { posix } from "node:path";
import type { Launch } from "../../scan/launch.ts";
import type { Program } from "../../scan/read/program.ts";
import type { JsonObject } from "../../util/json.ts";
import { foldersOf, type Project, type Read, type Resource } from "../plugin.ts";
import { scriptResource, scripts } from "../scripts.ts";

/** Reads the first of these files that the scan can see. */
export async function firstProgram(paths: string[], project: Project): Promise<Read<Program> | undefined> {
  for (const path of paths) {
    const facts = await project.read(scripts, posix.normalize(path));
    if (facts) return { path: posix.normalize(path), facts };
  }
  return undefined;
}

export interface PackageCommand {
  name: string;
  manifest: string;
  distribution: string | undefined;
  description: string | undefined;
  /** The package has no other command, so its description is this one's. */
  isOnlyCommand: boolean;
  source: Read<Program> | undefined;
  /** The files that one of a program's imports could mean. */
  filesOf(imported: string, from: string): string[];
  launch: Launch;
  aliases: string[];
  metadata: JsonObject;
}

/** An entry point often only calls the module that declares the command line. */
async function findDeclaring(
  entry: Read<Program>,
  command: PackageCommand,
  project: Project,
): Promise<Read<Program>[]> {
  let trails = [[entry]];
  for (let depth = 0; depth < 2; depth++) {
    const longer: Read<Program>[][] = [];
    for (const trail of trails) {
      const { path, facts } = trail.at(-1) ?? entry;
      for (const imported of facts.imports ?? []) {
        const module = await firstProgram(command.filesOf(imported, path), project);
        if (module) longer.push([...trail, module]);
      }
    }
    const declaring = longer.filter((trail) => trail.at(-1)?.facts.declaresInterface);
    // With two candidates we would be guessing.
    if (declaring.length)
      return new Set(declaring.map((trail) => trail.at(-1)?.path)).size === 1 ? (declaring[0] ?? []) : [entry];
    trails = longer.slice(0, 8);
  }
  return [entry];
}

/** The command's entry, which stands in for the scripts that it is made of. */
export async function packageCommand(command: PackageCommand, project: Project): Promise<Resource> {
  const { name, manifest, source, distribution } = command;
  const parts = !source
    ? []
    : source.facts.declaresInterface
      ? [source]
      : await findDeclaring(source, command, project);
  const main = parts.at(-1);
  const replaces: Resource[] = [];
  for (const { path, facts } of parts) {
    const listed = project.resources.find((resource) => resource.kind === "script" && resource.path === path);
    replaces.push(listed ?? (await scriptResource(path, facts, project)));
  }
  const own = main?.facts.description ?? source?.facts.description;
  const description = command.isOnlyCommand ? (command.description ?? own) : (own ?? command.description);
  const segments = [...foldersOf(manifest), name];
  const details = main?.facts.details ?? { complete: false };
  const effects = details.effects?.map((effect) => (main === source ? effect : { ...effect, path: main?.path }));
  return {
    kind: "cli",
    segments,
    trueName: segments.join("/"),
    name,
    description: description ?? (distribution && `${name} command from ${distribution}.`),
    path: source?.path ?? manifest,
    otherPaths: source ? [manifest, ...parts.slice(1).map(({ path }) => path)] : [],
    aliases: command.isOnlyCommand && distribution ? [...command.aliases, distribution] : command.aliases,
    otherNames: command.aliases,
    queries: own && own !== description ? [own] : [],
    metadata: { ...command.metadata, distribution },
    record: { ...details, effects, ...command.launch },
    replaces,
  };
}

/** Commands with one target are one program: the first name stands, and the others become its aliases. */
export function mergeNames(
  commands: [name: string, target: string][],
  preferred?: string,
): { name: string; target: string; aliases: string[] }[] {
  const byTarget = new Map<string, { name: string; target: string; aliases: string[] }>();
  for (const [name, target] of commands.toSorted(([a], [b]) => Number(b === preferred) - Number(a === preferred))) {
    const known = byTarget.get(target);
    if (known) known.aliases.push(name);
    else byTarget.set(target, { name, target, aliases: [] });
  }
  return [...byTarget.values()];
}
