import fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { run } from "./commands.js";
import { copyOf, ROOT } from "./files.js";
import { argvOf } from "./interfaces.js";
import { scanOf } from "./plugins.js";

export const AWKWARD = [
  "a b",
  'it\'s "so"',
  "$(echo hi) `id` $HOME",
  "-x",
  "--name=1",
  "a,b\\c",
  "[1]",
  "k=v",
  "é名;*",
];

const folders = [".conda/bin", ".venv/bin"].map((folder) => join(ROOT, "test/tools", folder));
const env = {
  PATH: [...folders, process.env.PATH].join(delimiter),
  LC_ALL: "C.UTF-8",
  NO_COLOR: "1",
  COLUMNS: "200",
  COMPOSER_ALLOW_SUPERUSER: "1",
  COMPOSER_DISABLE_NETWORK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  MISE_OFFLINE: "1",
  MISE_DISABLE_UPDATE_WARNING: "1",
  PDM_CHECK_UPDATE: "false",
  UV_OFFLINE: "1",
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  VIRTUALENV_NO_PERIODIC_UPDATE: "1",
  VIRTUALENV_NO_SEED: "1",
};

/** What the runners need to work offline in this folder. */
export const runnersEnv = (workspace) => ({ ...env, MISE_TRUSTED_CONFIG_PATHS: fs.realpathSync(workspace) });

/** mise is known to hang once in a long while, so a run that never ends gets one more try. A failure gets none. */
async function outputOfRunner(words, workspace) {
  const options = { cwd: workspace, env: runnersEnv(workspace), timeout: 40_000, killSignal: "SIGKILL" };
  const first = await run(words, options);
  if (first.status === null) console.warn(`${words.join(" ")} did not end: ${first.stdout}${first.stderr}`);
  const { status, stdout, stderr } = first.status === null ? await run(words, options) : first;
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** Scans a copy of a plugin's fixture. `received` runs the line that we build, and gives the JSON that it ends with. */
export async function openFixture(name) {
  const { records, workspace, warnings } = await scanOf(copyOf(`plugins/${name}`));
  const output = (words) => outputOfRunner(words, workspace);
  async function received(key, values) {
    const text = await output(argvOf(records[key], values));
    return JSON.parse(text.match(/^\[.*\]$/m)?.[0] ?? text);
  }
  return { records, warnings, output, received };
}
