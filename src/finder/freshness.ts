import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Entry } from "../catalog/entry.ts";
import type { InspectRecord, SourceStamp } from "../catalog/record.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { sha256 as sha256Of } from "../util/hash.ts";
import { asText } from "../util/json.ts";
import { ancestors, gitRootOf, isInside, isTooWide, realPath, resolveInside } from "../util/paths.ts";
import { readSourceBytes } from "../util/source-bytes.ts";

const RESCAN = "Run ard-catalogize to bring the catalog up to date.";

/**
 * Where the checkout is now: above the catalog, if the two were moved or copied together. A catalog may also lie
 * apart from its workspace, so a folder must show that it is that checkout.
 */
export function workspaceNow(recorded: string, catalogPath: string, source: Partial<SourceStamp> = {}): string {
  const catalog = join(realPath(dirname(catalogPath)), basename(catalogPath));
  const checkout = gitRootOf(dirname(catalog));
  const isInCheckout = (folder: string) => !checkout || isInside(checkout, folder);
  const isAbove = Boolean(recorded) && isInside(recorded, catalog);
  if (isAbove && isInCheckout(recorded)) return recorded;

  const { path, sha256 } = source;
  const has = (folder: string, part: string) => Boolean(folder && statOf(join(folder, part)));
  const isGone = !statOf(recorded);
  const isCopy = (folder: string) =>
    has(recorded, relative(folder, catalog)) &&
    (!path || has(folder, path) || (dirname(path) !== "." && has(folder, dirname(path))));
  const hasSource = (folder: string) =>
    path &&
    has(folder, path) &&
    resolveInside(folder, path) &&
    (!has(recorded, path) || hashOf(join(folder, path)) === sha256);
  const found = [...ancestors(dirname(catalog))]
    .filter(isInCheckout)
    .find((folder) => isCopy(folder) || hasSource(folder));
  return found ?? (isGone && path ? (checkout ?? dirname(catalog)) : recorded);
}

function hashOf(path: string): string | undefined {
  try {
    return sha256Of(readSourceBytes(path).bytes);
  } catch {
    return undefined;
  }
}

const withNote = (record: InspectRecord, note: string): InspectRecord => ({ ...record, stale: note });

/**
 * The record as a scan would write it now, with absolute `workspace` and `cwd`. A sidecar may come with a
 * cloned repository, so no path in it is followed out of the checkout that holds it.
 */
export async function freshRecord(
  identifier: string,
  recorded: InspectRecord,
  catalogPath: string,
  listedPath: string | undefined,
): Promise<InspectRecord> {
  const workspace = workspaceNow(
    recorded.workspace,
    catalogPath,
    recorded.source ?? { path: listedPath && !isAbsolute(listedPath) ? listedPath : undefined },
  );
  const record = workspace
    ? await refreshed(identifier, recorded, workspace, realPath(dirname(catalogPath)))
    : recorded;
  if (!workspace) return record;
  const cwd = resolve(workspace, record.cwd ?? ".");
  return { ...record, workspace, cwd: resolveInside(workspace, cwd) ? cwd : workspace };
}

async function refreshed(
  identifier: string,
  record: InspectRecord,
  workspace: string,
  catalogFolder: string,
): Promise<InspectRecord> {
  const { source, otherSources = [], dependencies } = record;
  const checkout = gitRootOf(catalogFolder);
  if (!source || isTooWide(workspace) || (checkout && !isInside(checkout, realPath(workspace)))) return record;
  const stamps = [source, ...otherSources].filter(({ path }) => resolveInside(workspace, path));
  const isChanged = ({ path, sha256 }: SourceStamp) => hashOf(resolve(workspace, path)) !== sha256;
  const own = stamps.find(isChanged)?.path;
  const changed =
    own ?? (dependencies && (await import("../scan/freshness/changes.ts")).changedDependency(workspace, dependencies));
  if (!changed) return record;
  if (stamps.includes(source) && !statOf(resolve(workspace, source.path)))
    throw new ArdError(`${source.path} no longer exists`, RESCAN, "not-found");
  const lastGood = withNote(record, `${changed} cannot be read now, so these arguments may be out of date.`);
  if (own && statOf(resolve(workspace, changed)) && !hashOf(resolve(workspace, changed))) return lastGood;
  if (!isInside(realPath(workspace), catalogFolder))
    return withNote(record, `${changed} has changed since the scan, so these arguments may be out of date. ${RESCAN}`);

  const { rescanFiles } = await import("../scan/freshness/rescan-files.ts");
  const fresh = await rescanFiles(
    workspace,
    identifier,
    record,
    stamps.map(({ path }) => path),
  );
  if (fresh === "unreadable") return lastGood;
  if (!fresh) throw new ArdError(`${changed} has changed, and no longer holds this entry`, RESCAN, "not-found");
  return withNote(fresh, `${changed} has changed since the scan, and was read again for this answer.`);
}

/** What can be told of an entry that has no record, as in most published catalogs. */
export function recordOfEntry({ description = "", metadata, url, type, capabilities }: Entry): InspectRecord {
  const invoke = asText(metadata?.invoke) ?? "";
  const note = invoke
    ? "The catalog has no record of its arguments."
    : `It is a resource of type ${type}${url ? ", at url" : ""}, and no command.`;
  const record = {
    invoke,
    description,
    workspace: asText(metadata?.workspace) ?? "",
    arguments: [],
    complete: false,
    note,
  };
  return Object.assign(record, { url, capabilities });
}
