import fs from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { licencesOf } from "../../scripts/licences.mjs";
import { ard, eventually, outputOf, run, start } from "../support/commands.js";
import { copyOf, folderWith, ROOT, read, readJson, write } from "../support/files.js";

// npm keeps the user's settings, for a mirror or a proxy. A compiler would fail if anything called for one.
const env = {
  npm_config_userconfig: process.env.npm_config_userconfig ?? join(process.env.REAL_HOME, ".npmrc"),
  npm_config_audit: "false",
  // The default of npm 12.
  npm_config_allow_git: "none",
  CC: "false",
  CXX: "false",
};
const inherited = Object.fromEntries(
  ["npm_config_prefix", "npm_config_global_prefix", "npm_config_local_prefix"].map((name) => [name, undefined]),
);
const npm = (cwd, ...args) => outputOf(["npm", ...args], { cwd, env: { ...env, ...inherited } });

async function expectMainJob(prefix) {
  const cwd = copyOf("shop");
  await outputOf([join(prefix, "bin/ard-catalogize")], { cwd });
  expect(await outputOf([join(prefix, "bin/ard"), "inspect", "backup", "dump"], { cwd })).toContain("--format");
  expect(await outputOf([join(prefix, "bin/ard"), "setup", "cursor"], { cwd })).toContain("starts as written");
}

/** A git repository of the working tree, so that no test rebuilds this checkout under the others. */
async function freshClone() {
  const clone = folderWith();
  const files = (
    await outputOf(["git", "-c", "safe.directory=*", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
      cwd: ROOT,
    })
  ).split("\0");
  for (const file of files.filter((each) => each && fs.existsSync(join(ROOT, each))))
    fs.cpSync(join(ROOT, file), join(clone, file));
  await outputOf(
    ["sh", "-c", "git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm t"],
    { cwd: clone },
  );
  return clone;
}

/** Uses each name and method of the first release. The last line fails to compile if the types decay to `any`. */
const CONSUMER = `
import { ArdError, catalogize, openCatalog } from "ard-toolkit";
import type {
  Argument, Catalog, CatalogizeResult, CommandLine, Entry, Inspection, InspectRecord, Kind, OpenCatalog, OpenOptions,
  ScanOptions, SearchHit, SearchReply, SearchRequest, Verdict,
} from "ard-toolkit";

const scan: ScanOptions = { workspace: ".", dirs: ["scripts"], exclude: [], cache: false };
const result: CatalogizeResult = await catalogize(scan);
const catalog: Catalog = result.catalog;
const entry: Entry = catalog.entries[0];
const record: InspectRecord = result.sidecar[entry.identifier];
const takes: Argument[] = record.arguments;
const kind: Kind = "script";
const options: OpenOptions = { catalog: result.output };
const open: OpenCatalog = await openCatalog(options);
const request: SearchRequest = { text: "back up" };
const reply: SearchReply = await open.search(request);
const hit: SearchHit = reply.results[0];
const inspection: Inspection = await open.inspect(hit.identifier, { command: ["dump"], schema: true });
const line: CommandLine = await open.commandLine(hit.identifier, { format: "zip" }, { command: ["dump"] });
const verdict: Verdict = await open.verify(hit.identifier);
const hint: string | undefined = new ArdError("message", "hint").hint;
open.close();
// @ts-expect-error
const total: string = reply.totalResults;
`;

describe("installed from a tarball, with the clone deleted", () => {
  let prefix, installed;
  beforeAll(async () => {
    const clone = await freshClone();
    prefix = folderWith({}, "50% off-");
    installed = join(prefix, "lib/node_modules/ard-toolkit");
    await npm(clone, "ci", "--ignore-scripts");
    await npm(clone, "pack");
    const tarball = `./ard-toolkit-${readJson(clone, "package.json").version}.tgz`;
    await npm(clone, "install", "--global", "--ignore-scripts", "--prefix", prefix, tarball);
    fs.rmSync(clone, { recursive: true });
  });

  test("it runs the main job", () => expectMainJob(prefix));

  test.each([
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ])("its types compile as %s with no skipLibCheck, DOM or other package", async (module, moduleResolution) => {
    const compilerOptions = { module, moduleResolution, strict: true, target: "es2022", lib: ["es2022"], types: [] };
    const cwd = write(join(prefix, "lib"), {
      "use.mts": CONSUMER,
      "tsconfig.json": { compilerOptions, files: ["use.mts"] },
    });
    const result = await run([join(ROOT, "node_modules/.bin/tsc"), "--noEmit"], { cwd });
    expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test("it holds the licence and notices of what it bundles", () => {
    const [, ...sections] = read(installed, "dist/THIRD-PARTY-LICENSES.txt").split(/^={80}\n/m);
    const texts = Object.fromEntries(sections.map((section) => [section.split(" ")[0], section]));
    const grammars = fs.readdirSync(join(installed, "dist")).flatMap((file) => file.match(/.*(?=\.wasm$)/) ?? []);
    expect(grammars).toContain("tree-sitter-python");
    const files = [
      ...[...grammars, "zod", "hono", "parse5"].map((name) => [name, "LICENSE"]),
      ["typescript", "LICENSE.txt"],
      ["typescript", "ThirdPartyNoticeText.txt"],
    ];
    for (const [name, file] of files) expect(texts[name]).toContain(read(ROOT, "node_modules", name, file).trim());
    // One publishes no text, and two come inside the MCP SDK's build.
    for (const name of ["boolbase", "content-type", "@cfworker/json-schema"]) expect(texts[name]).toMatch(/Copyright/);
    expect(sections.filter((section) => !/permission|redistribution/i.test(section))).toEqual([]);
    expect(read(installed, "LICENSE")).toBe(read(ROOT, "LICENSE"));
  });

  test("the registry's unit passes systemd's check, and its command serves with no PATH", async () => {
    const unit = await outputOf([process.execPath, join(installed, "deploy/print-unit.mjs")]);
    const file = join(folderWith({ "ard-registry.service": unit }), "ard-registry.service");
    expect(await run(["systemd-analyze", "verify", file])).toEqual({ status: 0, stdout: "", stderr: "" });
    const wordsOf = (key) => split(unit.match(new RegExp(`^${key}=(.*)`, "m"))[1].replaceAll("%%", "%"));
    expect(unit).toContain("ProtectHome=tmpfs");
    expect(wordsOf("BindReadOnlyPaths")).toEqual(expect.arrayContaining([installed, process.execPath]));

    const shop = copyOf("shop");
    await outputOf([join(prefix, "bin/ard-catalogize")], { cwd: shop });
    const forTheTest = { "0.0.0.0": "127.0.0.1", "/srv/ard/ai-catalog.json": join(shop, "ai-catalog.json") };
    const command = wordsOf("ExecStart").map((word) => forTheTest[word] ?? word);
    const server = start([...command, "--port", "0"], { cwd: "/", env: { PATH: "", ARD_REGISTRY_TOKEN: "token" } });
    onTestFinished(() => server.child.kill("SIGKILL"));
    await eventually(() => server.output.stdout + server.output.stderr).toMatch(/Serving \d+ .*token required/);
  });
});

test("a bundled package with no licence text stops the build", () => {
  const folder = folderWith({
    "node_modules/bare/package.json": { name: "bare", version: "1.0.0", license: "MIT" },
    "node_modules/bare/NOTICE": "Only a notice",
    "node_modules/outer/package.json": { name: "outer", version: "1.0.0" },
    "node_modules/outer/LICENSE": "Outer's terms",
    "node_modules/outer/NOTICE.md": "Outer's notice",
    "node_modules/outer/all.js.map": { sources: ["../node_modules/.pnpm/@a+b@2.0.0/node_modules/@a/b/index.js"] },
  });
  const licencesFor = (file) => licencesOf([join(folder, "node_modules", file)]);
  expect(licencesFor("outer/index.js")).toContain("outer 1.0.0\n\nOuter's terms\n\nOuter's notice");
  expect(() => licencesFor("bare/index.js")).toThrow("bare 1.0.0 is bundled, but has no licence text");
  expect(() => licencesFor("outer/all.js")).toThrow("@a/b 2.0.0 is bundled, but has no licence text");
});

test("the workflow's step installs the commit that its URL names", async () => {
  const [clone, prefix] = [await freshClone(), folderWith()];
  const commit = (await outputOf(["git", "rev-parse", "--short", "HEAD"], { cwd: clone })).trim();
  const breakIt = "git rm -q package.json && git -c user.name=t -c user.email=t@example.com commit -qm later";
  await outputOf(["sh", "-c", breakIt], { cwd: clone });

  const workflow = parse((await ard(folderWith(), ["schedule", "--print", "github"])).stdout);
  const step = workflow.jobs.reindex.steps.find(({ name }) => name === "Install ard-toolkit");
  const runner = { TOOLKIT: `git+file://${clone}#${commit}`, RUNNER_TEMP: folderWith(), npm_config_prefix: prefix };
  await outputOf(["bash", "-e", "-c", step.run], { env: { ...env, ...inherited, ...runner } });
  await expectMainJob(prefix);
});

test("installed from a git URL where npm is told to allow that, it runs the main job", async () => {
  const [clone, prefix] = [await freshClone(), folderWith()];
  await npm(prefix, "install", "-g", "--allow-git=all", "--install-links", "--prefix", prefix, `git+file://${clone}`);
  await expectMainJob(prefix);
});
