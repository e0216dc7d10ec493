import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ard } from "../support/commands.js";
import { folderWith, read } from "../support/files.js";

const FAKES = {
  crontab:
    'const file = `${process.env.HOME}/crontab`, fs = require("fs");\nif (process.argv[2] === "-l") process.stdout.write(fs.readFileSync(file)); else fs.writeFileSync(file, fs.readFileSync(0));',
  systemctl: 'require("fs").appendFileSync(`${process.env.HOME}/calls`, `${process.argv.slice(3).join(" ")}\\n`);',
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
