// Whether a raw command of the docs or CI does a job for the whole project, as a contributor would every day.

import { posix } from "node:path";
import type { Job } from "../../catalog/record.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { fitsPattern } from "../../util/text.ts";

const EVERYTHING = new Set([".", "./...", "...", "//...", "head"]);
const TEST_FOLDERS = new Set(["test", "tests", "spec"]);

/** Flags that make a tool louder, quicker or more thorough, and leave the job what it is. */
const HARMLESS_FLAGS = [
  ...["-v", "-vv", "-q", "-s", "-sv", "-svv", "-vs", "--verbose", "--quiet", "--output-on-failure", "--maxfail*"],
  ...["--workspace", "--all", "--all-targets", "--all-features", "--all-files", "-a", "-A", "--allow-*", "-recursive"],
  ...["--locked", "--frozen", "--frozen-lockfile", "--immutable", "--parallel", "-j*", "-n", "--keepdb", "-race"],
  ...["--noEmit", "--write", "-w", "--fix", "--", "-D", "--build", "--preset*", "--test-dir", "--run", "--test"],
];
/** Flags that pick a part of the project, or that only CI or production wants. */
const NARROWING_FLAGS = [
  ...["-k", "-t", "-m", "-p", "-pl", "-run", "-R", "--filter*", "--package*", "--grep*", "--tests", "-Dtest*", "--bin"],
  ...["--lib", "--doc", "--example", "--target*", "--project*", "--shard*", "--lf", "--pdb", "-u", "--update*"],
  ...["--no-build", "--no-restore", "--no-dev", "--production", "--prod", "--omit*", "--only*", "--without*"],
  ...["-g", "--global", "--user", "--system", "--upgrade", "-U", "--force*", "--no-deps", "-DskipTests*", "--check"],
];

/** Unless they are told otherwise, these check only the staged files. */
const HOOK_RUNNERS = new Set(["pre-commit", "prek"]);

export type Wholeness = "plain" | "unusual" | "partial";

export function wholenessOf(
  { tool, step, programAt }: Invocation,
  job: Job,
  folder: string,
  exists: (path: string) => boolean,
): Wholeness {
  const flags = step.argv.slice(programAt + 1).filter((word) => word.startsWith("-"));
  const fits = (patterns: string[]) => (flag: string) => patterns.some((pattern) => fitsPattern(flag, pattern));
  const isWhole = (operand: string) => {
    const path = posix.normalize(operand).replace(/(?<=.)\/$/, "");
    if (EVERYTHING.has(operand) || path === ".") return true;
    if (job === "test") return TEST_FOLDERS.has(path);
    // A server is told which app to serve, and a linter the project's main folders.
    return job === "dev" || (job !== "install" && !path.includes("/") && exists(posix.join(folder, path)));
  };
  // The value of a flag that the table does not list looks like an operand.
  const operands = (tool?.operands ?? []).filter(
    (word) =>
      !step.argv[step.argv.lastIndexOf(word) - 1]?.match(
        /^(-D|-j|--extras?|--group|--with|--preset|--build|--test-dir|-E|-G)$/,
      ),
  );
  if (HOOK_RUNNERS.has(tool?.words[0] ?? "") && !flags.some(fits(["-a", "--all-files"]))) return "partial";
  if (flags.some(fits(NARROWING_FLAGS)) || !operands.every(isWhole)) return "partial";
  return job === "install" || job === "dev" || flags.every(fits(HARMLESS_FLAGS)) ? "plain" : "unusual";
}
