import { posix, resolve } from "node:path";
import type { Catalog } from "../catalog/entry.ts";
import type { Sidecar } from "../catalog/record.ts";
import { writeCatalog } from "../catalog/write.ts";
import { SOURCES } from "../plugins/all.ts";
import type { FoundFile, Project, Resource, Source } from "../plugins/plugin.ts";
import { scripts } from "../plugins/scripts.ts";
import { statOf } from "../util/files.ts";
import { resolveInside } from "../util/paths.ts";
import { compareText } from "../util/text.ts";
import { assemble } from "./assemble/assemble.ts";
import { type ScanOptions, type Settings, settle } from "./options.ts";
import { Report, type Skip, type Warning } from "./report.ts";
import { ScanCache } from "./scan-cache.ts";
import type { FileResult } from "./summarise/summarise-file.ts";
import { type Progress, Reader } from "./summarise/summariser.ts";
import { globMatcher, SKIP_REASONS } from "./walk/rules.ts";
import { type Tree, walk } from "./walk/walk.ts";

export interface ScanResult {
  catalog: Catalog;
  sidecar: Sidecar;
  warnings: Warning[];
  skipped: Skip[];
}

export interface CatalogizeResult extends ScanResult {
  /** The catalog's absolute path. */
  output: string;
  /** False when both files were already up to date, and were left alone. */
  changed: boolean;
  /** How many folders the scan started from. */
  directories: number;
}

/** Scans a repository without running any of it, and writes the catalog and its sidecar. */
export async function catalogize(options: ScanOptions = {}): Promise<CatalogizeResult> {
  const settings = await settle(options);
  const { catalog, sidecar, warnings, skipped } = await scan(settings, options.onProgress);
  const changed = await writeCatalog(settings.output, catalog, sidecar);
  return {
    catalog,
    sidecar,
    warnings,
    skipped,
    output: settings.output,
    changed,
    directories: settings.dirs.length || 1,
  };
}

export async function scan(
  settings: Settings,
  onProgress?: Progress,
): Promise<ScanResult & { folders: string[]; parsed: number }> {
  const { workspace, dirs, exclude, ignore, baseUrl } = settings;
  const report = new Report();
  const wants = (file: FoundFile) => SOURCES.some((source) => source.wants(file));
  const tree = walk({ workspace, dirs, exclude, useIgnoreFiles: ignore, keepEditorFiles: !baseUrl, wants }, report);
  const cache = settings.cache ? new ScanCache(JSON.stringify([workspace, dirs])) : undefined;
  const reader = new Reader(workspace, cache);
  // Under a --dir the walk does not see the whole workspace, and it passes over files that count only once another includes them.
  const isExcluded = globMatcher(exclude);
  const isBeyondWalk = (path: string) =>
    dirs.length > 0 || !wants({ path, name: posix.basename(path), reach: "found" });
  const isVisible = (path: string) =>
    tree.files.has(path) || (isBeyondWalk(path) && !isExcluded(path) && isNameable(settings, path));
  const result = await scanTree(settings, tree, { reader, report, isVisible, onProgress });
  cache?.save();
  return { ...result, folders: tree.folders, parsed: reader.parsed };
}

export function isNameable({ workspace }: Settings, path: string): boolean {
  const real = resolveInside(workspace, path);
  return real !== undefined && statOf(real)?.isFile() === true;
}

interface Tools {
  reader: Reader;
  report: Report;
  isVisible(path: string): boolean;
  onProgress?: Progress;
}

export async function scanTree(
  settings: Settings,
  tree: Tree,
  { reader, report, isVisible, onProgress }: Tools,
): Promise<ScanResult> {
  const results = await reader.read(tree.files.values(), onProgress);
  const named = new Map<string, FileResult | undefined>();
  const existing = new Map<string, boolean>();
  let resources: Resource[] = [];

  const project: Project = {
    get resources() {
      return resources;
    },
    exists(path) {
      if (!existing.has(path))
        existing.set(path, tree.files.has(path) || statOf(resolve(settings.workspace, path)) !== undefined);
      return existing.get(path) === true;
    },
    async read<Facts>(source: Source<Facts>, path: string) {
      const known = results.get(path)?.facts?.[source.name];
      if (known === undefined && !named.has(path) && isVisible(path)) {
        const read = await reader.read([{ path, name: posix.basename(path), reach: "named" }]);
        named.set(path, read.get(path));
      }
      return (known ?? named.get(path)?.facts?.[source.name]) as Facts | undefined;
    },
    linksTo: (path) => tree.links.get(path) ?? [],
    warn: (path, message) => report.warn(path, message),
  };

  const withFacts = [...results].filter(([, { facts }]) => facts).sort(([a], [b]) => compareText(a, b));
  for (const source of SOURCES) {
    const files = withFacts.map(([path, { facts }]) => ({ path, facts: facts?.[source.name] }));
    const listed = await source.list(
      files.filter(({ facts }) => facts !== undefined),
      project,
    );
    const replaced = new Set(listed.flatMap((resource) => resource.replaces ?? []));
    resources = [...resources.filter((resource) => !replaced.has(resource)), ...listed];
  }

  for (const [path, result] of named) for (const message of result?.warnings ?? []) report.warn(path, message);
  for (const file of tree.files.values()) {
    const { facts, warnings } = results.get(file.path) ?? {};
    for (const message of warnings ?? []) report.warn(file.path, message);
    if (!facts && !warnings && scripts.wants(file) === true) report.skip(file.path, SKIP_REASONS.notRunnable);
  }
  const hashOf = (path: string) => results.get(path)?.sha256 ?? named.get(path)?.sha256;
  const { catalog, sidecar } = assemble(resources, settings, hashOf, report);
  return { catalog, sidecar, ...report.finish(new Set(resources.map(({ path }) => path))) };
}
