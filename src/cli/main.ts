import type { Command } from "commander";
import { commandNamed, run } from "./run.ts";

/** By what a person comes for, each with its line in the help. A command is loaded only when it is asked for. */
const GROUPS = {
  "Find the right command": {
    jobs: ["Show how to install, build, test, lint and run this project", () => import("./commands/jobs.ts")],
    search: ["Find any other script, task, skill or MCP server", () => import("./commands/search.ts")],
    inspect: ["Show a command's arguments and effects", () => import("./commands/inspect.ts")],
    list: ["List the project's commands", () => import("./commands/list.ts")],
    guard: ["Check a command before it is run", () => import("./commands/guard.ts")],
  },
  "Connect a coding agent": {
    setup: ["Connect your editors to this project", () => import("./commands/setup.ts")],
    doctor: ["Check that the set-up works", () => import("./commands/doctor.ts")],
    mcp: ["Run the MCP server that editors start", () => import("./commands/mcp.ts")],
    recommend: ["Suggest commands for a prompt", () => import("./commands/recommend.ts")],
  },
  "Look after the docs and the catalog": {
    lint: ["Find commands in the docs that no longer exist", () => import("./commands/lint.ts")],
    catalogize: ["Write the catalog to a file", () => import("./commands/catalogize.ts")],
    schedule: ["Write the catalog again at regular times", () => import("./commands/schedule.ts")],
    probe: ["Learn which tools an MCP server has", () => import("./commands/probe.ts")],
    verify: ["Check whether a catalog can be trusted", () => import("./commands/verify.ts")],
    trust: ["Show an entry that was withheld as suspect", () => import("./commands/trust.ts")],
  },
  "Share with a team or on the web": {
    registry: ["Serve several projects' catalogs, with a web page", () => import("./commands/registry.ts")],
    publish: ["Make a static website searchable by agents", () => import("./commands/publish.ts")],
    preview: ["Serve a published website on this machine", () => import("./commands/preview.ts")],
    "check-site": ["Check that agents can use a website", () => import("./commands/check-site.ts")],
  },
} as const;

const COMMANDS = new Map(
  Object.values(GROUPS).flatMap((group) => Object.entries(group).map(([name, [, load]]) => [name, load])),
);

function overview(): string {
  const groups = Object.entries(GROUPS).map(([title, commands]) =>
    [`${title}:`, ...Object.entries(commands).map(([name, [summary]]) => `  ${name.padEnd(12)}${summary}`)].join("\n"),
  );
  return [
    "Usage: ard [command]",
    "Tells you and your coding agent this project's own commands, without running any of them.",
    ...groups,
    "`ard COMMAND --help` explains one command, and `ard --version` prints the version.\n",
  ].join("\n\n");
}

async function program(): Promise<Command> {
  const root = commandNamed("ard").enablePositionalOptions().configureHelp({ formatHelp: overview });
  const asked = COMMANDS.has(process.argv[2] ?? "") ? [process.argv[2]] : [...COMMANDS.keys()];
  for (const [name, load] of COMMANDS)
    if (asked.includes(name)) root.addCommand((await load()).define(commandNamed(name)));
  return root;
}

/** Runs `ard`, or the one of its subcommands that has a launcher of its own. */
export async function main(only?: string): Promise<void> {
  const load = only && COMMANDS.get(only);
  if (load) return run((await load()).define(commandNamed(`ard-${only}`)));
  if (process.argv.length > 2) return run(await program());
  await (await import("./welcome.ts")).showBriefing();
  process.stdout.write(overview());
}
