// Finds the checkout that a catalog describes. The two may have been moved or copied together, or lie apart, and a
// registry's machine may have the catalog alone.
import fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { sidecarPathOf } from "../catalog/entry.ts";
import { statOf } from "../util/files.ts";
import { ancestors, gitRootOf, isInside, isTooWide, realPath } from "../util/paths.ts";
import { hashSource, type Source } from "./sources.ts";

/** Enough sources to tell a checkout from another folder. */
const SAMPLE_SIZE = 40;

export interface CheckoutQuestion {
  catalogPath: string;
  /** The workspace as the catalog spells it: absolute, or with `--base-url` relative to the catalog. */
  recorded: string;
  sources: Source[];
  /** The user chose this catalog. Any other may have come with a clone, and may not lead out of it. */
  isNamed: boolean;
}

/** How many of the sources a folder shows a trace of. */
function tracesIn(folder: string, sources: Source[]) {
  const exists = (path: string) => path !== "." && statOf(join(folder, path)) !== undefined;
  const present = sources.filter(({ path }) => exists(path));
  return {
    files: present.length,
    /** A deleted file mostly leaves its folder. */
    share: sources.filter(({ path }) => exists(path) || exists(dirname(path))).length / (sources.length || 1),
    hasSameFile: present.some(({ path, hash }) => hash && hashSource(folder, path) === hash),
  };
}

function holdsMoreThan(folder: string, catalog: string): boolean {
  const own = [catalog, sidecarPathOf(catalog)].map((path) => relative(folder, path).split(/[/\\]/)[0]);
  try {
    return fs.readdirSync(folder).some((name) => !own.includes(name));
  } catch {
    return false;
  }
}

/** The checkout's real path, or undefined where none is at hand. */
export function findCheckout({ catalogPath, recorded, sources, isNamed }: CheckoutQuestion): string | undefined {
  const catalog = join(realPath(dirname(catalogPath)), basename(catalogPath));
  const written = realPath(resolve(dirname(catalog), recorded));
  const gitRoot = gitRootOf(dirname(catalog));
  const clone = gitRoot && !isTooWide(gitRoot) ? gitRoot : undefined;
  const isInClone = (folder: string) => !clone || isInside(clone, folder);
  const isOriginal = isAbsolute(recorded) && !isTooWide(written) && holdsMoreThan(written, catalog);
  if (isOriginal && isInside(written, catalog) && isInClone(written)) return written;

  const step = Math.ceil(sources.length / SAMPLE_SIZE);
  const sample = sources.filter((_, at) => at % step === 0);
  function isCopy(folder: string): boolean {
    const { files, share, hasSameFile } = tracesIn(folder, sample);
    if (hasSameFile && share >= 0.5) return true;
    // While the original is there, a like-named file proves little, unless the catalog has the same place in both.
    if (isOriginal && !statOf(join(written, relative(folder, catalog)))) return false;
    if (folder === clone && !isNamed) return share > 0;
    return share > 0.5 && (files > 0 || folder === written);
  }
  const above = [...ancestors(dirname(catalog))].filter((folder) => isInClone(folder) && !isTooWide(folder));
  const copy = above.find(isCopy);
  if (copy || isTooWide(written) || !(isNamed || isInClone(written))) return copy;
  return isOriginal || isCopy(written) ? written : undefined;
}
