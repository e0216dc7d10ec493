import { expect, test } from "vitest";
import { scanOf } from "../support/plugins.js";

const PARSER = 'import argparse\nargparse.ArgumentParser(description="Prune old backups.").parse_args()\n';
const docstring = (text) => `"""\n${text}\n"""\n${PARSER}`;

async function descriptionOf(files) {
  const { records } = await scanOf(files);
  return Object.entries(records).find(([name]) => name.startsWith("script:"))?.[1].description;
}

test.each([
  ["a label", `# Default values\n${PARSER}`],
  ["a generator's placeholder", docstring("Command description")],
  ["a region mark", `# region logging setup\n${PARSER}`],
  ["authors", docstring("Ada Lovelace, Charles Babbage and Mary Somerville")],
  ["its own name in capitals", docstring("TIDY UP")],
  ["a licence", `# Copyright 2020 Mill Inc.\n# Licensed under the Apache License, Version 2.0\n${PARSER}`],
  ["an install command", docstring("pip install pillow")],
  ["a command with its caption", docstring("# Full run\npython tidy_up.py \\\n  --all")],
  ["a command with variables", docstring("CUDA_VISIBLE_DEVICES=1 vllm serve model --port 1")],
  ["a fenced example", docstring("Without streaming:\n\n```bash\nmake it so\n\nand again\n```")],
])("%s gives way to the parser's description", async (_, text) => {
  expect(await descriptionOf({ "scripts/tidy_up.py": text })).toBe("Prune old backups.");
});

test.each([
  [{ Makefile: "#? cover: Write the coverage report\ncover:\n\t./a\n" }, ["Write the coverage report"]],
  [
    {
      "Cargo.toml": '[package]\nname = "app"\n',
      "src/main.rs": "// Hides the console, DO NOT REMOVE\n#![a]\nfn main() {}\n",
    },
    ["The program app of the crate app."],
  ],
  [{ "requirements.txt": "flask\n", "AGENTS.md": "- `thin method`: one that only delegates\n" }, []],
])("%j describes only what is meant", async (files, expected) => {
  const { records } = await scanOf(files);
  const own = Object.entries(records).filter(([name]) => !name.includes("default:"));
  expect(own.map(([, { description }]) => description)).toEqual(expected);
});

const STEPS = "#!/bin/bash\nset -e\n\n# Find the checkout's top\ncd ..\n\n# Install everything\nmake\n";

test.each([
  ["a docstring", { "scripts/a.py": docstring("Empty the bin.") }, "Empty the bin."],
  ["prose after an example", { "scripts/a.py": docstring("```\nmake\n```\nEmpty the bin.") }, "Empty the bin."],
  [
    "prose that starts with a program's name",
    { "scripts/a.py": docstring("node counts for each rack") },
    "node counts for each rack",
  ],
  ["a header below the shell's settings", { "scripts/a.sh": "set -e\n\n# Empty the bin\n\nls\n" }, "Empty the bin"],
  ["what it runs, where the first comment is one step of several", { "scripts/get_ready.sh": STEPS }, "Runs: make"],
  [
    "the task that calls it",
    { "scripts/a.sh": "ls\n", justfile: "# Empty the bin\ngo:\n  sh scripts/a.sh\n" },
    "Empty the bin",
  ],
  [
    "the sentence that introduces it",
    { "scripts/a.sh": "ls\n", "README.md": "To empty the bin, run:\n\n```sh\nsh scripts/a.sh\n```\n" },
    "Empty the bin",
  ],
])("a script is described by %s", async (_, files, description) => {
  expect(await descriptionOf(files)).toBe(description);
});
