// What many tools have in common, and helpers for writing rows.

import type { EffectName } from "../catalog/record.ts";
import type { Action, Mode, Tool, Tools } from "./tool.ts";

/** The same row under several names. */
export const each = (names: string[], row: Tool): Tools => Object.fromEntries(names.map((name) => [name, row]));

/** Marks these tools as ones that a project of this ecosystem installs. */
export const installedBy = (ecosystem: string, tools: Tools): Tools =>
  Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, { ...tool, installedBy: ecosystem }]));

export const HARMFUL: EffectName[] = ["deletes-files", "destroys-data", "pushes-or-deploys"];

export const watches = (...when: string[]): Mode => ({ when, adds: ["keeps-running"] });
export const ends = (...when: string[]): Mode => ({ when, cancels: ["keeps-running"] });
export const destroys = (purpose: string, ...when: string[]): Mode => ({ when, purpose, adds: ["destroys-data"] });
export const dryRun = (...when: string[]): Mode => ({ when, cancels: HARMFUL, purpose: "Do a dry run", job: null });
export const onlyChecks = (...when: string[]): Mode => ({ when, purpose: "Check the formatting", job: "lint" });
export const formats = (...when: string[]): Mode => ({ when, purpose: "Format the code", job: "format" });
export const fixes = (...when: string[]): Mode => ({ when, purpose: "Lint the code and fix what it can", fixes: true });

export const testing = (...modes: Mode[]): Action => ({ purpose: "Run the tests", job: "test", modes });
/** A test runner that takes a test's file. */
export const testingFiles = (...modes: Mode[]): Action => ({ ...testing(...modes), oneTest: "<file>" });
export const linting = (...modes: Mode[]): Action => ({ purpose: "Lint the code", job: "lint", modes });
export const formatting = (...modes: Mode[]): Action => ({ purpose: "Format the code", job: "format", modes });
export const typeChecking = (...modes: Mode[]): Action => ({ purpose: "Check the types", job: "typecheck", modes });
export const building = (...modes: Mode[]): Action => ({ purpose: "Build the project", job: "build", modes });
export const bundling = (...modes: Mode[]): Action => ({ purpose: "Bundle for production", job: "build", modes });
export const migrating = (...modes: Mode[]): Action => ({ purpose: "Migrate the database", job: "migrate", modes });
/** A formatter that only prints, unless one of these flags tells it to write. */
export const formattingWith = (writeFlags: string[], checkFlags: string[]): Action => ({
  purpose: "Print the code as it would be formatted",
  modes: [onlyChecks(...checkFlags), formats(...writeFlags)],
});

export const endless = (purpose: string): Action => ({ purpose, effects: ["keeps-running"] });
export const destructive = (purpose: string, ...modes: Mode[]): Action => ({
  purpose,
  effects: ["destroys-data"],
  modes,
});
export const publishing = (purpose: string, ...modes: Mode[]): Action => ({
  purpose,
  effects: ["pushes-or-deploys", "uses-network"],
  modes,
});
export const tearingDown = (purpose: string, ...modes: Mode[]): Action => ({
  purpose,
  effects: ["destroys-data", "pushes-or-deploys", "uses-network"],
  modes,
});

export const INSTALL: Action = {
  purpose: "Install the dependencies",
  job: "install",
  changesDependencies: "add",
  isSetUp: true,
  effects: ["uses-network"],
};
export const TIDY: Action = { purpose: "Tidy the dependencies", isSetUp: true };
export const NETWORK: Action = { effects: ["uses-network"] };
export const ADD_PACKAGES: Action = { ...NETWORK, changesDependencies: "add" };
export const UPDATE_PACKAGES: Action = { ...NETWORK, changesDependencies: "update" };
export const REMOVE_PACKAGES: Action = { changesDependencies: "remove" };
export const PUBLISH = publishing("Publish a release");
export const DEPLOY = publishing("Deploy");
export const DEV_SERVER: Action = { ...endless("Start the development server"), job: "dev" };
export const SERVER = endless("Start a server");
export const WORKER = endless("Start a background worker");
export const CONSOLE = endless("Open a console");
export const WATCHER = endless("Watch for changes");
export const RUN: Action = { purpose: "Run the program" };
export const CLEAN: Action = { purpose: "Delete what was built", effects: ["deletes-files"] };
export const GENERATE: Action = { purpose: "Generate code" };
export const BENCHMARK: Action = { purpose: "Run the benchmarks" };
export const COVERAGE: Action = { purpose: "Measure the tests' coverage" };
export const AUDIT: Action = { purpose: "Check for security problems" };
export const SPELLING: Action = { purpose: "Check the spelling" };
export const BUILD_DOCS: Action = { purpose: "Build the documentation" };
export const SERVE_DOCS = endless("Serve the documentation");
export const WRITE_MIGRATION: Action = { purpose: "Write a database migration" };
export const MIGRATION_STATUS: Action = { purpose: "Show the state of the migrations" };
export const SEED: Action = { purpose: "Seed the database" };
export const CREATE_DATABASE: Action = { purpose: "Create the database" };
export const DROP_DATABASE = destructive("Drop the database");
export const RESET_DATABASE = destructive("Drop the database's contents and build it anew");
export const EMPTY_DATABASE = destructive("Delete the database's data");
export const ROLL_BACK = destructive("Roll migrations back, which drops what they added");
