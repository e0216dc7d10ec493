import {
  AUDIT,
  BUILD_DOCS,
  building,
  CLEAN,
  CONSOLE,
  COVERAGE,
  CREATE_DATABASE,
  DEV_SERVER,
  DROP_DATABASE,
  each,
  formatting,
  INSTALL,
  linting,
  MIGRATION_STATUS,
  migrating,
  onlyChecks,
  PUBLISH,
  RESET_DATABASE,
  ROLL_BACK,
  RUN,
  testing,
  typeChecking,
  WATCHER,
  WRITE_MIGRATION,
  watches,
} from "../../../tools/actions.ts";
import type { Action, Tools } from "../../../tools/tool.ts";

export const STANDARD_TASKS: Record<string, Action> = {
  "deps.get": INSTALL,
  compile: building(),
  test: { ...testing(watches("--listen-on-stdin")), oneTest: "<file>" },
  format: formatting(onlyChecks("--check-formatted")),
};

/** The tasks that contributors type, by the dependency that brings them. */
export const DEPENDENCY_TASKS: Record<string, Record<string, Action>> = {
  phoenix: { "phx.server": DEV_SERVER, "phx.routes": { purpose: "List the routes" } },
  ecto_sql: {
    "ecto.create": CREATE_DATABASE,
    "ecto.migrate": migrating(),
    "ecto.migrations": MIGRATION_STATUS,
    "ecto.gen.migration": WRITE_MIGRATION,
    "ecto.rollback": ROLL_BACK,
    "ecto.drop": DROP_DATABASE,
  },
  credo: { credo: linting() },
  dialyxir: { dialyzer: typeChecking({ when: ["--plt"], purpose: "Build Dialyzer's tables", job: null }) },
  sobelow: { sobelow: AUDIT },
  mix_audit: { "deps.audit": AUDIT },
  excoveralls: { coveralls: COVERAGE },
  ex_doc: { docs: BUILD_DOCS },
  mix_test_watch: { "test.watch": WATCHER },
};

export const MIX_TOOLS: Tools = {
  mix: {
    takesGoals: true,
    manifests: ["mix.exs"],
    commands: {
      ...STANDARD_TASKS,
      ...Object.fromEntries(Object.values(DEPENDENCY_TASKS).flatMap((tasks) => Object.entries(tasks))),
      ...each(["local.hex", "local.rebar", "archive.install", "esbuild.install", "tailwind.install"], {
        isSetUp: true,
        effects: ["uses-network"],
      }),
      ...each(["ecto.reset", "ash.reset"], RESET_DATABASE),
      ...each(["coveralls.html", "coveralls.json"], COVERAGE),
      run: { ...RUN, modes: [watches("--no-halt")] },
      cmd: { valued: ["--app", "--cd"], wraps: { folderFlags: ["--cd"] } },
      clean: CLEAN,
      ...each(["esbuild", "tailwind", "sass"], { purpose: "Build the assets", modes: [watches("--watch")] }),
      "ecto.load": { purpose: "Load the database's structure" },
      release: { purpose: "Assemble a release" },
      "hex.publish": PUBLISH,
      "gettext.extract": {
        purpose: "Extract the texts to translate",
        modes: [{ when: ["--check-up-to-date"], purpose: "Check that the texts to translate are extracted" }],
      },
      "gettext.merge": { purpose: "Merge the extracted texts into the translation files" },
      "phx.digest": { purpose: "Digest and compress the static files" },
    },
  },
  iex: { ...CONSOLE, wraps: { after: ["-S"] } },
};
