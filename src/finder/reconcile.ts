// Brings a catalog's entries into line with its checkout, where that is at hand. Without one, the two files are the truth.
import { dirname, join, resolve } from "node:path";
import type { Entry } from "../catalog/entry.ts";
import { parseRecord } from "../catalog/parse.ts";
import { isScannedEntry, isScannedHost } from "../catalog/provenance.ts";
import { earlierScan } from "../scan/freshness/earlier-scan.ts";
import { statOf } from "../util/files.ts";
import { asObject, asText, unique } from "../util/json.ts";
import { remembered } from "../util/memo.ts";
import { ancestors, isInside, isTooWide, realPath } from "../util/paths.ts";
import type { Part } from "./build-snapshot.ts";
import { findCheckout } from "./checkout.ts";
import { type Kept, noticeOfUnread } from "./last-good.ts";
import { type Checkout, type Outcome, reread } from "./reread.ts";
import type { Listed } from "./reread-worker.ts";
import { NOTHING_WATCHED, stampFiles, type Watched } from "./source-watch.ts";
import { declaringFiles, hashSource, importedFiles, type Source } from "./sources.ts";

export interface ReconcileOptions {
  /** The folder in which the catalog was found, where nobody named it. It then gains what is new in the checkout too. */
  foundIn?: string;
  signal?: AbortSignal;
}

export interface Reconciled {
  part: Part;
  watched: Watched;
  /** Why it may not be as the checkout is. */
  notice?: string;
}

const recordedWorkspace = ({ identifier, metadata }: Entry, { sidecar }: Part) =>
  asText(asObject(sidecar?.[identifier]).workspace) ?? asText(metadata?.workspace) ?? ".";

/** Gives the first of some files that is not as it was at the scan. */
function changeFinder(workspace: string, catalogPath: string): (sources: Source[]) => string | undefined {
  const hashes = new Map<string, string | undefined>();
  const writtenAt = statOf(catalogPath)?.mtimeMs ?? 0;
  function isChanged({ path, hash }: Source): boolean {
    if (path.startsWith("../")) return false;
    if (!hash) return (statOf(join(workspace, path))?.mtimeMs ?? Infinity) > writtenAt;
    return !remembered(hashes, path, () => hashSource(workspace, path))?.startsWith(hash);
  }
  return (sources) => sources.find(isChanged)?.path;
}

function watchList(workspace: string, paths: string[]): Omit<Watched, "stamp"> {
  const files = unique(paths)
    .map((path) => resolve(workspace, path))
    .filter((file) => isInside(workspace, file));
  const above = unique(files.map(dirname)).flatMap((folder) => [...ancestors(folder)]);
  return { files, folders: unique(above).filter((folder) => isInside(workspace, folder)) };
}

function withOutcomes(part: Part, listed: Listed[], outcomes: Outcome[], added: Kept[]): Part {
  const entries = new Map(part.entries.map((entry) => [entry.identifier, entry]));
  const sidecar = { ...part.sidecar };
  const notes: Part["notes"] = {};
  const gone: Part["gone"] = [];
  for (const [at, { entry }] of listed.entries()) {
    const { identifier, displayName, metadata } = entry;
    const outcome = outcomes[at] as Outcome;
    if ("gone" in outcome) {
      entries.delete(identifier);
      const names = [displayName, asText(metadata?.invoke) ?? [], asText(metadata?.path) ?? []].flat();
      gone.push({ identifier, names, reason: outcome.gone });
      continue;
    }
    entries.set(identifier, outcome.entry);
    sidecar[identifier] = outcome.record;
    if (outcome.note) notes[identifier] = outcome.note;
  }
  for (const { entry, record } of added.filter(({ entry }) => !entries.has(entry.identifier))) {
    entries.set(entry.identifier, entry);
    sidecar[entry.identifier] = record;
  }
  return { ...part, entries: [...entries.values()], sidecar, notes, gone };
}

export async function reconcile(listedPart: Part, { foundIn, signal }: ReconcileOptions = {}): Promise<Reconciled> {
  const startedAt = Date.now();
  const { origin, sidecar } = listedPart;
  const scanned = listedPart.entries.filter((entry) => isScannedEntry(entry, sidecar));
  const recorded = scanned[0] ? recordedWorkspace(scanned[0], listedPart) : foundIn;
  const isEmptyScan = isScannedHost(listedPart.host) && !listedPart.entries.length;
  if (!recorded || !(scanned.length || isEmptyScan)) return { part: listedPart, watched: NOTHING_WATCHED };

  const described = scanned
    .filter((entry) => recordedWorkspace(entry, listedPart) === recorded)
    .map((entry) => ({ entry, files: declaringFiles(entry, sidecar?.[entry.identifier]) }));
  const sources = [...new Map(described.flatMap(({ files }) => files).map((file) => [file.path, file])).values()];
  const workspace = isEmptyScan
    ? realPath(recorded)
    : findCheckout({ catalogPath: origin, recorded, sources, isNamed: foundIn === undefined });
  const writtenFor = resolve(dirname(origin), recorded);
  if (!workspace || isTooWide(workspace))
    return { part: listedPart, watched: { files: [writtenFor], folders: [], stamp: stampFiles([writtenFor]) } };

  const holdsCatalog = isInside(workspace, realPath(dirname(origin)));
  const checkout: Checkout = { ...earlierScan(workspace, listedPart), holdsCatalog };
  const part = { ...listedPart, checkout, writtenFor };
  const findsNew = foundIn !== undefined && holdsCatalog;
  for (const { entry, files } of described) files.push(...importedFiles(sidecar?.[entry.identifier]));
  const paths = described.flatMap(({ files }) => files.map(({ path }) => path));
  const known = watchList(workspace, paths);
  const stampBefore = stampFiles(known.files);

  const firstChange = changeFinder(workspace, origin);
  const listed = described.flatMap(({ entry, files }): Listed[] => {
    const changed = firstChange(files);
    return changed || findsNew ? [{ entry, record: parseRecord(sidecar?.[entry.identifier]), changed }] : [];
  });
  if (!listed.length && !findsNew) return { part, watched: { ...known, stamp: stampBefore } };

  const { outcomes, found, added, unread, footprint, problem } = await reread(checkout, listed, { findsNew, signal });
  const freshFiles = found.flatMap((each) =>
    each ? [...declaringFiles(each.entry, each.record), ...importedFiles(each.record)] : [],
  );
  const now = watchList(workspace, [...paths, ...freshFiles.map(({ path }) => path)]);
  const files = unique([...now.files, ...footprint.files, ...footprint.folders]);
  const isSettled = stampBefore !== undefined && stampBefore === stampFiles(known.files);
  const lastGood = listed.flatMap(({ entry, record, changed }) => (record && changed ? { entry, record } : []));
  const notices = [problem && `New entries may be missing: ${problem}.`, noticeOfUnread(unread, lastGood)];
  return {
    part: withOutcomes(part, listed, outcomes, added),
    watched: {
      files,
      folders: unique([...now.folders, ...footprint.folders]),
      stamp: isSettled ? stampFiles(files, startedAt) : undefined,
    },
    notice: notices.filter(Boolean).join(" ") || undefined,
  };
}
