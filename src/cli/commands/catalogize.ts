import { Option } from "commander";
import type { ScanOptions } from "../../scan/options.ts";
import { collect, type Definition, examples, jsonOption } from "../options.ts";

export interface CatalogizeFlags extends Omit<ScanOptions, "dirs"> {
  dir?: string[];
  quiet?: boolean;
  json?: boolean;
  watch?: boolean;
  check?: boolean;
}

export const define: Definition = (command) =>
  command
    .description(
      "Scan a repository, without running any of it, and write its catalog, with a second file beside it that holds each command's arguments.",
    )
    .option("--dir <folder>", "scan only this folder, and list every .py and .sh file in it; can be repeated", collect)
    .option(
      "--output <file>",
      "the catalog, relative to the workspace; entries that no scan wrote are kept (default: ai-catalog.json)",
    )
    .option("--workspace <folder>", "the repository (default: the current folder)")
    .option("--host <domain>", "the publisher in identifiers (default: agent.localhost)")
    .option("--exclude <glob>", "leave these paths out; can be repeated", collect)
    .option("--no-ignore", "list git-ignored files too")
    .option("--base-url <url>", "point entries here in place of file://, so that the catalog can be committed")
    .option("--no-cache", "parse every file again")
    .addOption(new Option("--watch", "keep running, and scan again after each change").conflicts("check"))
    .option("--check", "write nothing; list the entries that differ from the catalog, and exit 1 if any do")
    .option("--quiet", "print warnings and errors only")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard-catalogize", "ard-catalogize --dir scripts --host example.com"))
    .action(async ({ dir, ignore, ...flags }: CatalogizeFlags) => {
      const { runScan } = await import("../scan-run.ts");
      // Without --no-ignore, the config decides.
      await runScan({ ...flags, dirs: dir, ignore: ignore ? undefined : false }, flags);
    });
