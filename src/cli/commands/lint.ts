import { dirname, join, resolve } from "node:path";
import { CONFIG_FILE, loadConfig } from "../../config/config.ts";
import type { Problem } from "../../finder/lint.ts";
import { locate } from "../../finder/locate.ts";
import type { FinderOptions } from "../../finder/open.ts";
import { statOf } from "../../util/files.ts";
import { groupBy } from "../../util/json.ts";
import { ancestors, gitRootOf, resolveWorkspace } from "../../util/paths.ts";
import { count } from "../../util/text.ts";
import {
  type Definition,
  examples,
  jsonOption,
  patiently,
  usingFinder,
  withCatalog,
  withSemantic,
} from "../options.ts";
import { paint, print, printJson, table } from "../output.ts";

const HEADINGS: Record<Problem["rule"], string> = {
  undescribed: `No real description. Add a docstring or header comment, or describe it in ${CONFIG_FILE}.`,
  "near-duplicate": "Near-duplicates. Say what tells them apart, or hide one.",
  "partly-read": "Arguments read only in part. ard inspect says what could not be followed.",
  suspect: "SUSPECT, so withheld from search. ard-verify says why.",
  expectation: "Not in the top three. Give the entry a better description, or queries.",
};

async function expectationsFor(options: FinderOptions) {
  const { catalog = "", workspace } = await locate(options);
  const folders = workspace ? [resolveWorkspace(workspace)] : [...ancestors(dirname(catalog)), resolve(".")];
  const folder = folders.find((each) => statOf(join(each, CONFIG_FILE)));
  return (folder && (await loadConfig(folder)).expect) || [];
}

/** The repository that the options mean, also where they lead to its catalog file. */
async function workspaceFor(options: FinderOptions): Promise<string> {
  const { catalog = "", workspace } = await locate(options);
  return workspace ?? gitRootOf(dirname(catalog)) ?? dirname(catalog);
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

export const define: Definition = (command) =>
  withSemantic(withCatalog(command))
    .description(
      `Say why entries cannot be found. Exits 1 if a question under "expect" in ${CONFIG_FILE} misses its entry.`,
    )
    .argument("[paths...]", "in place of that, say why each of these files is in the catalog or out of it")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard lint", "ard lint tools/odd.py"))
    .action(async (paths: string[], { json, ...options }: FinderOptions & { json?: boolean }) => {
      if (paths.length) return explainPaths(paths, options, json);
      const { lint } = await import("../../finder/lint.ts");
      const expectations = await expectationsFor(options);
      const problems = await usingFinder(patiently(options), (finder) => lint(finder, expectations));
      const byRule = groupBy(problems, ({ rule }) => rule);
      const failed = byRule.get("expectation")?.length ?? 0;
      if (failed) process.exitCode = 1;
      if (json) return printJson({ ok: !failed, expectations: expectations.length, problems });
      const short = (text: string) => text.replace(/urn:air:[^:]+:/, "");
      for (const [rule, heading] of Object.entries(HEADINGS)) {
        const rows = byRule
          .get(rule as Problem["rule"])
          ?.map(({ entry, message }): [string, string] => [short(entry), short(message)]);
        if (rows) print(`${paint.bold(heading)}\n${table(rows, 50)}\n`);
      }
      print(
        `${count(problems.length - failed, "warning")}; ${expectations.length - failed} of ${count(expectations.length, "expectation")} met.`,
      );
    });
