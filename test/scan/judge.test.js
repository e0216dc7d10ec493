import { expect, test } from "vitest";
import { ard } from "../support/commands.js";
import { folderWith } from "../support/files.js";
import { scanOf } from "../support/plugins.js";

const SHELL = "#!/bin/sh\nls\n";
const MAIN = 'def main(): print(1)\nif __name__ == "__main__":\n    main()\n';
const LIBRARY = "#!/usr/bin/env python\ndef help_out(): pass\n";
const docs = (command) => ({ "README.md": `Run this:\n\n\`\`\`sh\n${command}\n\`\`\`\n` });
const ci = (command) => ({ ".github/workflows/ci.yml": `jobs:\n  a:\n    steps:\n      - run: ${command}\n` });

async function verdictOn(path, files, options) {
  const { candidates } = await scanOf(files, options);
  return (
    candidates.find(({ evidence }) => evidence.path === path)?.verdict ?? { listed: false, reasons: ["not walked"] }
  );
}

test.each([
  ["tool.py", MAIN, {}, "main guard"],
  ["deploy.sh", SHELL, {}, "shebang"],
  ["scripts/report.py", "if True: print(1)\n", {}, "lies among scripts"],
  ["examples/train.py", "print(1)\n", {}, "lies among examples"],
  [
    "serve.mjs",
    'import { program } from "commander";\nprogram.option("-p <n>").parse();\n',
    {},
    "parses a command line",
  ],
  ["mill/__main__.py", "print(1)\n", { "mill/__init__.py": "" }, "package is started"],
  ["tests/seed.py", MAIN, docs("python tests/seed.py"), "the docs tell people"],
  ["tests/smoke.sh", SHELL, ci("sh tests/smoke.sh"), "CI runs it"],
  ["templates/make.sh", SHELL, { ...docs("sh templates/make.sh"), ...ci("sh templates/make.sh") }, "CI runs it"],
  ["src/make.js", "console.log(1);\n", { Makefile: "all:\n\tnode src/make.js\n" }, "a task runs it"],
  [
    "parts/sub/deploy.sh",
    SHELL,
    { "parts/sub/.git": "gitdir: ../../.git/modules/sub\n", ".git/modules/sub/HEAD": "" },
    "shebang",
  ],
  ["e2e/seed.sh", SHELL, docs("./seed.sh --all"), "the docs tell people"],
  ["e2e/fill.py", MAIN, { Makefile: "fill:\n\tpython e2e/fill.py\n" }, "a task runs it"],
  ["mill/odd.py", LIBRARY, { "ard.config.yaml": "entries:\n  mill/odd.py: { hide: false }\n" }, "hide: false"],
  ["tests/odd.sh", SHELL, { "ard.config.yaml": "entries:\n  tests/odd.sh: { hide: false }\n" }, "hide: false"],
])("%s is in", async (path, text, others, reason) => {
  const { listed, reasons } = await verdictOn(path, { [path]: text, ...others });
  expect([listed, reasons[0]]).toEqual([true, expect.stringContaining(reason)]);
});

test.each([
  ["mill/helpers.py", LIBRARY, { "mill/__init__.py": "" }, "only defines things"],
  ["scripts/shared.py", "print(1)\n", { "scripts/tool.py": `import shared\n${MAIN}` }, "scripts/tool.py imports it"],
  ["scripts/common.sh", SHELL, { "scripts/go.sh": '. "$(dirname "$0")/common.sh"\nls\n' }, "scripts/go.sh sources it"],
  ["app/management/commands/base.py", "class Base: pass\n", {}, "defines none"],
  ["vite.config.js", "#!/usr/bin/env node\nconsole.log(1);\n", {}, "config"],
  ["src/define.js", 'export const replaced = { "import.meta.main": "false" };\n', {}, "only defines things"],
  [
    "scripts/plugin.js",
    "setUp();\n",
    { "vite.config.js": 'import a from "./scripts/plugin.js";\n' },
    "config.js imports it",
  ],
  ["scripts/env.sh", SHELL, { "e2e/run.sh": ". ../scripts/env.sh\nls\n", ...ci("sh e2e/run.sh") }, "run.sh sources it"],
  ["completions/mill.bash", SHELL, {}, "completion"],
  [".husky/pre-commit", SHELL, {}, "hook that git runs"],
  ["docker/rootfs/usr/bin/export", SHELL, docs("docker/rootfs/usr/bin/export"), "container image"],
  ["templates/app/start.sh", SHELL, docs("sh templates/app/start.sh"), "template"],
  ["playground/demo/start.sh", SHELL, {}, "playground"],
  ["tests/smoke.sh", SHELL, {}, /among tests|not walked/],
])("%s is out", async (path, text, others, reason) => {
  const { listed, reasons } = await verdictOn(path, { [path]: text, ...others });
  expect([listed, reasons[0]]).toEqual([false, expect.stringMatching(reason)]);
});

test("a playground's package has no tasks", async () => {
  const { records } = await scanOf({ "playground/demo/package.json": { scripts: { dev: "vite" } } });
  expect(records).toEqual({});
});

test("under a --dir, every .py and .sh file counts", async () => {
  const { records } = await scanOf({ "lib/a.py": LIBRARY, "lib/b.sh": "x=1\n" }, { dirs: ["lib"] });
  expect(Object.keys(records)).toEqual(["script:lib:a", "script:lib:b.sh"]);
});

test("what the README shows matters more than a plain script, and that more than an example", async () => {
  const files = { "scripts/a.py": MAIN, "scripts/b.py": MAIN, "examples/c.py": MAIN, ...docs("python scripts/b.py") };
  const ranked = Object.entries((await scanOf(files)).records).sort(([, a], [, b]) => b.importance - a.importance);
  expect(ranked.map(([name]) => name)).toEqual(["script:scripts:b", "script:scripts:a", "script:examples:c"]);
});

test("ard lint PATH says why a file is in or out", async () => {
  const folder = folderWith({ "tool.py": MAIN, "helpers.py": LIBRARY });
  expect((await ard(folder, ["lint", "tool.py"])).stdout).toContain("main guard");
  expect((await ard(folder, ["lint", "helpers.py"])).stdout).toMatch(/only defines things.*hide: false/s);
});

test("a script that its path rules out is reported, and not opened", async () => {
  // Opening one of these would give a warning.
  const paths = ["app/migrations/0001.py", "e2e/helper.ts", "playground/main.js"];
  const { skipped, warnings } = await scanOf(Object.fromEntries(paths.map((path) => [path, "\0"])));
  expect([skipped.map(({ path }) => path), warnings]).toEqual([paths, []]);
});
