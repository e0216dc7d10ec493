import { join } from "node:path";
import { usageError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { remembered } from "../util/memo.ts";
import { shorten } from "../util/text.ts";
import { hasRow } from "./rows.ts";
import { groupAt, recordAt, type Snapshot } from "./snapshot.ts";

export interface Repository {
  /** Absolute. Absent where the entries come from several places, or from none on this machine. */
  workspace?: string;
  /** The file that tells contributors how to work there. */
  guide?: string;
}

const GUIDES = [
  "AGENTS.md",
  "CLAUDE.md",
  "CONTRIBUTING.md",
  ".github/CONTRIBUTING.md",
  "CONTRIBUTING.rst",
  "README.md",
  "README.rst",
  "readme.md",
];
const known = new WeakMap<Snapshot, Map<string | undefined, Repository>>();

/** The name that a request narrows to, if it does. */
export function checkRepository({ repositories }: Pick<Snapshot, "repositories">, name: unknown): string | undefined {
  if (name === undefined || name === null || name === "") return undefined;
  if (typeof name === "string" && repositories.includes(name)) return name;
  throw usageError(
    `unknown repository ${shorten(JSON.stringify(name), 100)}`,
    repositories.length ? `Choose from: ${repositories.join(", ")}.` : "Leave it out: only a registry has several.",
  );
}

function find(snapshot: Snapshot, name: string | undefined): Repository {
  if (!name && snapshot.repositories.length > 1) return {};
  const isDescribed = (position: number) =>
    (!name || groupAt(snapshot, position).repository === name) && hasRow(snapshot.records, position);
  const position = snapshot.identifiers.findIndex((_, each) => isDescribed(each));
  const workspace = position === -1 ? undefined : recordAt(snapshot, position)?.workspace;
  return workspace ? { workspace, guide: GUIDES.find((file) => statOf(join(workspace, file))) } : {};
}

/** The checkout that a snapshot describes, or the one of that name among several. */
export const repositoryOf = (snapshot: Snapshot, name?: string): Repository =>
  remembered(
    remembered(known, snapshot, () => new Map()),
    name,
    () => find(snapshot, name),
  );
