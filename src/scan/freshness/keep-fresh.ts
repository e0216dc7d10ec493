import { basename, dirname } from "node:path";
import { sidecarPathOf } from "../../catalog/entry.ts";
import { writeCatalog } from "../../catalog/write.ts";
import { ArdError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { type ScanOptions, settle } from "../options.ts";
import { type CatalogizeResult, scan } from "../scan.ts";
import { FolderWatch } from "./watch.ts";

/** Editors and git touch many files in a burst. */
const SETTLE_MS = 100;
const POLL_MS = 2000;

/** Scans, and scans again after each change, until the signal. Only the first scan's failure ends it. */
export async function keepFresh(
  options: ScanOptions,
  onScan: (outcome: CatalogizeResult | ArdError) => void,
  signal: AbortSignal,
): Promise<void> {
  let isDirty = false;
  let wake = () => {};
  let output = "";
  // That one of the two files was deleted is not our doing.
  const isOwnWrite = (path: string) =>
    dirname(path) === dirname(output) &&
    [output, sidecarPathOf(output)].some((own) =>
      path === own ? statOf(own) : basename(path).startsWith(`.${basename(own)}.`),
    );
  const watch = new FolderWatch((path) => {
    if (isOwnWrite(path)) return;
    isDirty = true;
    wake();
  });
  signal.addEventListener("abort", () => wake());
  const pause = (milliseconds: number, endsOnChange: boolean) =>
    new Promise<void>((done) => {
      const timer = setTimeout(done, milliseconds);
      wake = () => {
        if (!endsOnChange && !signal.aborted) return;
        clearTimeout(timer);
        done();
      };
    });

  let told: string | undefined;
  /** Warnings and failures are told when they come or go, and not at every scan. */
  const isNews = (troubles: string) => {
    const isNew = troubles !== told;
    told = troubles;
    return isNew;
  };

  for (let isFirst = true; !signal.aborted; isFirst = false) {
    isDirty = false;
    try {
      const startedAt = Date.now();
      const settings = await settle(options);
      const { footprint, ...result } = await scan(settings, options.onProgress);
      output = settings.output;
      if (watch.follow(footprint(), startedAt)) isDirty = true;
      if (watch.problem)
        result.warnings.push({ path: ".", message: `it is scanned every few seconds, as ${watch.problem}` });
      const changed = await writeCatalog(settings, result, options);
      if (isNews(JSON.stringify(result.warnings)) || changed)
        onScan({ ...result, output, changed, directories: settings.dirs.length || 1 });
    } catch (error) {
      if (isFirst || !(error instanceof ArdError)) throw error;
      if (isNews(error.message)) onScan(error);
    }
    if (!isDirty && !signal.aborted) await pause(watch.problem ? POLL_MS : 30 * POLL_MS, true);
    if (!signal.aborted) await pause(SETTLE_MS, false);
  }
  watch.close();
}
