import { posix } from "node:path";
import type { Launch } from "../../language.ts";
import { foldersOf, type ProgramSource, type Resource } from "../../resource.ts";

export interface PackageCommand {
  command: { name: string; target: string; aliases: string[] };
  manifest: string;
  /** The package's own name, description and version. */
  name: string | undefined;
  description: string | undefined;
  version: string | undefined;
  /** The package has no other command, so its description is this one's. */
  isOnlyCommand: boolean;
  program: ProgramSource | undefined;
  launch: Launch;
}

export function packageCommand({
  command,
  manifest,
  name: distribution,
  description,
  version,
  isOnlyCommand,
  program,
  launch,
}: PackageCommand): Resource {
  const { name, target, aliases } = command;
  const segments = [...foldersOf(manifest), name];
  return {
    kind: "cli",
    segments,
    trueName: segments.join("/"),
    name,
    description: isOnlyCommand ? description : undefined,
    fallbackDescription: description ?? (distribution && `${name} command from ${distribution}.`),
    path: program?.path ?? manifest,
    otherPaths: program ? [manifest] : [],
    aliases: isOnlyCommand && distribution ? [...aliases, distribution] : aliases,
    otherNames: aliases,
    metadata: { entryPoint: target, version, distribution },
    declaredBy: `${posix.basename(manifest)} declares it as a command`,
    program,
    record: program
      ? launch
      : {
          ...launch,
          complete: false,
          note: [launch.note, "Read in part: its source was not found."].filter(Boolean).join(" "),
        },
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
