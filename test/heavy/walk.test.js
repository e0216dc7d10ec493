import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith, write } from "../support/files.js";
import { emptyFiles, walked } from "../support/walk.js";

const SETTINGS = ["user.name=Test", "user.email=test@shop.example", "protocol.file.allow=always"];
const git = (cwd, ...args) =>
  execFileSync("git", [...SETTINGS.flatMap((each) => ["-c", each]), ...args], { cwd, encoding: "utf8", stdio: "pipe" });

/** What git tracks, or would add. A sparse checkout's absent files (S) are left out. */
const listedByGit = (folder) =>
  git(folder, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
    .split("\0")
    .filter((line) => line && !line.startsWith("S") && !line.includes(".git"))
    .map((line) => line.slice(2))
    .sort();

const MANY = Array.from({ length: 300 }, (_, index) => `out/many/${1000 + index}.sh`);

function repository(...flags) {
  const tracked = emptyFiles("a.sh", "b.py", "é.sh", "away/a.sh", `out/${"long".repeat(50)}/a`, "out/z", ...MANY);
  const folder = folderWith({ ".gitignore": "*.sh\nout/\n", ...tracked });
  git(folder, "init", ...flags);
  git(folder, "add", "--force", ".");
  git(folder, "commit", "-m", "Start");
  return write(folder, emptyFiles("new.py", "new.sh", "out/new.py", "out/stray.py"));
}

const CHANGES = [
  ["rm", "--cached", "a.sh", ...MANY.slice(20, 250)],
  ["add", "--force", "out/new.py"],
  ["update-index", "--chmod=+x", "out/z"],
];
const SPLIT = [["config", "splitIndex.maxPercentChange", "100"], ["update-index", "--split-index"], ...CHANGES];
const VERSION_4 = ["update-index", "--index-version", "4"];
const FORMATS = {
  "version 2": CHANGES,
  "version 3": [["add", "--force", "--intent-to-add", "new.sh"]],
  "version 4": [VERSION_4, ...CHANGES],
  split: SPLIT,
  "split version 4": [VERSION_4, ...SPLIT],
  sparse: [["sparse-checkout", "set", "--cone", "--sparse-index", "out"]],
};

test.each(Object.keys(FORMATS).flatMap((format) => ["sha1", "sha256"].map((hash) => [format, hash])))(
  "the walk finds what git lists, with a %s index and %s",
  (format, hash) => {
    const folder = repository(`--object-format=${hash}`);
    for (const args of FORMATS[format]) git(folder, ...args);
    expect(walked(folder).files).toEqual(listedByGit(folder));
  },
);

test("a real submodule stays in, and a real worktree is walked only by itself", () => {
  const folder = repository();
  git(folder, "worktree", "add", "second");
  git(folder, "submodule", "add", "--force", repository(), "out/sub");
  write(folder, { ".git/info/exclude": "local.py", ...emptyFiles("second/local.py", "out/sub/local.py") });
  const { files, skipped } = walked(folder);
  expect(skipped["second/"]).toBe("linked worktree");
  expect(files.flatMap((path) => path.match(/^out\/sub\/(.*)/)?.[1] ?? [])).toEqual(
    listedByGit(join(folder, "out/sub")),
  );
  expect(walked(join(folder, "second")).files).toEqual(listedByGit(join(folder, "second")));
});

test("random ignore files mean what they mean to git", () => {
  const names = ["a", "b", "ab", "a.c", "1", "]", "a b"];
  const paths = ["", "aa/", "aa/bb/", "bb/", "bb/aa/", "bb/aa/bb/"].flatMap((at) => names.map((name) => at + name));
  const folder = folderWith(emptyFiles(...paths));
  git(folder, "init");
  git(folder, "add", "aa/bb/a", "bb/ab");
  const globs = [
    "aa",
    "bb",
    "*",
    "**",
    "?",
    "a*",
    "*b",
    "a**b",
    "*.c",
    "[ab]",
    "[!a]*",
    "[]a-b]",
    "[[:digit:]]",
    "\\a",
  ];
  const pattern = fc
    .tuple(
      fc.constantFrom("", "", "!", "/", "!/"),
      fc.array(fc.constantFrom(...names, ...globs, ...globs, "a\\ b"), { minLength: 1, maxLength: 3 }),
      fc.constantFrom("", "", "/", "/", " ", "[a"),
    )
    .map(([start, parts, end]) => start + parts.join("/") + end);
  const file = fc.array(pattern, { maxLength: 6 }).map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(fc.record({ ".git/info/exclude": file, ".gitignore": file, "bb/.gitignore": file }), (files) => {
      expect(walked(write(folder, files)).files).toEqual(listedByGit(folder));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
