import { join } from "node:path";
import { statOf } from "../util/files.ts";
import { workspaceNow } from "./freshness.ts";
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
const known = new WeakMap<Snapshot, Repository>();

export const isOneRepository = ({ groups }: Snapshot) => groups.every(({ origin }) => origin === groups[0]?.origin);

function find(snapshot: Snapshot): Repository {
  const record = snapshot.identifiers.length && isOneRepository(snapshot) ? recordAt(snapshot, 0) : undefined;
  const workspace = record?.workspace && workspaceNow(record.workspace, groupAt(snapshot, 0).origin, record.source);
  return workspace ? { workspace, guide: GUIDES.find((name) => statOf(join(workspace, name))) } : {};
}

/** The checkout that a snapshot describes. */
export function repositoryOf(snapshot: Snapshot): Repository {
  const repository = known.get(snapshot) ?? find(snapshot);
  known.set(snapshot, repository);
  return repository;
}
