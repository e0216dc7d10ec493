// Usage: npm run bench:repos -- [repos|company|starts|guard|objections]... [--clones FOLDER] [--words] [--misses]
// Grades the built commands on whole public repositories. Without --clones it fetches each from GitHub.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { prepareTrees } from "./trees.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const bin = here("../../../bin");
const { values, positionals } = parseArgs({
  options: { clones: { type: "string" }, words: { type: "boolean" }, misses: { type: "boolean" } },
  allowPositionals: true,
});

const allTrees = join(tmpdir(), "ard-bench-trees");
const labelsOf = (set) => here(`labels/${set}`);
function treesOf(set) {
  const trees = join(allTrees, set);
  prepareTrees(labelsOf(set), trees, values.clones ?? process.env.ARD_CLONES);
  return trees;
}

const flags = ["words", "misses"].flatMap((name) => (values[name] ? `--${name}` : []));
const grading = (set) => ["grade-repos.mjs", labelsOf(set), treesOf(set), bin, ...flags];
const BENCHMARKS = {
  repos: () => [grading("repos")],
  company: () => [grading("company")],
  starts: () => [["compare-starts.mjs", bin, treesOf("repos")]],
  guard: () => [["time-guard.mjs", bin, treesOf("repos")]],
  objections() {
    for (const set of ["repos", "company"]) treesOf(set);
    return [["guard-objections.mjs", here("labels"), allTrees]];
  },
};

for (const name of positionals.length ? positionals : Object.keys(BENCHMARKS)) {
  if (!Object.hasOwn(BENCHMARKS, name)) throw new Error(`${name} is none of ${Object.keys(BENCHMARKS).join(", ")}`);
  console.log(`\n${name}`);
  for (const [script, ...args] of BENCHMARKS[name]())
    process.exitCode ||= spawnSync(process.execPath, [here(script), ...args], { stdio: "inherit" }).status;
}
