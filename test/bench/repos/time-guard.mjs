// Usage: node time-guard.mjs BIN_DIR TREES_DIR
// Times the guard as Claude Code's hook with a warm cache, in bare Node starts. Each time is the best of three.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [bin, trees] = process.argv.slice(2).map((folder) => resolve(folder));
const home = fs.mkdtempSync(join(tmpdir(), "ard-guard-"));
const env = { PATH: process.env.PATH, HOME: home };

function bestTime(args, options) {
  const times = [1, 2, 3].map(() => {
    const started = performance.now();
    spawnSync(process.execPath, args, { env, ...options });
    return performance.now() - started;
  });
  return Math.round(Math.min(...times));
}

const rows = fs.readdirSync(trees).map((name) => {
  const cwd = join(trees, name);
  spawnSync(process.execPath, [join(bin, "ard"), "guard", "make test"], { env, cwd });
  const hook = (command) =>
    bestTime([join(bin, "ard"), "guard", "--hook", "claude"], {
      input: JSON.stringify({ cwd, tool_input: { command } }),
    });
  return { name, node: bestTime(["-e", "0"], { env: {} }), ls: hook("ls -la"), other: hook("npm run test") };
});
fs.rmSync(home, { recursive: true });

const starts = (row, key) => row[key] / row.node;
const mean = (key) => (rows.reduce((sum, row) => sum + starts(row, key), 0) / rows.length).toFixed(1);
const most = (key) => Math.max(...rows.map((row) => starts(row, key))).toFixed(1);
console.table(rows);
console.log(`ls ${mean("ls")} (at most ${most("ls")}), other ${mean("other")} (at most ${most("other")})`);
