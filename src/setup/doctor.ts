import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { join as joinWords } from "shlex";
import type { Entry } from "../catalog/entry.ts";
import { parseJson, parseRecord } from "../catalog/parse.ts";
import { readSidecar } from "../catalog/read.ts";
import { type Part, readPart } from "../finder/build-snapshot.ts";
import { locate, type Whereabouts } from "../finder/locate.ts";
import { firstNameIn } from "../finder/names.ts";
import { snapshotOf } from "../finder/open.ts";
import { reconcile } from "../finder/reconcile.ts";
import { type Checkout, isCalledAlike } from "../finder/reread.ts";
import { summaryByKind } from "../finder/summary.ts";
import { baseOf } from "../net/discover.ts";
import { checkAddress, fetchWithin } from "../net/fetch.ts";
import { tokenFor } from "../net/registry-token.ts";
import { toFlags } from "../scan/freshness/earlier-scan.ts";
import { type Row, runCheck } from "../util/checks.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";
import { asArray, asObject } from "../util/json.ts";
import { gitRootOf, realPath } from "../util/paths.ts";
import { count } from "../util/text.ts";
import { checkMounts } from "./doctor-mounts.ts";
import { commandFor, findOnPath } from "./installation.ts";
import { trySearch, tryServer } from "./trial.ts";

export interface DoctorOptions extends Whereabouts {
  url?: string;
  transport?: "mcp" | "http";
  /** For the self-test, in seconds. */
  timeout: number;
}

const COMMANDS = ["ard", "ard-catalogize", "ard-mcp", "ard-registry", "ard-verify", "ard-doctor", "ard-recommend"];
const packageRoot = () => resolve(commandFor("ard")[1] ?? "", "../..");

export const serverCommand = ({ catalog, workspace }: Whereabouts) => [
  ...commandFor("ard-mcp"),
  ...(catalog ? ["--catalog", catalog] : ["--workspace", resolve(workspace ?? ".")]),
];

/** A scan loads only the parsers that its files need, so every bundle and grammar is compared with what was built. */
function checkShippedFiles(): void {
  const dist = join(packageRoot(), "dist");
  const checksums = asObject(parseJson(fs.readFileSync(join(dist, "checksums.json"), "utf8")));
  const damaged = Object.keys(checksums).filter(
    (name) => !statOf(join(dist, name)) || sha256(fs.readFileSync(join(dist, name))) !== checksums[name],
  );
  if (damaged.length) throw new ArdError(`missing or damaged in ${dist}: ${damaged.slice(0, 5).join(", ")}`);
}

/** Also scans two scripts, which shows that the scanner starts and that this Node can run its parsers. */
async function selfTest(seconds: number): Promise<string> {
  checkShippedFiles();
  const folder = fs.mkdtempSync(join(tmpdir(), "ard-doctor-"));
  try {
    fs.writeFileSync(
      join(folder, "a.py"),
      "import argparse\nif True:\n  argparse.ArgumentParser().add_argument('-a')\n",
    );
    fs.writeFileSync(join(folder, "b.sh"), "while getopts b flag; do :; done\n");
    const [node = "", ...args] = [...commandFor("ard-catalogize"), "--dir", ".", "--no-cache"];
    await promisify(execFile)(node, args, { cwd: folder, timeout: seconds * 1000 });
    const read = Object.values(readSidecar(join(folder, "ai-catalog.json")) ?? {}).flatMap((record) =>
      asArray(asObject(record).arguments),
    );
    if (read.length !== 2) throw new ArdError("the scanner did not read two sample scripts");
    return "its files are intact, and the scanner reads Python and shell";
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

async function checkInstall(seconds: number): Promise<Row[]> {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const missing = COMMANDS.filter((name) => !findOnPath(name));
  return [
    major * 100 + minor >= 2010
      ? { check: "node", status: "ok", detail: process.version }
      : { check: "node", status: "FAIL", detail: `${process.version} is older than 20.10`, next: "nvm install --lts" },
    missing.length
      ? {
          check: "commands",
          status: "WARN",
          detail: `not on the PATH: ${missing.join(", ")}`,
          next: joinWords(["npm", "install", "-g", packageRoot()]),
        }
      : { check: "commands", status: "ok", detail: "all on the PATH" },
    await runCheck("self-test", `${joinWords(["cd", packageRoot()])} && npm ci`, () => selfTest(seconds)),
  ];
}

/** Where the flags of the last scan are not known, a file counts as new only if it is younger than the catalog. */
async function checkFreshness(catalog: string, { options, isScopeKnown }: Checkout): Promise<string> {
  const listed = readPart(catalog);
  const { part: now } = await reconcile(listed, { foundIn: options.workspace });
  const known = new Set(listed.entries.map(({ identifier }) => identifier));
  const gone = new Set(now.gone?.map(({ identifier }) => identifier));
  const recordIn = ({ sidecar }: Part, identifier: string) => parseRecord(sidecar?.[identifier]);
  const isOutdated = ({ identifier }: Entry) =>
    gone.has(identifier) ||
    (now.notes?.[identifier] && !isCalledAlike(recordIn(listed, identifier), recordIn(now, identifier)));
  const writtenAt = statOf(catalog)?.mtimeMs ?? 0;
  const isNew = ({ identifier, metadata }: Entry) =>
    !known.has(identifier) &&
    (isScopeKnown || (statOf(join(options.workspace, String(metadata?.path)))?.ctimeMs ?? 0) > writtenAt);
  const stale = [...listed.entries.filter(isOutdated), ...now.entries.filter(isNew)].map(
    ({ metadata }) => metadata?.path,
  );
  const paths = [...new Set(stale)];
  if (paths.length)
    throw new ArdError(
      `${count(paths.length, "file has", "files have")} changed since the scan: ${paths.slice(0, 5).join(", ")}`,
    );
  return "no source has changed since the scan";
}

async function checkRegistry(address: string): Promise<Row> {
  const base = baseOf(checkAddress(address, "--url"));
  const ask = async (path: string, json?: unknown) => {
    const { status, text } = await fetchWithin(new URL(path, base), { json, token: tokenFor(base) });
    if (status === 401)
      throw new ArdError(
        "the registry wants a token, or another one",
        `export ARD_REGISTRY_URL=${base.origin} ARD_REGISTRY_TOKEN=<the registry's token>`,
      );
    if (status !== 200) throw new ArdError(`${path.split("?")[0]} answers ${status}`);
    return asObject(parseJson(text));
  };
  return runCheck("search over HTTP", `ard-registry --port ${base.port || 8390}`, async () => {
    const { catalogError } = await ask("health");
    if (catalogError) throw new ArdError(`the registry cannot read its catalog: ${catalogError}`, "ard-catalogize");
    const [first] = asArray((await ask("agents?pageSize=1")).items).map(asObject);
    const search = (text: string) => ask("search", { query: { text }, federation: "none" });
    const inspect = (identifier: string) => ask(`inspect?${new URLSearchParams({ identifier })}`);
    return trySearch({ search, inspect }, first && String(first.displayName));
  });
}

export async function examine(options: DoctorOptions): Promise<Row[]> {
  const url = options.url ?? (process.env.ARD_REGISTRY_URL || undefined);
  const isOverHttp = (options.transport ?? (url ? "http" : "mcp")) === "http";
  const where = await locate(options);
  const { catalog } = where;
  const rows = await checkInstall(options.timeout);
  const snapshot = await snapshotOf(where).catch((error: Error) => error);
  const found = snapshot instanceof Error ? undefined : snapshot;
  const checkout = found?.groups[0]?.checkout;
  const beside = catalog ? (gitRootOf(dirname(catalog)) ?? dirname(catalog)) : resolve(where.workspace ?? ".");
  const workspace = checkout?.options.workspace ?? realPath(beside);
  const rescan = joinWords([
    "ard-catalogize",
    "--workspace",
    workspace,
    ...(catalog ? ["--output", catalog, ...toFlags(checkout?.options ?? {})] : []),
  ]);

  if (isOverHttp && catalog && !options.catalog && !statOf(catalog))
    rows.push({ check: "catalog", status: "SKIP", detail: "none here; the registry has its own" });
  else
    rows.push(
      await runCheck("catalog", rescan, () => {
        if (!found) throw new ArdError((snapshot as Error).message);
        if (!found.identifiers.length) throw new ArdError("it has no entries", `${rescan} --dir <a folder of scripts>`);
        if (catalog && !readSidecar(catalog)) throw new ArdError("it has no inspect sidecar");
        return `${summaryByKind(found.groups)} in ${catalog ?? workspace}`;
      }),
    );
  if (!catalog) rows.push({ check: "freshness", status: "ok", detail: "the server scans the repository by itself" });
  else if (checkout) rows.push(await runCheck("freshness", rescan, () => checkFreshness(catalog, checkout), "WARN"));
  else if (found) rows.push({ check: "freshness", status: "SKIP", detail: "its checkout is not on this machine" });

  rows.push(...(await checkMounts(workspace)));
  if (isOverHttp) rows.push(await checkRegistry(url ?? "http://127.0.0.1:8390"));
  else if (found)
    rows.push(
      await runCheck("search over MCP", rescan, () =>
        tryServer({ command: serverCommand(where), env: {} }, workspace, firstNameIn(found)),
      ),
    );
  else rows.push({ check: "search over MCP", status: "SKIP", detail: "there is no catalog to search" });
  return rows;
}
