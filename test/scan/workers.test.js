import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, run } from "../support/commands.js";
import { folderWith, readJson } from "../support/files.js";

const script = (n) =>
  n % 40 < 20
    ? [`bin/s${n}.sh`, `# Job number ${n}\necho $1\n`]
    : [`bin/s${n}.py`, `"""Job number ${n}"""\nprint(1)\n`];

/** Scans enough scripts to need a second thread, and prints how many batches that answered. `code` replaces its own. */
async function scanWithThread(code) {
  const preload = `
    require("node:os").availableParallelism = () => 2;
    const threads = require("node:worker_threads");
    const code = ${JSON.stringify(code)};
    let answered = 0;
    process.on("exit", () => console.log(answered));
    threads.Worker = class extends threads.Worker {
      constructor(file, options) {
        super(code ?? file, { ...options, eval: code !== undefined });
        this.on("message", (message) => (answered += Array.isArray(message)));
      }
    };`;
  const folder = folderWith(Object.fromEntries(Array.from({ length: 1200 }, (_, n) => script(n))));
  const flags = ["--require", join(folderWith({ "preload.cjs": preload }), "preload.cjs")];
  return { folder, ...(await run([process.execPath, ...flags, bin("ard-catalogize"), "--quiet"], { cwd: folder })) };
}

function expectOwnResults({ folder, status, stderr }) {
  expect(status, stderr).toBe(0);
  const { entries } = readJson(folder, "ai-catalog.json");
  expect(entries).toHaveLength(1200);
  for (const { displayName, description } of entries) expect(description).toBe(`Job number ${displayName.slice(1)}`);
}

test("worker threads take a share of the files, and give each its own result", async () => {
  const result = await scanWithThread();
  expectOwnResults(result);
  expect(Number(result.stdout)).toBeGreaterThan(0);
});

test("a worker that throws fails the scan", async () => {
  const { status, stderr } = await scanWithThread('throw new Error("a bug in the worker")');
  expect(status).toBe(1);
  expect(stderr).toContain("a bug in the worker");
});

test("a worker that runs out of memory gives its files back", async () => {
  const code = `
    const { parentPort } = require("node:worker_threads");
    parentPort.postMessage("ready");
    parentPort.on("message", () => {
      throw Object.assign(new Error(), { code: "ERR_WORKER_OUT_OF_MEMORY" });
    });`;
  expectOwnResults(await scanWithThread(code));
});
