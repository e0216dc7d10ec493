import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard, ardJson, isDefault, scanned, tailOf } from "../support/commands.js";
import { copyOf, folderWith, ROOT, read, readJson, write } from "../support/files.js";
import { expectValidCatalog, hasSchemas } from "../support/schemas.js";

test("lists each kind of source in the sample repository, with the command that starts it", async () => {
  const { records, stdout, stderr } = await scanned(copyOf("shop"));
  expect(Object.fromEntries(Object.entries(records).map(([name, { invoke }]) => [name, invoke]))).toEqual({
    "cli:packages:inventory:stock": "stock",
    "mcp:tickets": "npx -y @example/tickets-mcp",
    "script:scripts:backup": "python3 scripts/backup.py",
    "script:scripts:deploy.sh": "bash scripts/deploy.sh",
    "script:scripts:fx.sh": "sh scripts/fx.sh",
    "script:scripts:resize-images.mjs": "node scripts/resize-images.mjs",
    "script:scripts:sales_report": "uv run scripts/sales_report.py",
    "script:tools:rotate-logs": "perl tools/rotate-logs",
    "skill:.claude:skills:release-notes": "cat .claude/skills/release-notes/SKILL.md",
    "task:just:seed": "just seed",
    "task:make:migrate": "make migrate",
    "task:npm:lint": "pnpm run lint",
    "task:npm:thumbnails": "pnpm run thumbnails",
    "task:task:translate": "task translate",
  });
  expect(stdout).toMatch(/^Cataloged 15 entries from 1 directories: 6 scripts, 6 tasks/);
  expect(stdout).toContain("not meant to be run");
  expect(stderr).toBe("");
});

test.skipIf(!hasSchemas)("the catalog is valid under both schemas, whatever the files are called", async () => {
  const folder = copyOf("shop", { "scripts/备份 [old] 100%.sh": "# Back it up\n" });
  expectValidCatalog((await scanned(folder)).catalog);
  expectValidCatalog((await scanned(folder, "--host", "example.com", "--base-url", "https://example.com/x")).catalog);
});

test("with --base-url neither file holds an absolute path", async () => {
  const { folder, entries } = await scanned(copyOf("shop"), "--base-url", "https://example.com/shop");
  expect(entries["script:scripts:backup"].url).toBe("https://example.com/shop/scripts/backup.py");
  expect(read(folder, "ai-catalog.json") + read(folder, "ai-catalog.inspect.json")).not.toContain(folder);
});

test("--exclude and --no-ignore choose the files", async () => {
  const files = {
    ".gitignore": "local.sh\n",
    "bin/local.sh": "ls\n",
    "bin/old/a.sh": "#!/bin/sh\nls\n",
    "bin/b.sh": "ls\n",
  };
  expect(Object.keys((await scanned(files, "--exclude", "old")).entries)).toEqual(["script:bin:b.sh"]);
  expect(Object.keys((await scanned(files, "--no-ignore")).entries)).toHaveLength(3);
});

test.each([
  [["--dir", "scrpts"], 1, "--dir scrpts is not a folder"],
  [["--host", "https://example.com"], 2, "is not a domain name"],
  [["--output", "scripts"], 1, "it is a folder"],
])("%j is an error that leaves the old catalog alone", async (flags, status, message) => {
  const { folder } = await scanned(copyOf("shop"));
  const before = read(folder, "ai-catalog.json");
  expect(await ard(folder, ["catalogize", ...flags])).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
  expect(read(folder, "ai-catalog.json")).toBe(before);
});

test("a bad file costs only itself", async () => {
  const { entries, stderr } = await scanned({
    "package.json": "{ nope",
    "Taskfile.yml": "tasks: [\n",
    "bin/ok.sh": "ls\n",
  });
  expect(Object.keys(entries)).toEqual(["script:bin:ok.sh"]);
  expect(stderr).toMatch(/package.json: skipped: not valid JSON/);
  expect(stderr).toMatch(/Taskfile.yml: skipped: not valid YAML/);
});

test("a package's command and its source file are one entry, which answers to both identifiers", async () => {
  const { folder, entries } = await scanned({
    "apps/mail/package.json": { name: "@shop/mailer", bin: "cli.js" },
    "apps/mail/cli.js": "#!/usr/bin/env node\n// Send the newsletter.\nconsole.log(1);\n",
  });
  expect(Object.keys(entries)).toEqual(["cli:apps:mail:mailer"]);
  const reply = await ardJson(folder, ["inspect", "urn:air:localhost:script:apps:mail:cli.js"]);
  expect(reply.description).toBe("Send the newsletter.");
});

test("a TypeScript script is started with the runner that its project has", async () => {
  const { records } = await scanned({
    "package.json": { devDependencies: { tsx: "4" } },
    "scripts/seed.ts": "console.log(1);\n",
  });
  expect(records["script:scripts:seed.ts"].invoke).toMatch(/\btsx scripts\/seed.ts$/);
});

test("a skill's frontmatter is read as YAML", async () => {
  const skill = '---\nname: pdf\ndescription: "Fill \\"forms\\" in\\u00e9"\n---\nBody\n';
  expect((await scanned({ ".agents/skills/pdf/SKILL.md": skill })).catalog.entries[0].description).toBe(
    'Fill "forms" iné',
  );
});

test("a secret in a script's default, comment or message stays in its file", async () => {
  const { folder } = await scanned({
    "scripts/a.py": `import argparse\n# the password is CANARYone\np = argparse.ArgumentParser()\np.add_argument("--api-key", default="CANARYtwo")\np.add_argument("--db", default="postgres://me:CANARYthree@db/x")\np.parse_args()\n`,
    "scripts/b.sh": `TOKEN=\${TOKEN:-CANARYfour}\nsshpass canaryfive ssh host\nmysql -pCANARYsix\n`,
  });
  expect(read(folder, "ai-catalog.json") + read(folder, "ai-catalog.inspect.json")).not.toMatch(/canary/i);
});

const CASES = join(ROOT, "fixtures/cases");

test.each(fs.readdirSync(CASES))("case %s", async (file) => {
  const {
    files,
    symlinks = {},
    args = ["--dir", "."],
    count,
    entries = [],
    search = [],
    inspect = [],
    executable = [],
    warns = [],
  } = readJson(CASES, file);
  const folder = folderWith(files);
  for (const path of executable) fs.chmodSync(join(folder, path), 0o755);
  for (const [link, target] of Object.entries(symlinks)) {
    write(folder, { [link]: "" });
    fs.rmSync(join(folder, link));
    fs.symlinkSync(target, join(folder, link));
  }
  const { catalog, stdout, stderr, records } = await scanned(folder, ...args);
  expect(JSON.stringify([catalog, records, stdout, stderr])).not.toMatch(/QZXCANARYQ/i);
  if (count !== undefined) expect(catalog.entries.filter((entry) => !isDefault(entry))).toHaveLength(count);
  for (const text of [warns].flat()) expect(stderr).toContain(text);
  for (const { kind, displayName, descriptionIncludes } of entries) {
    const alike = catalog.entries.filter(
      (entry) => (!kind || tailOf(entry).startsWith(kind)) && entry.displayName === (displayName ?? entry.displayName),
    );
    expect(alike).not.toEqual([]);
    for (const text of [descriptionIncludes ?? []].flat())
      expect(alike.map((entry) => entry.description).join()).toContain(text);
  }
  for (const { query, first } of search) {
    const [best] = (await ardJson(folder, ["search", query])).results;
    expect(best.displayName).toBe(first);
  }
  for (const { name, command = [], values, includes } of inspect) {
    const { commandLine } = await ardJson(folder, ["inspect", name, ...command, "--values", JSON.stringify(values)]);
    for (const text of includes) expect(commandLine).toContain(text);
  }
});

test("modules that only look like programs stay out", async () => {
  const { entries } = await scanned({
    "src/tools/search.ts": "export const search = () => [];\n",
    "src/commands/list.ts":
      'import type { Command } from "commander";\nexport const add = (c: Command) => c.option("--all", "Everything");\n',
    "src/tools/migrate.py": "print('migrating')\n",
  });
  expect(Object.keys(entries)).toEqual(["script:src:tools:migrate"]);
});
