import { dirname, join, resolve } from "node:path";
import { Option } from "commander";
import { CONFIG_FILE, loadConfig } from "../../config/config.ts";
import { locate } from "../../finder/locate.ts";
import type { FinderOptions } from "../../finder/open.ts";
import type { StaleCommand } from "../../scan/stale/stale.ts";
import { statOf } from "../../util/files.ts";
import { ancestors, gitRootOf, isTooWide, resolveWorkspace } from "../../util/paths.ts";
import { count } from "../../util/text.ts";
import { annotationOf, printProblems, printStale } from "../lint-view.ts";
import {
  type Definition,
  examples,
  jsonOption,
  patiently,
  usingFinder,
  withCatalog,
  withSemantic,
} from "../options.ts";
import { paint, print, printJson } from "../output.ts";

async function expectationsFor(options: FinderOptions) {
  const { catalog = "", workspace } = await locate(options);
  const folders = workspace ? [resolveWorkspace(workspace)] : [...ancestors(dirname(catalog)), resolve(".")];
  const folder = folders.find((each) => statOf(join(each, CONFIG_FILE)));
  return (folder && (await loadConfig(folder)).expect) || [];
}

/** The repository that the options mean, also where they lead to its catalog file. */
async function workspaceFor(options: FinderOptions): Promise<string> {
  const { catalog = "", workspace } = await locate(options);
  return workspace ? resolveWorkspace(workspace) : (gitRootOf(dirname(catalog)) ?? dirname(catalog));
}

async function explainPaths(paths: string[], options: FinderOptions, json: boolean | undefined): Promise<void> {
  const [{ explain }, { settle }] = await Promise.all([
    import("../../scan/explain.ts"),
    import("../../scan/options.ts"),
  ]);
  const files = await explain(paths, await settle({ workspace: await workspaceFor(options) }));
  if (json) return printJson({ files });
  for (const { path, listed, reasons, entries, hint } of files) {
    print(`${paint.bold(path)} is ${listed ? "in" : "out"}: ${reasons.join("; ")}.`);
    for (const { identifier, invoke, importance } of entries.slice(0, 20))
      print(`  ${invoke || identifier}${importance === undefined ? "" : paint.dim(`  (importance ${importance})`)}`);
    if (hint && files.length === 1) print(hint);
  }
}

const CALLS_FOR_ACTION = ["suspect", "expectation"];

interface Flags extends FinderOptions {
  strict?: boolean;
  format: "text" | "github";
  undescribed?: boolean;
  all?: boolean;
  json?: boolean;
}

/** A catalog from elsewhere has no docs to check. */
async function staleCommandsFor(options: FinderOptions): Promise<{ workspace: string; stale: StaleCommand[] }> {
  const workspace = await workspaceFor(options);
  if (isTooWide(workspace) || (options.catalog && !gitRootOf(workspace))) return { workspace, stale: [] };
  const [{ scanWithReasons }, { settle }] = await Promise.all([
    import("../../scan/scan.ts"),
    import("../../scan/options.ts"),
  ]);
  const settings = await settle({ workspace });
  return {
    workspace: settings.workspace,
    stale: (await import("../../scan/stale/stale.ts")).findStale(await scanWithReasons(settings)),
  };
}

export const define: Definition = (command) =>
  withSemantic(withCatalog(command))
    .description(
      `Find commands in the docs and CI that no longer exist. It exits 1 if a question under "expect" in ${CONFIG_FILE} does not find its entry.`,
    )
    .argument("[paths...]", "instead, say why each of these files is listed or left out")
    .option("--strict", "exit 1 for a stale command too")
    .addOption(new Option("--format <format>", "github gives annotations").choices(["text", "github"]).default("text"))
    .option("--undescribed", "also list the commands that have no description")
    .option("--all", "also list those, the commands that read alike, and those whose arguments were read in part")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard lint", "ard lint --strict --format github", "ard lint tools/odd.py"))
    .action(async (paths: string[], { json, strict, format, undescribed, all, ...options }: Flags) => {
      if (paths.length) return explainPaths(paths, options, json);
      const { lint } = await import("../../finder/lint.ts");
      const expectations = await expectationsFor(options);
      const problems = await usingFinder(patiently(options), (finder) => lint(finder, expectations));
      const { workspace, stale } = await staleCommandsFor(options);
      const failed = problems.filter(({ rule }) => rule === "expectation").length;
      const ok = !failed && !(strict && stale.length);
      if (!ok) process.exitCode = 1;
      if (json) return printJson({ ok, expectations: expectations.length, stale, problems });
      if (format === "github") for (const each of stale) print(annotationOf(each, workspace, strict));
      else printStale(stale, workspace);
      const shown = problems.filter(
        ({ rule }) => all || CALLS_FOR_ACTION.includes(rule) || (undescribed && rule === "undescribed"),
      );
      printProblems(shown);
      const totals = [
        count(stale.length, "stale command"),
        ...(shown.length > failed ? [count(shown.length - failed, "warning")] : []),
        ...(expectations.length
          ? [`${expectations.length - failed} of ${count(expectations.length, "expectation")} met`]
          : []),
      ];
      print(`${totals.join("; ")}.`);
    });
