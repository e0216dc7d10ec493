// Seeded inputs for the benchmarks, with words as unevenly used as a language's.
import fs from "node:fs";
import { dirname, join } from "node:path";

let state = 1;
function random() {
  state = (Math.imul(state, 1_103_515_245) + 12_345) >>> 0;
  return state / 2 ** 32;
}

const SYLLABLES = "ba ke di fo gu ha je li mo nu pa re si to vu wa xe yo zu cra".split(" ");
const wordAt = (rank) => [...(rank + 400).toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
export const words = (count) => Array.from({ length: count }, () => wordAt(Math.floor(20_000 ** random()))).join(" ");
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

export function put(path, text) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}

const python = () => `#!/usr/bin/env python3
"""${words(14)}."""
import argparse

${times(10, (n) => `def step${n}(rows):\n    # ${words(10)}\n    for row in rows:\n        print("${words(5)}", row)\n    return rows\n`)}

def main():
    parser = argparse.ArgumentParser()
${times(8, (n) => `    parser.add_argument("--${words(1)}${n}", default=${n}, type=int, help="${words(8)}")`)}
    step0(parser.parse_args())

if __name__ == "__main__":
    main()
`;

const shell = () => `#!/bin/bash
# ${words(14)}.
${times(10, (n) => `step${n}() {\n  # ${words(10)}\n  echo "${words(5)}"\n  cp "$source" "$target"\n}\n`)}
while [ $# -gt 0 ]; do
  case "$1" in
${times(6, (n) => `    --${words(1)}${n}) value${n}=$2; shift ;; # ${words(6)}`)}
  esac
  shift
done
step0
`;

export function writeScripts(folder, count) {
  for (let n = 0; n < count; n++)
    put(join(folder, `scripts/team${n % 50}/${words(1)}-${n}.${n % 2 ? "py" : "sh"}`), n % 2 ? python() : shell());
  return folder;
}

/** Files that a scan has to pass over. */
export function writeOtherFiles(folder, count) {
  const endings = ["ts", "py", "go", "css", "png"];
  for (let n = 0; n < count; n++)
    put(
      join(folder, `src/p${n % 100}/m${Math.floor(n / 2000)}/f${n}.${endings[Math.floor(n / 100) % 5]}`),
      `value = ${n}\n`,
    );
  return folder;
}

export function catalogText(count) {
  const entries = Array.from({ length: count }, (_, n) => {
    const [name, description] = [words(2), words(16)];
    return {
      identifier: `urn:air:bench.example:script:s${n}`,
      displayName: name.replace(" ", "-"),
      type: "application/vnd.ard-kit.script+json",
      url: `file:///srv/scripts/s${n}.py`,
      description,
      tags: words(3).split(" "),
      representativeQueries: [description, name],
      metadata: { invoke: `python3 scripts/s${n}.py`, path: `scripts/s${n}.py` },
    };
  });
  return JSON.stringify({ specVersion: "1.0", entries }, null, 2);
}

export function writePages(folder, count) {
  const nav = `<nav>${times(20, (n) => `<a href="/posts/${n}/">${words(2)}</a>`)}</nav>`;
  const section = () =>
    `<h2>${words(4)}</h2>${times(3, () => `<p>${words(45)} <a href="../1/">${words(2)}</a> <em>${words(3)}</em>.</p>`)}`;
  for (let n = 0; n < count; n++) {
    const main = `<h1>${words(5)}</h1>${times(5, section)}<pre><code class="language-sh">${words(30)}</code></pre>`;
    put(
      join(folder, `posts/${n}/index.html`),
      `<!doctype html><html><head><title>${n}</title></head><body>${nav}<main>${main}</main></body></html>`,
    );
  }
  return folder;
}

const shellTasks = (count, line) => times(count, (n) => line(`job${n}`, `./run ${words(3)}`));

/** Repositories of one outsized file each, by what is large in it. */
export const OUTSIZED = {
  "spaces in a usage comment": (count) => ({
    "bin/a.sh": `#!/bin/sh\n# Usage: a.sh [-v]${" ".repeat(count)}FILE\n#   -v${" ".repeat(count)}.\necho "$1"\n`,
  }),
  "blank lines in a script": (count) => ({
    "bin/a.py": `#!/usr/bin/env python3\n"""Usage: a.py${"\n".repeat(count)}FILE"""\nimport sys\nprint(sys.argv[1])\n`,
  }),
  "npm scripts": (count) => ({
    "package.json": `{"scripts": {\n${shellTasks(count, (name, run) => `"${name}": "${run}",`)}\n"a": "b"}}`,
  }),
  "Taskfile tasks": (count) => ({
    "Taskfile.yml": `version: 3\ntasks:\n${shellTasks(count, (name, run) => `  ${name}:\n    cmds:\n      - ${run}`)}\n`,
  }),
  "make targets": (count) => ({ Makefile: shellTasks(count, (name, run) => `${name}:\n\t${run}`) }),
  "just recipes": (count) => ({ justfile: shellTasks(count, (name, run) => `${name}:\n  ${run}`) }),
};
