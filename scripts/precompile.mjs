// Compiles the scanner's bundles ahead of time. Each becomes a line that calls `precompiled.cjs`.
import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { transform } from "esbuild";
import { wrap } from "./precompiled.cjs";

/** These load while V8's flags are still its own. */
const LOADED_FIRST = ["ard-catalogize", "workspace-worker"];
/** These load once a scan has restrained the optimiser. */
const LOADED_BY_SCANS = ["scan-worker", "typescript", "yaml", "markdown-it"];

function compile(name) {
  const source = `dist/${name}.source.js`;
  renameSync(`dist/${name}.js`, source);
  writeFileSync(`dist/${name}.js`, `module.exports = require("./precompiled.js").load("${name}");\n`);
  // V8 otherwise compiles a function only at its first call.
  setFlagsFromString("--no-lazy");
  const script = new Script(wrap(readFileSync(source, "utf8")));
  setFlagsFromString("--lazy");
  writeFileSync(`dist/${name}.${cachedDataVersionTag()}.bytecode`, script.createCachedData());
}

export async function precompile() {
  copyFileSync("scripts/precompiled.cjs", "dist/precompiled.js");
  for (const name of LOADED_FIRST) compile(name);
  const { code } = await transform(readFileSync("src/util/tuning.ts", "utf8"), { loader: "ts" });
  const { claimProcess, restrainOptimiser } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  claimProcess();
  restrainOptimiser();
  for (const name of LOADED_BY_SCANS) compile(name);
}
