// Random values go through random recipes in the real runners. Each is refused, or arrives as it was given.
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { stringify as toToml } from "smol-toml";
import { expect, test } from "vitest";
import { buildCommandLine } from "../../src/inspect/command-line.ts";
import { scopeOf } from "../../src/inspect/scope.ts";
import { run } from "../support/commands.js";
import { folderWith, read } from "../support/files.js";
import { scanOf } from "../support/plugins.js";
import { runnersEnv } from "../support/runners.js";

const SEED = Number(process.env.SEED ?? 16);
const SHOW = '#!/bin/sh\nprintf "%s\\n" "$@" >> received\n';

/** Ways to put a runner's reference to a value into shell code. */
const PLACES = [
  (value) => `./show ${value}`,
  (value) => `./show -m ${value} end`,
  (value) => `./show "${value}"`,
  (value) => `./show '${value}'`,
  (value) => `./show "note: ${value}"`,
  (value) => `./show --note=${value}`,
  (value) => `true && ./show ${value} | cat`,
  (value) => `sh -c "./show ${value}"`,
  (value) => `sh -c './show ${value}'`,
  (value) => `bash -ec "./show ${value}"`,
  (value) => `eval ./show ${value}`,
  (value) => `echo "$(./show ${value})"`,
  (value) => `NOTE=${value}; ./show $NOTE`,
  (value) => `env A=1 ./show ${value}`,
];
/** The same, for a runner that adds the words to the end. */
const ENDS = [
  "./show",
  "./show -m",
  "true && ./show",
  "eval ./show",
  "env A=1 ./show",
  `sh -c './show "$@"' -`,
  "sh -c 'eval ./show \"$*\"' -",
  "sh -c './show $*' -",
].map((line) => () => line);

const PIECES = [
  "a",
  " ",
  "'",
  '"',
  "`touch ran`",
  "$(touch ran)",
  ";touch ran;",
  "$HOME",
  "\\",
  "*",
  "#",
  "{{.TASK}}",
  "{x}",
  "é",
  "&",
  "%s",
  "~",
  "!",
  ",",
  "=",
];
const values = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 })
  .map((pieces) => `v${pieces.join("")}v`);

const json = JSON.stringify;
const taskfile = (tasks) => ({ "Taskfile.yml": json({ version: "3", tasks }, null, 2) });
const poe = (tasks) => ({ "pyproject.toml": toToml({ tool: { poe: { executor: { type: "simple" }, tasks } } }) });
const mise = (tasks) => ({ "mise.toml": toToml({ tasks }) });
const pyproject = (tool) => ({ "pyproject.toml": toToml({ project: { name: "x", version: "1" }, tool }) });
const hatch = (scripts) => pyproject({ hatch: { envs: { default: { detached: true, installer: "uv", scripts } } } });
const WORDS = "{{.CLI_ARGS}}";

/** For each runner, ways to declare a task `go` that hands a value to a place. */
const SHAPES = {
  make: [
    (at) => ({ Makefile: `go:\n\t${at("$(note)")}\n` }),
    (at) => ({ Makefile: `go:\n\t$(MAKE) next text=$(note)\nnext:\n\t${at("$(text)")}\n` }),
  ],
  just: [
    (at) => ({ justfile: `go note:\n  ${at("{{note}}")}\n` }),
    (at) => ({ justfile: `go note:\n  ${at("{{quote(note)}}")}\n` }),
    (at) => ({ justfile: `go $note:\n  ${at("$note")}\n` }),
    (at) => ({ justfile: `set positional-arguments\ngo *note:\n  ${at("$@")}\n` }),
    (at) => ({ justfile: `go note text=note:\n  ${at("{{text}}")}\n` }),
    (at) => ({ justfile: `go note: (next note)\nnext text:\n  ${at("{{text}}")}\n` }),
    (at) => ({ justfile: `go note:\n  just next {{quote(note)}}\nnext text:\n  ${at("{{text}}")}\n` }),
    (at) => ({ justfile: `go $note:\n  just next\nnext:\n  ${at("${note}")}\n` }),
  ],
  task: [
    (at) => taskfile({ go: { cmds: [at(WORDS)] } }),
    (at) => taskfile({ go: { cmds: [at("{{.note}}")] } }),
    (at) => taskfile({ go: { cmds: [at("{{shellQuote .CLI_ARGS}}")] } }),
    (at) => taskfile({ go: { vars: { TEXT: WORDS }, cmds: [at("{{.TEXT}}")] } }),
    (at) => taskfile({ go: { cmds: [`./show ${WORDS}`, { task: "next" }] }, next: { cmds: [at(WORDS)] } }),
    (at) => taskfile({ go: { deps: ["next"], cmds: [`./show ${WORDS}`] }, next: { cmds: [at(WORDS)] } }),
    (at) => taskfile({ go: { cmds: [`task next -- ${WORDS}`] }, next: { cmds: [at(WORDS)] } }),
  ],
  mise: [
    (_, end) => mise({ go: { run: end() } }),
    (at) => mise({ go: { usage: 'arg "<note>"', run: at("$usage_note") } }),
    (at) => mise({ go: { usage: 'arg "<note>"', run: at("{{usage.note}}") } }),
    (at) => mise({ go: { run: at("{{arg(name='note')}}") } }),
    (at) => mise({ go: { run: "mise run next" }, next: { usage: 'arg "<note>"', run: at("$usage_note") } }),
  ],
  poe: [
    (_, end) => poe({ go: { cmd: end().replace("true && ", "") } }),
    (at) => poe({ go: { shell: at("$note"), args: ["note"] } }),
    (at) =>
      poe({
        go: { cmd: at("${note}").replace(/^(true &&|NOTE=.*?;|eval|echo "\$\()|\| cat|\)"$/g, ""), args: ["note"] },
      }),
  ],
  hatch: [(at) => hatch({ go: at("{args}") })],
  pdm: [
    (at) => pyproject({ pdm: { scripts: { go: { shell: at("{args}") } } } }),
    (_, end) => pyproject({ pdm: { scripts: { go: end().replace(/true && |eval /, "") } } }),
  ],
  npm: [
    (_, end) => ({ "package.json": { scripts: { go: end() } } }),
    (_, end) => ({ "package.json": { scripts: { go: "npm run next --", next: end() } } }),
  ],
  composer: [
    (_, end) => ({ "composer.json": { scripts: { go: end() } } }),
    (_, end) => ({ "composer.json": { scripts: { go: "@next", next: end() } } }),
  ],
  deno: [(_, end) => ({ "deno.json": { tasks: { go: end().replace("eval", "env") } } })],
  rake: [
    (at) => ({ Rakefile: `desc "Go"\ntask :go, [:note] do |_, args|\n  sh %Q<${at("#{args[:note]}")}>\nend\n` }),
    () => ({ Rakefile: 'desc "Go"\ntask :go, [:note] do |_, args|\n  sh "./show", args[:note]\nend\n' }),
    () => ({ Rakefile: 'desc "Go"\ntask :go, [:note] do |_, args|\n  sh "sh", "-c", "./show " + args[:note]\nend\n' }),
    () => ({
      Rakefile:
        'desc "Go"\ntask :go, [:note] do |_, args|\n  Rake::Task[:next].invoke(args[:note])\nend\ntask :next, [:text] do |_, args|\n  sh "./show #{args[:text]}"\nend\n',
    }),
  ],
};

function commandLineFor(record, value) {
  const own = record.arguments.find(({ key }) => key === "note");
  try {
    return buildCommandLine(
      record,
      scopeOf(record),
      own ? { note: own.nargs === "*" ? [value] : value } : { args: [value] },
    ).commandLine;
  } catch (error) {
    expect(error.message).toMatch(/plain word|would expand|is unknown|cannot/);
    return undefined;
  }
}

test.each(Object.keys(SHAPES))("%s", async (runner) => {
  const cases = fc.tuple(
    ...[SHAPES[runner], PLACES, ENDS].map((list) => fc.constantFrom(...list)),
    fc.array(values, { minLength: 3, maxLength: 3 }),
  );
  const faults = [];
  let arrived = 0;
  for (const [shape, at, end, given] of fc.sample(cases, { seed: SEED, numRuns: SHAPES[runner].length * 10 })) {
    const files = shape(at, end);
    const folder = folderWith({ ...files, show: SHOW });
    fs.chmodSync(join(folder, "show"), 0o755);
    const record = (await scanOf(folder)).records[`task:${runner}:go`];
    async function outcomeOf(value) {
      const line = commandLineFor(record, value);
      if (!line) return "refused";
      fs.writeFileSync(join(folder, "received"), "");
      await run(["sh", "-c", line], { cwd: folder, env: runnersEnv(folder) });
      if (fs.existsSync(join(folder, "ran"))) return "ran";
      return read(folder, "received").includes(value) ? "arrived" : "changed";
    }
    // Some shapes lose even a plain word, as a variable in single quotes does.
    const carriesWords = (await outcomeOf("plain")) === "arrived";
    for (const value of given) {
      const outcome = await outcomeOf(value);
      if (outcome === "arrived") arrived++;
      if (outcome === "ran" || (outcome === "changed" && carriesWords))
        faults.push(json([Object.values(files)[0], value, outcome]));
    }
  }
  expect(faults).toEqual([]);
  // Make has no safe way at all, and refusing everything must not pass for the others.
  if (runner !== "make") expect(arrived).toBeGreaterThan(2);
});
