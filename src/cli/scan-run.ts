import { kindOf } from "../catalog/entry.ts";
import { leadsOut } from "../config/confine.ts";
import { summaryByKind } from "../finder/summary.ts";
import { joinForPosix } from "../inspect/posix.ts";
import { differencesFrom } from "../scan/freshness/check.ts";
import { toFlags } from "../scan/freshness/earlier-scan.ts";
import { keepFresh } from "../scan/freshness/keep-fresh.ts";
import { type ScanOptions, settle } from "../scan/options.ts";
import { type CatalogizeResult, catalogize, scan } from "../scan/scan.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { groupBy } from "../util/json.ts";
import { count } from "../util/text.ts";
import type { CatalogizeFlags } from "./commands/catalogize.ts";
import { print, printFailure, printJson, progress, shownPath, tell, warn } from "./output.ts";
import { publishedScanAt } from "./published-scan.ts";
import { printSkipped } from "./report.ts";
import { untilStopped } from "./signals.ts";

const RESCAN = "Run ard-catalogize with the same flags, less --check.";

function report(
  { catalog, warnings, skipped, output, changed, directories }: CatalogizeResult,
  { json, quiet }: CatalogizeFlags,
): void {
  for (const { path, message } of warnings) warn(`${path}: ${message}`);
  const groups = [...groupBy(catalog.entries, kindOf)].map(([kind, { length }]) => ({ kind, size: length }));
  if (json) {
    printJson({
      output,
      changed,
      entries: catalog.entries.length,
      kinds: Object.fromEntries(groups.map(({ kind, size }) => [kind, size])),
      warnings,
      skipped,
    });
    return;
  }
  if (quiet) return;
  // Scripts written for ard-kit read the start of this line, so it has no singular.
  print(
    `Cataloged ${catalog.entries.length} entries from ${directories} directories${groups.length ? `: ${summaryByKind(groups)}` : ""}.`,
  );
  printSkipped(skipped);
  print(changed ? `Wrote ${shownPath(output)} and its sidecar.` : `${shownPath(output)} is up to date.`);
}

async function check(options: ScanOptions, { json, quiet }: CatalogizeFlags): Promise<void> {
  const settings = await settle(options);
  if (leadsOut(settings.workspace, settings.output))
    throw new ArdError(`${shownPath(settings.output)} or its sidecar is a link out of the workspace`, RESCAN);
  if (!statOf(settings.output)) throw new ArdError(`there is no ${shownPath(settings.output)} to check`, RESCAN);
  const result = await scan(settings, options.onProgress);
  for (const { path, message } of result.warnings) warn(`${path}: ${message}`);
  const differences = differencesFrom(settings, result);
  if (json) printJson({ output: settings.output, upToDate: !differences.length, differences });
  else
    for (const { change, identifier, fields } of differences)
      print(`${change.padEnd(8)}${identifier}${fields ? `  (${fields.join(", ")})` : ""}`);
  if (differences.length)
    throw new ArdError(
      `${shownPath(settings.output)} is out of date: ${count(differences.length, "entry differs", "entries differ")}`,
      RESCAN,
    );
  if (!json && !quiet) print(`${shownPath(settings.output)} is up to date.`);
}

/**
 * A catalog with a base URL is committed or published. A scan with no flags would put this machine's paths into it, and
 * list what was left out, so it takes the flags that wrote the catalog.
 */
async function flagsToRepeat(given: ScanOptions, { quiet, json }: CatalogizeFlags): Promise<ScanOptions> {
  if (toFlags(given).length) return {};
  const settings = await settle(given);
  const earlier = publishedScanAt(settings);
  const flags = toFlags(earlier);
  if (flags.length && !quiet && !json)
    tell(`With the flags that wrote ${shownPath(settings.output)}: ${joinForPosix(flags)}`);
  return earlier;
}

export async function runScan(given: ScanOptions, flags: CatalogizeFlags): Promise<void> {
  const repeated = await flagsToRepeat(given, flags);
  const options = {
    ...given,
    ...repeated,
    onWait: warn,
    onProgress: flags.quiet ? undefined : progress("Reading file"),
  };
  if (flags.check) return check(options, flags);
  if (!flags.watch) return report(await catalogize(options), flags);
  if (!flags.quiet) tell("Watching for changes. Ctrl-C stops.");
  await keepFresh(
    options,
    (outcome) => (outcome instanceof ArdError ? printFailure(outcome.message, outcome.hint) : report(outcome, flags)),
    untilStopped(),
  );
}
