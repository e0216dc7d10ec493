// Measure time and memory of the built commands on generated inputs. Usage: npm run bench [-- scan growth mcp registry site]
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { Agent, request } from "node:http";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { catalogText, OUTSIZED, put, words, writeOtherFiles, writePages, writeScripts } from "./inputs.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = fs.mkdtempSync(join(tmpdir(), "ard-bench-"));
const home = join(root, "home");
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const report = (name, figures) => console.log(`${name.padEnd(46)}${figures}`);

/** `done` gives the command's time and peak memory, as text. */
function start(...args) {
  const began = performance.now();
  const child = spawn(process.execPath, ["--require", here("peak-memory.cjs"), here("../../bin/ard"), ...args], {
    cwd: root,
    env: { HOME: home },
  });
  const done = Promise.all([readAll(child.stderr), once(child, "exit")]).then(([log, [status]]) => {
    if (status !== 0) throw new Error(`ard ${args.join(" ")} failed: ${log.slice(-2000)}`);
    const memory = `${Math.round(log.match(/peak KiB: (\d+)/)[1] / 1024)} MiB`;
    return { memory, both: `${((performance.now() - began) / 1000).toFixed(2)} s, ${memory}` };
  });
  return { child, began, done, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

async function scan() {
  const run = async (folder) => (await start("catalogize", "--workspace", folder, "--quiet").done).both;
  const rescan = (folder) => {
    put(join(folder, "scripts/added.sh"), '#!/bin/sh\n# Water the ferns.\necho "$1"\n');
    return run(folder);
  };
  for (const count of [1000, 10_000]) {
    const folder = writeScripts(join(root, `scripts-${count}`), count);
    report(`first scan, ${count} scripts`, await run(folder));
    report(`rescan, ${count} scripts`, await rescan(folder));
  }
  const folder = writeOtherFiles(writeScripts(join(root, "large"), 100), 100_000);
  report("first scan, 100000 other files", await run(folder));
  report("rescan, 100000 other files", await rescan(folder));
}

/** Twice the input should take at most twice the time. */
async function growth() {
  for (const [what, filesOf] of Object.entries(OUTSIZED)) {
    const most = /^(spaces|blank)/.test(what) ? 100_000 : what.startsWith("npm") ? 20_000 : 10_000;
    for (const count of [most / 2, most]) {
      const folder = join(root, `${what} ${count}`);
      for (const [path, text] of Object.entries(filesOf(count))) put(join(folder, path), text);
      report(`first scan, ${count} ${what}`, (await start("catalogize", "--workspace", folder, "--quiet").done).both);
    }
  }
}

async function searchOverStdio(catalog) {
  const { child, began, done, lines } = start("mcp", "--catalog", catalog);
  async function ask(method, params) {
    const sent = performance.now();
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    const { result } = JSON.parse((await lines.next()).value);
    if (!result || result.isError) throw new Error(`${method} failed`);
    return performance.now() - sent;
  }
  const search = () => ask("tools/call", { name: "ard_search", arguments: { text: words(5) } });
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  await search();
  const first = (performance.now() - began) / 1000;
  const times = [];
  while (times.length < 300) times.push(await search());
  child.stdin.end();
  return `first answer ${first.toFixed(2)} s, search ${percentile(times, 0.5).toFixed(1)} ms (p99 ${percentile(times, 0.99).toFixed(1)}), ${(await done).memory}`;
}

async function mcp() {
  for (const count of [1000, 10_000, 100_000]) {
    const catalog = join(root, `catalog-${count}.json`);
    put(catalog, catalogText(count));
    await sleep(50);
    for (const state of ["cold", "cached"])
      report(`ard-mcp, ${count} entries, ${state}`, await searchOverStdio(catalog));
  }
}

async function load(url, seconds) {
  const agent = new Agent({ keepAlive: true });
  const [times, end] = [[], performance.now() + seconds * 1000];
  let errors = 0;
  async function connection() {
    while (performance.now() < end) {
      const sent = performance.now();
      try {
        const [response] = await once(
          request(`${url}/search`, { method: "POST", agent }).end(JSON.stringify({ query: { text: words(5) } })),
          "response",
        );
        await once(response.resume(), "end");
        if (response.statusCode !== 200) errors++;
      } catch {
        errors++;
      }
      times.push(performance.now() - sent);
    }
  }
  await Promise.all(Array.from({ length: 32 }, connection));
  agent.destroy();
  return `${Math.round(times.length / seconds)} searches/s, p99 ${percentile(times, 0.99).toFixed(0)} ms, ${errors} errors`;
}

async function registry() {
  const catalog = join(root, "served.json");
  const versions = [0, 1, 2, 3].map((extra) => catalogText(10_000 + extra));
  put(catalog, versions.shift());
  const { child, done, lines } = start("registry", "--catalog", catalog, "--port", "0");
  try {
    const [url] = (await lines.next()).value.match(/http\S+/);
    await load(url, 2);
    report("registry, 10000 entries, 32 connections", await load(url, 10));
    const loading = load(url, 15);
    for (const text of versions) {
      await fs.promises.writeFile(`${catalog}.new`, text);
      fs.renameSync(`${catalog}.new`, catalog);
      await sleep(4000);
    }
    const figures = await loading;
    const { entries } = await (await fetch(`${url}/health`)).json();
    report("the same, replaced three times", `${figures}; ${entries - 10_000} of 3 versions on by the end`);
  } finally {
    child.kill();
  }
  report("registry's peak memory", (await done).memory);
}

async function site() {
  for (const count of [1000, 10_000]) {
    const folder = writePages(join(root, `site-${count}`), count);
    report(
      `publish, ${count} pages`,
      (await start("publish", folder, "--url", "https://bench.example", "--target", "cloudflare").done).both,
    );
    const sizes = fs
      .readdirSync(join(folder, "ard/search"), { recursive: true })
      .filter((path) => path.includes("terms-"))
      .map((path) => fs.statSync(join(folder, "ard/search", path)).size);
    report(
      "  a search downloads, for each word",
      `one of ${sizes.length} shards, median ${Math.round(percentile(sizes, 0.5) / 1024)} KiB`,
    );
  }
}

const ALL = { scan, growth, mcp, registry, site };
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ALL)) await ALL[name]();
} finally {
  fs.rmSync(root, { recursive: true, force: true });
}
