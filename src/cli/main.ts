import type { Command } from "commander";
import { examples } from "./help.ts";
import { commandNamed, run } from "./run.ts";

/** A command is loaded only when it is asked for. */
const COMMANDS = {
  jobs: () => import("./commands/jobs.ts"),
  guard: () => import("./commands/guard.ts"),
  setup: () => import("./commands/setup.ts"),
  search: () => import("./commands/search.ts"),
  inspect: () => import("./commands/inspect.ts"),
  list: () => import("./commands/list.ts"),
  catalogize: () => import("./commands/catalogize.ts"),
  mcp: () => import("./commands/mcp.ts"),
  lint: () => import("./commands/lint.ts"),
  probe: () => import("./commands/probe.ts"),
  schedule: () => import("./commands/schedule.ts"),
  recommend: () => import("./commands/recommend.ts"),
  verify: () => import("./commands/verify.ts"),
  trust: () => import("./commands/trust.ts"),
  doctor: () => import("./commands/doctor.ts"),
  registry: () => import("./commands/registry.ts"),
  publish: () => import("./commands/publish.ts"),
  preview: () => import("./commands/preview.ts"),
  "check-site": () => import("./commands/check-site.ts"),
};

async function everyCommand(): Promise<Command> {
  const program = commandNamed("ard")
    .description("Catalog a repository's scripts, tasks, skills and MCP servers, so that a coding agent finds them.")
    .enablePositionalOptions()
    .addHelpText("after", examples("ard setup", "ard search back up the database"));
  const all = Object.entries(COMMANDS);
  const asked = all.filter(([name]) => name === process.argv[2]);
  for (const [name, load] of asked.length ? asked : all) program.addCommand((await load()).define(commandNamed(name)));
  return program;
}

/** Runs `ard`, or the one of its subcommands that has a launcher of its own. */
export async function main(only?: keyof typeof COMMANDS): Promise<void> {
  if (!only && process.argv.length === 2) await (await import("./welcome.ts")).showBriefing();
  await run(only ? (await COMMANDS[only]()).define(commandNamed(`ard-${only}`)) : await everyCommand());
}
