import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ard, outputOf } from "../support/commands.js";
import { folderWith, ROOT, read, readJson, write } from "../support/files.js";

const FAKES = {
  crontab:
    'const file = `${process.env.HOME}/crontab`, fs = require("fs");\nif (process.argv[2] === "-l") process.stdout.write(fs.readFileSync(file)); else fs.writeFileSync(file, fs.readFileSync(0));',
  systemctl: 'require("fs").appendFileSync(`${process.env.HOME}/calls`, `${process.argv.slice(3).join(" ")}\\n`);',
  loginctl: 'console.log("Linger=yes");',
  launchctl: read(ROOT, "test/support/launchctl.cjs"),
};

/** A machine that has only these programs, as stand-ins. */
function machineWith(...programs) {
  const path = folderWith(Object.fromEntries(programs.map((name) => [name, `#!${process.execPath}\n${FAKES[name]}`])));
  for (const name of programs) fs.chmodSync(join(path, name), 0o755);
  const [home, repo] = [folderWith({ crontab: "0 1 * * * mine\n" }), folderWith({}, "50% off-")];
  return { home, repo, schedule: (...flags) => ard(repo, ["schedule", ...flags], { env: { PATH: path, HOME: home } }) };
}

test("with systemd it installs one timer however often it is run, and takes it away", async () => {
  const { home, schedule } = machineWith("systemctl", "crontab");
  const units = join(home, ".config/systemd/user");
  await schedule("--every", "15m");
  await schedule("--every", "2h");
  const [service, timer, ...more] = fs.readdirSync(units).map((name) => read(units, name));
  expect([service, timer, more]).toEqual([
    expect.stringContaining("50%% off-"),
    expect.stringContaining("OnUnitActiveSec=7200s"),
    [],
  ]);
  expect(read(home, "calls")).toMatch(/daemon-reload\nenable ard-reindex-/);
  await schedule("--remove");
  expect(fs.readdirSync(units)).toEqual([]);
});

test("without systemd it keeps one cron line beside the user's own", async () => {
  const { home, schedule } = machineWith("crontab");
  await schedule("--every", "1h");
  await schedule("--every", "15m");
  expect(read(home, "crontab")).toMatch(/^0 1 \* \* \* mine\n\*\/15 \* \* \* \* .*50\\%.*\n$/);
  expect((await schedule("--every", "7m")).stderr).toContain("cron cannot keep that interval");
  await schedule("--remove");
  expect(read(home, "crontab")).toBe("0 1 * * * mine\n");
});

test("with neither it points to --print, which needs no scheduler", async () => {
  const { repo, schedule } = machineWith();
  expect(await schedule()).toMatchObject({ status: 1, stderr: expect.stringContaining("--print") });
  expect((await schedule("--print", "launchd")).stdout).toContain(`<string>${repo}</string>`);
  expect(parse((await schedule("--every", "1d", "--print", "github")).stdout).on.schedule).toEqual([
    { cron: "0 3 * * *" },
  ]);
});

test("a timer takes the place of an earlier cron line", async () => {
  const { home, schedule } = machineWith("systemctl", "crontab");
  fs.appendFileSync(join(home, "crontab"), (await schedule("--print", "cron")).stdout);
  await schedule();
  expect(read(home, "crontab")).toBe("0 1 * * * mine\n");
});

test("the schedule of a repository that has gone can be removed", async () => {
  const { home, schedule } = machineWith("crontab");
  const gone = folderWith();
  await schedule("--workspace", gone);
  fs.rmdirSync(gone);
  expect((await schedule("--workspace", gone, "--remove")).stdout).toContain("Removed");
  expect(read(home, "crontab")).toBe("0 1 * * * mine\n");
});

test("a systemd timer comes with a word on lingering, unless that is on", async () => {
  const { schedule } = machineWith("systemctl");
  expect((await schedule()).stdout).toContain("loginctl enable-linger");
  expect(JSON.parse((await schedule("--json")).stdout).notice).toContain("lingering");
  expect((await schedule("--print", "systemd")).stdout).toMatch(/^# .*loginctl enable-linger$/m);
  expect((await machineWith("systemctl", "loginctl").schedule()).stdout).toMatch(/^systemd now re-indexes .*\n$/);
});

const AGENTS = "Library/LaunchAgents";
const filesIn = (...path) => fs.readdirSync(join(...path));

async function parsePlist(path) {
  const program = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  return JSON.parse(await outputOf(["python3", "-c", program, path]));
}

test("with launchd it loads one job however often it is run, whose command works, and takes it away", async () => {
  const { home, schedule } = machineWith("launchctl");
  const repo = folderWith({ Makefile: "hello: ## Greet\n\techo hi\n" }, `R&D <key> &amp; "é" ]]> --`);
  await schedule("--workspace", repo);
  const { name, ...report } = JSON.parse((await schedule("--workspace", repo, "--every", "2h", "--json")).stdout);
  expect(report).toEqual({ installed: "launchd", workspace: repo });
  expect([filesIn(home, AGENTS), filesIn(home, "loaded")]).toEqual([[`${name}.plist`], [name]]);

  const agent = await parsePlist(join(home, "loaded", name));
  expect(agent).toMatchObject({ Label: name, StartInterval: 7200, RunAtLoad: true });
  expect(agent.ProgramArguments).toContain(repo);
  await outputOf(agent.ProgramArguments, { cwd: "/", env: { PATH: "" } });
  expect(readJson(repo, "ai-catalog.json").entries).toHaveLength(1);

  expect((await schedule("--workspace", repo, "--remove")).stdout).toBe(`Removed ${name} from launchd.\n`);
  expect([filesIn(home, AGENTS), filesIn(home, "loaded")]).toEqual([[], []]);
  expect((await schedule("--workspace", repo, "--remove")).stdout).toContain("has no schedule");
});

test("a launchd job and a cron line take each other's place, as the user logs in and out", async () => {
  const { home, schedule } = machineWith("launchctl", "crontab");
  fs.appendFileSync(join(home, "crontab"), (await schedule("--print", "cron")).stdout);
  await schedule();
  expect([read(home, "crontab"), filesIn(home, AGENTS).length]).toEqual(["0 1 * * * mine\n", 1]);
  write(home, { "logged-out": "" });
  expect((await schedule()).stdout).toMatch(/^cron now/);
  expect(filesIn(home, AGENTS)).toEqual([]);
});

test("a job that launchd refuses is reported, and leaves no file for the next login", async () => {
  const { home, schedule } = machineWith("launchctl");
  write(home, { refuses: "" });
  expect(await schedule()).toMatchObject({ status: 1, stderr: expect.stringContaining("Bootstrap failed") });
  expect(filesIn(home, AGENTS)).toEqual([]);
});
