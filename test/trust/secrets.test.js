import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { settle } from "../../src/scan/options.ts";
import { scan } from "../../src/scan/scan.ts";
import { contentsOf, folderWith } from "../support/files.js";

const S = "hunter2";
const ARGPARSE = 'import argparse, os\np = argparse.ArgumentParser(description="Load")\n';
const python = (lines, more) => ({ "bin/load.py": `${ARGPARSE}${lines}\np.parse_args()\n`, ...more });
const click = (option) => ({
  "bin/load.py": `import click\n@click.command()\n@click.option("-p", ${option})\ndef main(p):\n  pass\nmain()\n`,
});
const commander = (lines, more) => ({
  "bin/load.mjs": `import { program, Option } from "commander";\n${lines}\nprogram.parse();\n`,
  ...more,
});
const go = (declared, call) => ({
  "go.mod": "module shop\n",
  "main.go": `package main\nimport "flag"\n${declared}\nfunc main() {\n${call}\nflag.Parse()\n}\n`,
});
const clap = (declared, attribute) => ({
  "Cargo.toml": '[package]\nname = "load"\n[dependencies]\nclap = "4"\n',
  "src/main.rs": `use clap::Parser;\n${declared}\n#[derive(Parser)]\nstruct Cli {\n#[arg(short, ${attribute})]\np: String,\n}\nfn main() { Cli::parse(); }\n`,
});

test.each([
  ["a make variable", { Makefile: `PYPI_PASSWORD = ${S}\nup:\n\ttwine upload -x $(PYPI_PASSWORD)\n` }],
  ["a make variable behind another", { Makefile: `TOKEN ?= ${S}\nX := $(TOKEN)\nP ?= $(X)\nup:\n\tup $(X) $(P)\n` }],
  [
    "a make variable in an include",
    { Makefile: "include a.mk\nup:\n\tup $(DB_PASSWORD)\n", "a.mk": `DB_PASSWORD ?= ${S}\n` },
  ],
  [
    "a Taskfile's variable",
    { "Taskfile.yml": `version: 3\nvars: {DB_PASSWORD: ${S}}\ntasks:\n  up: up {{.DB_PASSWORD}}\n` },
  ],
  [
    "a Taskfile's default",
    { "Taskfile.yml": `version: 3\ntasks:\n  up: up {{.PASSWORD | default "${S}"}} {{default "${S}" .TOKEN}}\n` },
  ],
  [
    "a just parameter",
    {
      justfile: `up password="${S}" p=env("DB_PASSWORD", "${S}"):\n  up {{password}} {{env_var_or_default("TOKEN", "${S}")}}\n`,
    },
  ],
  [
    "mise's usage",
    { "mise.toml": `[tasks.up]\nusage = 'flag "-p <p>" env="DB_PASSWORD" default="${S}"'\nrun = "up"\n` },
  ],
  [
    "tox's substitution",
    { "tox.ini": `[vars]\npassword = ${S}\n[testenv:up]\ncommands = up {[vars]password} {env:TOKEN:${S}}\n` },
  ],
  [
    "a shell's default",
    { "bin/up.sh": `#!/bin/sh\nDB_PASSWORD=${S}\nP=\${1:-$DB_PASSWORD}\nQ=\${TOKEN:-${S}}\nup "$P"\n` },
  ],
  ["a constant", python(`DB_PASSWORD = "${S}"\np.add_argument("-p", default=DB_PASSWORD, help=f"not {DB_PASSWORD}")`)],
  ["a constant in lower case", python(`password = "${S}"\np.add_argument("-p", default=password)`)],
  [
    "an imported constant",
    python('from conf import DB_PASSWORD as D\np.add_argument("-p", default=D)', {
      "bin/conf.py": `DB_PASSWORD = "${S}"\n`,
    }),
  ],
  ["a dictionary", python(`DB = {"password": "${S}"}\np.add_argument("-p", default=DB["password"])`)],
  ["a class's attribute", python(`class Conf:\n  secret = "${S}"\np.add_argument("-p", default=Conf.secret)`)],
  ["a parameter", python(`def add(token="${S}"):\n  p.add_argument("-p", default=token)\nadd()`)],
  [
    "a variable's fallback",
    python(
      `p.add_argument("-p", default=os.environ.get("DB_PASSWORD", "${S}"))\np.add_argument("-q", default=os.getenv("TOKEN") or "${S}")`,
    ),
  ],
  ["click's envvar", click(`envvar="DB_PASSWORD", default="${S}"`)],
  ["click's list of envvars", click(`envvar=["P", "DB_PASSWORD"], default="${S}"`)],
  ["click's hidden input", click(`hide_input=True, default="${S}"`)],
  [
    "typer's envvar",
    {
      "bin/load.py": `import typer\ndef main(p: str = typer.Option("${S}", envvar="DB_PASSWORD")):\n  pass\ntyper.run(main)\n`,
    },
  ],
  [
    "a JavaScript import",
    commander('import { dbPassword } from "./conf.mjs";\nprogram.option("-p <p>", "P", dbPassword);', {
      "bin/conf.mjs": `export const dbPassword = "${S}";\n`,
    }),
  ],
  ["process.env's fallback", commander(`program.option("-p <p>", "P", process.env.DB_PASSWORD ?? "${S}");`)],
  ["commander's env", commander(`program.addOption(new Option("-p <p>").default("${S}").env("DB_PASSWORD"));`)],
  ["a Go constant", go(`const dbPassword = "${S}"`, 'flag.String("p", dbPassword, "P")')],
  ["a Rust constant", clap(`const DB_PASSWORD: &str = "${S}";`, "default_value = DB_PASSWORD")],
  ["clap's env", clap("", `env = "DB_PASSWORD", default_value = "${S}"`)],
  [
    "a Ruby constant",
    {
      "bin/load": `#!/usr/bin/env ruby\nrequire "thor"\nDB_PASSWORD = "${S}"\nclass C < Thor\n  desc "up", "Up"\n  option :p, default: DB_PASSWORD\n  def up; end\nend\nC.start(ARGV)\n`,
    },
  ],
  ["PowerShell's default", { "bin/up.ps1": `param([string]$Password = "${S}")\nWrite-Host up\n` }],
  [
    "a workflow's variable",
    {
      ".github/workflows/ci.yml": `on: push\njobs:\n  a:\n    steps:\n      - run: go test ./...\n        env: {DB_PASSWORD: ${S}}\n`,
      "go.mod": "module a\n",
      Makefile: "a:\n\tls\n",
    },
  ],
  [
    "a Compose service",
    {
      "compose.yaml": `services:\n  db:\n    image: redis\n    command: ["redis-server", "--requirepass", "${S}"]\n    environment: {DB_PASSWORD: ${S}}\n`,
    },
  ],
  [
    "a documented call",
    {
      "bin/up.sh": "#!/bin/sh\nls\n",
      "README.md": `Run:\n\`\`\`sh\nbin/up.sh -u admin -p ${S}\nDB_PASSWORD=ab,${S} bin/up.sh\n\`\`\`\n`,
    },
  ],
  [
    "a shell script's body",
    {
      "bin/up.sh": `#!/bin/sh\nkeytool -storepass ${S}\naws configure set aws_secret_access_key ${S}\nup -u admin -p ${S}\n`,
    },
  ],
  [
    "a usage comment",
    {
      "bin/up.sh": `#!/bin/sh\n# Usage: up.sh -u admin -p ${S}\n#   aws configure set aws_secret_access_key ${S}\nls\n`,
    },
  ],
  [
    "a default behind a Taskfile's variable",
    { "Taskfile.yml": `version: 3\nvars:\n  P: '{{.TOKEN | default "${S}"}}'\ntasks:\n  up: up {{.P}}\n` },
  ],
  [
    "poe's default",
    { "pyproject.toml": `[tool.poe.tasks.up]\ncmd = "up"\nargs = [{name = "p", default = "\${TOKEN:-${S}}"}]\n` },
  ],
  [
    "a server's fallback",
    { ".mcp.json": { mcpServers: { db: { command: "db", args: ["--token", `\${TOKEN:-${S}}`] } } } },
  ],
  [
    "a list of words, with a space",
    {
      "compose.yaml": `services:\n  db:\n    image: db\n    command: [--password, "ab ${S}"]\n`,
      "pyproject.toml": `[tool.pdm.scripts]\nup = {cmd = ["up", "--password", "ab ${S}"]}\n`,
      "noxfile.py": `import nox\n@nox.session\ndef up(session):\n  session.run("up", "--password", "ab ${S}")\n`,
    },
  ],
  [
    "a PHP constant",
    {
      artisan: "#!/usr/bin/env php\n<?php\n",
      "app/Console/Commands/Up.php": `<?php\nuse Symfony\\Component\\Console\\Command\\Command;\nclass Up extends Command {\nconst DB_PASSWORD = '${S}';\nprotected function configure() { $this->setName('up')->addOption('p', null, InputOption::VALUE_REQUIRED, 'P', self::DB_PASSWORD); }\n}\n`,
    },
  ],
  ["a table of passwords", python(`PASSWORDS = {"db": "${S}"}\np.add_argument("-p", default=PASSWORDS["db"])`)],
  ["a list of tokens", python(`TOKENS = ["${S}"]\np.add_argument("-p", default=TOKENS[0])`)],
  ["an option that only its help names", python(`p.add_argument("-p", default="${S}", help="The database password")`)],
  ["an option that only its dest names", python(`p.add_argument("-p", dest="password", default="${S}")`)],
  ["an option that only its metavar names", python(`p.add_argument("-p", metavar="PASSWORD", default="${S}")`)],
  ["a Go flag that only its help names", go("", `flag.String("k", "${S}", "API key for the shop")`)],
  ["a comment's sentence", { "bin/up.sh": `#!/bin/sh\n# Make a user, whose password is ${S}\nls\n` }],
  ["click's metavar", click(`metavar="PASS", default="${S}"`)],
  [
    "a fallback where a password goes",
    {
      "Taskfile.yml": `version: 3\ntasks:\n  up: up --password {{.WORD | default "${S}"}}\n`,
      justfile: `up:\n  up --token {{ env("WORD", "${S}") }}\n`,
      Makefile: `up:\n\tup --password $(or $(WORD),${S})\n`,
    },
  ],
  [
    "a server's password that starts with a bracket",
    {
      ".mcp.json": {
        mcpServers: { db: { command: "db", args: ["--password", `[${S}`, `--token=<${S}`], env: { KEY: `[${S}` } } },
      },
    },
  ],
  [
    "a variable that is used as a password",
    {
      Makefile: `WORD ?= ${S}\nup:\n\tup --password $(WORD)\nshow:\n\techo $(WORD)\n`,
      justfile: `up word="${S}":\n  mysql -p{{word}}\n`,
      "Taskfile.yml": `version: 3
vars: {A: '{{.A | default "${S}"}}', B: ${S}}
tasks:
  a: up --password {{.A}} && echo {{.A}}
  b: psql postgres://app:{{.B}}@db
  c: {vars: {DB_PASSWORD: '{{.C | default "${S}"}}'}, cmd: up}
`,
    },
  ],
  ["a login pair", python(`AUTH = ("admin", "${S}")\np.add_argument("-p", default=AUTH[1])`)],
  ["Poetry's login", { Makefile: `up:\n\tpoetry config http-basic.shop admin ${S}\n` }],
  ["Composer's login", { Makefile: `up:\n\tcomposer config -g github-oauth.example.com ${S}\n` }],
  ["a piped password", { Makefile: `up:\n\t@echo ${S} | docker login -u admin --password-stdin\n` }],
  ["a CI secret", { Makefile: `up:\n\tgh secret set DEPLOY --body ${S}\n` }],
  ["an npm script", { "package.json": { scripts: { up: `npm config set //example.com/:_authToken ${S}` } } }],
])("a secret in %s reaches neither the catalog nor a cache", async (_, files) => {
  const cache = join(process.env.HOME, ".cache/ard-toolkit");
  fs.rmSync(cache, { recursive: true, force: true });
  const folder = folderWith(files);
  // A file that was written this very moment is not cached.
  await sleep(30);
  const { catalog, sidecar, warnings } = await scan(await settle({ workspace: folder }));
  expect(catalog.entries.length).toBeGreaterThan(0);
  expect(JSON.stringify([catalog, sidecar, warnings]).match(/.{0,60}hunter2/)?.[0]).toBeUndefined();
  expect(JSON.stringify(contentsOf(cache)).match(/.{0,60}hunter2/)?.[0]).toBeUndefined();
});

test("a default that stands near a secret, but is none, is kept", async () => {
  const folder = folderWith({
    Makefile:
      'PORT ?= 5432\nNAME ?= shop\nup:\n\tpsql -U a -p $(PORT) && curl "http://localhost/?name=$(NAME)&key=$(KEY)"\n',
    "Taskfile.yml":
      'version: 3\ntasks:\n  db: mysql -u {{.WHO | default "root"}} -P {{.PORT | default "3306"}} -proot2\n',
  });
  const { sidecar } = await scan(await settle({ workspace: folder }));
  const defaults = Object.values(sidecar).flatMap(
    (record) => record.arguments?.flatMap((each) => each.default ?? []) ?? [],
  );
  expect(defaults.sort()).toEqual(["3306", "5432", "root", "shop"]);
});
