import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ArdError } from "../util/errors.ts";
import { replaceFile, statOf } from "../util/files.ts";
import { userPath } from "./places.ts";
import { cronLine, type Job, launchdAgent, systemdUnits } from "./schedule-formats.ts";

const run = ([program = "", ...args]: string[], input?: string) =>
  // Latin-1 keeps every byte of somebody's crontab.
  spawnSync(program, args, {
    input: input && Buffer.from(input, "latin1"),
    encoding: "latin1",
    timeout: 30_000,
    env: { ...process.env, LC_ALL: "C" },
  });

function mustRun(command: string[], input?: string): void {
  const { status, stderr, error } = run(command, input);
  if (status !== 0) throw new ArdError(`${command.join(" ")} failed: ${error?.message ?? stderr.trim()}`);
}

const systemctl = (...args: string[]) => ["systemctl", "--user", ...args];
const unitPath = (file: string) => join(userPath("~/.config/systemd/user"), file);

/** The user's crontab by lines; undefined where there is no cron. */
function readCrontab(): string[] | undefined {
  const { status, stdout, stderr, error } = run(["crontab", "-l"]);
  if (error) return undefined;
  // Any other failure must not be taken for an empty table, which would then be written.
  if (status !== 0 && !/no crontab|no such file/i.test(stderr))
    throw new ArdError(`crontab -l failed: ${stderr.trim()}`);
  return stdout ? stdout.replace(/\n$/, "").split("\n") : [];
}

/** Replaces the job's line, or removes it. Tells whether there was one. */
function setCronLine(table: string[], { name }: Job, line?: string): boolean {
  const others = table.filter((each) => !each.endsWith(` # ${name}`));
  const lines = line ? [...others, Buffer.from(line).toString("latin1")] : others;
  if (lines.join("\n") !== table.join("\n")) mustRun(["crontab", "-"], lines.map((each) => `${each}\n`).join(""));
  return others.length < table.length;
}

/** A user who may not use cron has no line there. */
function removeCronLine(job: Job): boolean {
  const isDenied = /not allowed|permission denied/i.test(run(["crontab", "-l"]).stderr ?? "");
  return !isDenied && setCronLine(readCrontab() ?? [], job);
}

/** launchd has this domain only while the user is logged in at the screen. */
const launchdDomain = () => `gui/${process.getuid?.()}`;
const launchdService = ({ name }: Job) => `${launchdDomain()}/${name}`;
const launchdHas = (target: string) => run(["launchctl", "print", target]).status === 0;
const agentPath = ({ name }: Job) => userPath(`~/Library/LaunchAgents/${name}.plist`);

/** Unloads the job and deletes its file. Tells whether there was either. */
async function removeAgent(job: Job): Promise<boolean> {
  const service = launchdService(job);
  const [wasLoaded, hadFile] = [launchdHas(service), statOf(agentPath(job)) !== undefined];
  if (wasLoaded) {
    const { stderr } = run(["launchctl", "bootout", service]);
    // A running job outlasts `bootout` for a moment, and cannot be loaded again until it has gone.
    for (let tries = 0; launchdHas(service); tries++) {
      if (tries === 25) throw new ArdError(`launchctl did not unload ${service}`, stderr.trim() || "Try again.");
      await sleep(200);
    }
  }
  if (hadFile) fs.rmSync(agentPath(job));
  return wasLoaded || hadFile;
}

function installAgent(job: Job): void {
  const path = agentPath(job);
  replaceFile(path, `${launchdAgent(job)}\n`);
  try {
    // launchd refuses a file that others may write.
    fs.chmodSync(path, 0o644);
    mustRun(["launchctl", "enable", launchdService(job)]);
    mustRun(["launchctl", "bootstrap", launchdDomain(), path]);
  } catch (error) {
    // Otherwise the next login would load a job that was reported as failed.
    fs.rmSync(path);
    throw error;
  }
}

/** Whether the user's systemd timers run after a logout. */
export const isLingering = () =>
  run(["loginctl", "show-user", `${process.getuid?.()}`, "--property=Linger"]).stdout?.trim() === "Linger=yes";

/** Installs the job, and tells as what. */
export async function installSchedule(job: Job): Promise<"launchd" | "systemd" | "cron"> {
  if (launchdHas(launchdDomain())) {
    await removeAgent(job);
    installAgent(job);
    removeCronLine(job);
    return "launchd";
  }
  if (run(systemctl("show-environment")).status === 0) {
    for (const [file, text] of Object.entries(systemdUnits(job))) replaceFile(unitPath(file), text);
    mustRun(systemctl("daemon-reload"));
    mustRun(systemctl("enable", `${job.name}.timer`));
    mustRun(systemctl("restart", `${job.name}.timer`));
    removeCronLine(job);
    return "systemd";
  }
  const table = readCrontab();
  if (!table)
    throw new ArdError(
      "there is no launchd or systemd user session, and no cron",
      "Install one by hand: ard schedule --print launchd|github|systemd|cron",
    );
  setCronLine(table, job, cronLine(job));
  await removeAgent(job);
  return "cron";
}

/** Takes the job away, and tells where it was. */
export async function removeSchedule(job: Job): Promise<string[]> {
  const units = Object.keys(systemdUnits(job)).map(unitPath).filter(statOf);
  if (units.length) {
    run(systemctl("disable", "--now", `${job.name}.timer`));
    for (const path of [...units, unitPath(`timers.target.wants/${job.name}.timer`)]) fs.rmSync(path, { force: true });
    run(systemctl("daemon-reload"));
  }
  const wasIn = { launchd: await removeAgent(job), systemd: units.length > 0, cron: removeCronLine(job) };
  return Object.entries(wasIn).flatMap(([scheduler, was]) => (was ? [scheduler] : []));
}
