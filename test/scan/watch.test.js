import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { FolderWatch } from "../../src/scan/freshness/watch.ts";
import { folderWith } from "../support/files.js";

/** A watch on a small repository, with stand-ins for the system's watches. */
function watchOn(platform) {
  const root = folderWith({ "scripts/db/a.sh": "", "tools/b.sh": "", "node_modules/x/index.js": "" });
  const [open, changes] = [new Map(), []];
  const spy = vi.spyOn(fs, "watch").mockImplementation((folder, { recursive }, report) => {
    open.set(folder, { recursive, report });
    return { on() {}, close: () => open.delete(folder) };
  });
  onTestFinished(() => spy.mockRestore());
  const watch = new FolderWatch((path) => changes.push(path), platform);
  const follow = (...folders) =>
    watch.follow({ folders: folders.map((folder) => join(root, folder)), files: [join(root, "scripts/db/a.sh")] });
  follow(".", "scripts", "scripts/db");
  return { root, open, changes, watch, follow, spy };
}

test.each([
  ["win32", [true]],
  ["linux", [false, false, false]],
])("the watches on %s", (platform, recursive) => {
  const { open, watch } = watchOn(platform);
  expect([...open.values()].map((each) => each.recursive)).toEqual(recursive);
  watch.close();
  expect(open.size).toBe(0);
});

test.each([
  ["change", "scripts/db/a.sh", true],
  ["rename", "scripts/db", true],
  ["rename", "new", true],
  ["change", null, true],
  ["change", "node_modules/x/index.js", false],
  ["rename", "node_modules/y", false],
  ["change", "node_modules", false],
])("on Windows, a %s of %s is reported: %s", (event, name, isReported) => {
  const { root, open, changes } = watchOn("win32");
  open.get(root).report(event, name);
  expect(changes).toEqual(isReported ? [join(root, name ?? "")] : []);
});

test("on Windows, a newly listed folder asks for one more scan, as its changes were passed over", () => {
  const { root, open, follow } = watchOn("win32");
  expect([follow(".", "scripts"), follow(".", "scripts", "tools"), follow(".", "tools")]).toEqual([false, true, false]);
  expect([...open.keys()]).toEqual([root]);
});

test("a file that no scan read may grow unreported, until a scan turns out to have read it", () => {
  const { root, open, changes, watch } = watchOn("linux");
  for (const name of ["server.log", "new.sh"]) open.get(root).report("change", name);
  expect(changes).toEqual([]);
  expect(watch.follow({ folders: [root], files: [join(root, "new.sh")] })).toBe(true);
});

test("it says when watches have run out, and recovers", () => {
  const { watch, follow, spy } = watchOn("linux");
  spy.mockImplementationOnce(() => {
    throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  });
  follow(".", "tools");
  expect(watch.problem).toContain("run out of file watches");
  expect([follow(".", "tools"), watch.problem]).toEqual([true, undefined]);
});
