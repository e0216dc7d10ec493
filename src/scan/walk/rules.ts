import { posix } from "node:path";
import picomatch from "picomatch";
import type { Reach } from "../../plugins/plugin.ts";

const words = (list: string) => new Set(list.split(" "));

/** Nobody expects these to be scanned, so they are not reported. */
export const TOOL_FOLDERS = words(".git .hg .svn .jj __pycache__ .pytest_cache .mypy_cache .ruff_cache .cache");
const DEPENDENCY_FOLDERS = words(
  "node_modules .venv venv .tox .nox site-packages vendor bower_components .yarn .pnpm-store .terraform",
);
const TEST_FOLDERS = words("tests");
/** These stay out of a whole-workspace scan, and are entered under a `--dir`. */
const MORE_DEPENDENCY_FOLDERS = words("third_party third-party 3rdparty _vendor vendored Pods");
const MORE_TEST_FOLDERS = words(
  "test __tests__ __mocks__ __fixtures__ fixtures fixture testdata test-data test_data test-fixtures testsuite spec",
);

export const SKIP_REASONS = {
  dependency: "dependency",
  test: "test or fixture",
  archive: "archive",
  ignored: "git-ignored",
  excluded: "excluded",
  worktree: "linked worktree",
  notRunnable: "not meant to be run",
  hidden: "hidden by the config",
} as const;

export function folderSkipReason(path: string, name: string, reach: Reach): string | undefined {
  // A skill may well be called "test".
  if (posix.basename(posix.dirname(path)) === "skills" && name !== "node_modules" && !name.startsWith("."))
    return undefined;
  if (name === ".archive") return SKIP_REASONS.archive;
  const whole = reach !== "asked";
  if (DEPENDENCY_FOLDERS.has(name) || (whole && MORE_DEPENDENCY_FOLDERS.has(name))) return SKIP_REASONS.dependency;
  if (TEST_FOLDERS.has(name) || (whole && MORE_TEST_FOLDERS.has(name))) return SKIP_REASONS.test;
  return undefined;
}

/** A leading underscore marks a helper. */
export const isInScriptFolder = (path: string) => /(^|\/)(scripts?|bin|tools|hack)\/[^/_][^/]*$/.test(path);

export const isTestFile = (name: string) =>
  /^_?test_|_test\.py$|^conftest\.py$|\.(test|spec)\.[cm]?[jt]sx?$|\.(bats|t)$/.test(name);

/** As in .gitignore: a glob without a slash matches a name at any depth, and a folder takes its files with it. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.filter(Boolean).flatMap((glob) => {
    const trimmed = glob.replace(/\/+$/, "");
    const anchored = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
    return [anchored, `${anchored}/**`];
  });
  const matches = patterns.length ? picomatch(patterns, { dot: true, nonegate: true }) : undefined;
  return (path) => matches?.(path) ?? false;
}
