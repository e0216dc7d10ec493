import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { IgnoreRules } from "../../src/scan/walk/gitignore.ts";
import { IgnorePatterns } from "../../src/scan/walk/ignore-patterns.ts";
import { folderWith } from "../support/files.js";
import { emptyFiles, walked } from "../support/walk.js";

const words = (...numbers) => Buffer.from(numbers.map((each) => each.toString(16).padStart(8, "0")).join(""), "hex");

/** The bytes of a git index. test/heavy/walk.test.js checks the ones that git itself writes. */
function indexOf(paths, { version = 2, hashBytes = 20, link } = {}) {
  let previous = Buffer.alloc(0);
  const entries = paths.map((path) => {
    const name = Buffer.from(path);
    const head = Buffer.alloc(40 + hashBytes + (version === 3 ? 4 : 2), 1);
    head.writeUInt16BE(name.length | (version === 3 ? 0x4000 : 0), 40 + hashBytes);
    if (version < 4) return Buffer.concat([head, name, Buffer.alloc(8 - ((head.length + name.length) % 8))]);
    const shared = name.findIndex((byte, at) => byte !== previous[at]);
    const dropped = previous.length - shared;
    previous = name;
    const count = dropped < 128 ? [dropped] : [0x80 | ((dropped >> 7) - 1), dropped & 0x7f];
    return Buffer.concat([head, Buffer.from(count), name.subarray(shared), Buffer.alloc(1)]);
  });
  const extension = link ? [Buffer.from("link"), words(link.length), link] : [];
  const header = [Buffer.from("DIRC"), words(version, paths.length)];
  return Buffer.concat([...header, ...entries, ...extension, Buffer.alloc(hashBytes)]);
}

test.each([
  ["*.log", ["a.log", "x/.log", "x/a.log/"], ["a.logs", "log"]],
  ["/a", ["a", "a/"], ["x/a"]],
  ["a/", ["a/", "x/a/"], ["a"]],
  ["a/*.c", ["a/b.c"], ["a/b/c.c", "x/a/b.c"]],
  ["**/a/b", ["a/b", "x/y/a/b"], ["a/x/b"]],
  ["a/**", ["a/b", "a/b/c/"], ["a/"]],
  ["a/**/b", ["a/b", "a/x/y/b"], ["a/xb"]],
  ["?.py[cod]", ["a.pyc"], ["ab.pyc", "a.py"]],
  ["[!a-c][[:digit:]][]]", ["d1]"], ["b1]", "dd]"]],
  ["*.sh\r\n!keep.sh\r\n", ["a.sh"], ["keep.sh"]],
  ["#a\n\\#b\n\\!c\n\\*", ["#b", "!c", "*"], ["#a", "x"]],
  ["a  \nb\\ ", ["a", "b "], ["a ", "b"]],
  ["[a\nb\\\n/\n!", [], ["[a", "a", "b", "b\\", "b/"]],
  [`${"*a".repeat(40)}*b*`, [], ["a".repeat(200)]],
])("the patterns %j", (text, ignored, kept) => {
  const patterns = new IgnorePatterns(text);
  const isIgnored = (path) => patterns.ignores(path.replace(/\/$/, ""), path.endsWith("/"));
  expect([...ignored, ...kept].filter(isIgnored)).toEqual(ignored);
});

test("a nearer ignore file brings a folder back, with its files", () => {
  const folder = folderWith({ ".gitignore": "out/", "a/.gitignore": "!out/", ...emptyFiles("a/out/x", "b/out/x") });
  expect(walked(folder).files).toEqual(["a/out/x"]);
});

const TRACKED = ["a.sh", `out/deep/${"long".repeat(40)}`, "out/kept", "é.sh"];
const PROJECT = {
  ".gitignore": "*.sh\nout/\nou/\n",
  "out/.gitignore": "!stray\n",
  ...emptyFiles(...TRACKED, "b.sh", "ou/x", "out/stray", "out/deep/stray", "out/other/x"),
};

test.each([2, 3, 4].flatMap((version) => [20, 32].map((hashBytes) => ({ version, hashBytes }))))(
  "a tracked file is never ignored, but its neighbours are: %j",
  (format) => {
    const { files, skipped } = walked(folderWith({ ...PROJECT, ".git/index": indexOf(TRACKED, format) }));
    expect(files).toEqual(TRACKED);
    expect(Object.keys(skipped)).toEqual(["b.sh", "ou/", "out/deep/stray", "out/other/", "out/stray"]);
  },
);

test("the rules answer for a deep path without a walk", () => {
  const folder = folderWith({ ...PROJECT, ".git/index": indexOf(TRACKED) });
  const rules = IgnoreRules.above(folder, folder).with(folder);
  const paths = [...TRACKED, "out/other/x", "out/stray"];
  expect(paths.filter((path) => !rules.ignores(join(folder, path), false))).toEqual(TRACKED);
});

test("a workspace below the repository's root uses its index, and a named folder gives all its files", () => {
  const files = { ".gitignore": "*.sh\nout", ...emptyFiles("app/a.sh", "app/b.sh", "out/kept", "out/stray") };
  const folder = folderWith({ ...files, ".git/index": indexOf(["app/a.sh", "out/kept"]) });
  expect(walked(join(folder, "app")).files).toEqual(["a.sh"]);
  expect(walked(folder, { dirs: [join(folder, "out")] }).files).toEqual(["out/kept", "out/stray"]);
});

test("a split index adds to the shared one and deletes from it", () => {
  const secondIsDeleted = words(2, 2, 2, 0, 0, 0b10, 0);
  const folder = folderWith({
    ".gitignore": "*",
    ".git/index": indexOf(["", "added"], { link: Buffer.concat([Buffer.alloc(20, 0xab), secondIsDeleted]) }),
    [`.git/sharedindex.${"ab".repeat(20)}`]: indexOf(["changed", "deleted", "same"]),
    ...emptyFiles("added", "changed", "deleted", "same"),
  });
  expect(walked(folder).files).toEqual(["added", "changed", "same"]);
});

test("a sparse index names folders among its files", () => {
  const index = indexOf(["away/", "here/a"], { version: 3 });
  const folder = folderWith({ ".gitignore": "*", ".git/index": index, ...emptyFiles("away/x", "here/a") });
  expect(walked(folder).files).toEqual(["here/a"]);
});

test.each([
  ["empty", Buffer.alloc(0)],
  ["cut short", indexOf(TRACKED).subarray(0, -30)],
  ["of a later version", indexOf(TRACKED).fill(5, 7, 8)],
  ["wrong about its size", indexOf(TRACKED).fill(0xff, 8, 12)],
  ["split from a lost one", indexOf(TRACKED, { link: Buffer.alloc(20, 1) })],
])("an index that is %s tracks nothing", (_, index) => {
  expect(walked(folderWith({ ...PROJECT, ".git/index": index })).files).toEqual([]);
});

test.each([
  ["*.log", 0],
  ["*.sh", 1],
])("with the pattern %s, the index is read %i times", (pattern, times) => {
  const folder = folderWith({
    ".gitignore": pattern,
    ".git/index": indexOf(["a.sh"]),
    ...emptyFiles("a.sh", "b/c.sh"),
  });
  const read = vi.spyOn(fs, "readFileSync");
  onTestFinished(() => read.mockRestore());
  walked(folder);
  expect(read.mock.calls.filter(([path]) => path === join(folder, ".git/index"))).toHaveLength(times);
});

test("a submodule and a nested repository have their own rules and index", () => {
  const folder = folderWith({
    ".gitignore": "*.sh\nsub\nclone\n",
    ".git/index": indexOf(["sub"]),
    ".git/modules/sub/index": indexOf(["kept.py"]),
    "sub/.git": "gitdir: ../.git/modules/sub\n",
    "sub/.gitignore": "*.py",
    "nested/.git/info/exclude": "*.py",
    "clone/.git/index": indexOf(["a"]),
    ...emptyFiles("sub/a.sh", "sub/kept.py", "sub/stray.py", "nested/a.sh", "nested/b.py", "clone/a"),
  });
  expect(walked(folder).files).toEqual(["nested/a.sh", "sub/a.sh", "sub/kept.py"]);
});

const WITH_WORKTREE = {
  ".git/info/exclude": "*.sh",
  ".git/worktrees/brisk/commondir": "../..\n",
  ".git/worktrees/brisk/index": indexOf(["kept.sh"]),
  "brisk/.git": "gitdir: ../.git/worktrees/brisk\n",
  "moved/.git": "gitdir: ../gone/.git/worktrees/moved\n",
  ...emptyFiles("a.py", "brisk/a.py", "brisk/kept.sh", "brisk/stray.sh", "moved/a.py"),
};

test("a linked worktree is skipped, unless it is named", () => {
  const folder = folderWith(WITH_WORKTREE);
  const skipped = { "brisk/": "linked worktree", "moved/": "linked worktree" };
  expect(walked(folder)).toEqual({ files: ["a.py"], skipped });
  expect(walked(folder, { useIgnoreFiles: false }).skipped).toEqual(skipped);
  expect(walked(folder, { dirs: [join(folder, "brisk")] }).files).toContain("brisk/a.py");
});

test("a linked worktree has its own index and the repository's info/exclude", () => {
  expect(walked(join(folderWith(WITH_WORKTREE), "brisk")).files).toEqual(["a.py", "kept.sh"]);
});
