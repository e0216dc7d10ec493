import {
  building,
  CLEAN,
  DROP_DATABASE,
  each,
  formatting,
  INSTALL,
  MIGRATION_STATUS,
  migrating,
  onlyChecks,
  PUBLISH,
  RUN,
  tearingDown,
  testing,
  WATCHER,
  WRITE_MIGRATION,
} from "../../../tools/actions.ts";
import type { Action, Mode, Tools } from "../../../tools/tool.ts";

export const VALUED_FLAGS = [
  ...[
    "-c",
    "--configuration",
    "-f",
    "--framework",
    "-r",
    "--runtime",
    "-o",
    "--output",
    "-v",
    "--verbosity",
    "-a",
    "--arch",
  ],
  ...[
    "--project",
    "-p",
    "--solution",
    "--filter",
    "-l",
    "--logger",
    "-s",
    "--settings",
    "--collect",
    "--results-directory",
  ],
  ...[
    "-lp",
    "--launch-profile",
    "--source",
    "--startup-project",
    "--context",
    "--connection",
    "--include",
    "--exclude",
  ],
];

/** CI leaves out what one of its earlier steps has done. */
const NEEDS_EARLIER_STEP: Mode = { when: ["--no-build", "--no-restore"], job: null };
const API_KEY = { flags: ["-k", "--api-key", "-sk", "--symbol-api-key"] };

const ENTITY_FRAMEWORK: Record<string, Action> = {
  "database update": migrating({
    when: ["0"],
    purpose: "Roll all migrations back",
    job: null,
    adds: ["destroys-data"],
  }),
  "database drop": DROP_DATABASE,
  "migrations add": WRITE_MIGRATION,
  "migrations list": MIGRATION_STATUS,
  "migrations remove": {
    purpose: "Remove the last migration",
    modes: [{ when: ["--force"], adds: ["destroys-data"] }],
  },
  "migrations script": { purpose: "Write the migrations as SQL" },
};

export const DOTNET_TOOLS: Tools = {
  dotnet: {
    valued: VALUED_FLAGS,
    commands: {
      restore: INSTALL,
      build: building(NEEDS_EARLIER_STEP),
      test: testing(NEEDS_EARLIER_STEP, { when: ["--list-tests"], purpose: "List the tests", job: null }),
      format: formatting(onlyChecks("--verify-no-changes")),
      run: RUN,
      watch: WATCHER,
      clean: CLEAN,
      pack: { purpose: "Build the NuGet packages" },
      publish: {
        purpose: "Build the application into a folder for deployment",
        modes: [{ when: ["*ContainerRegistry=*"], adds: ["pushes-or-deploys", "uses-network"] }],
      },
      "tool restore": { purpose: "Install the project's local tools", isSetUp: true, effects: ["uses-network"] },
      "workload restore": {
        purpose: "Install the workloads that the project needs",
        isSetUp: true,
        effects: ["uses-network"],
      },
      "nuget push": { ...PUBLISH, secrets: API_KEY },
      "nuget delete": { ...tearingDown("Delete a package from its feed"), secrets: API_KEY },
      ...each(["nuget add source", "nuget update source"], { secrets: { flags: ["-p", "--password"] } }),
      "user-secrets set": { secrets: { lastOperand: true } },
      csharpier: formatting(onlyChecks("check", "--check")),
      fantomas: formatting(onlyChecks("--check")),
      ...Object.fromEntries(Object.entries(ENTITY_FRAMEWORK).map(([words, action]) => [`ef ${words}`, action])),
    },
  },
  "dotnet-ef": { valued: VALUED_FLAGS, commands: ENTITY_FRAMEWORK },
  nuget: { commands: { restore: INSTALL, push: { ...PUBLISH, secrets: { flags: ["-ApiKey", "-apikey"] } } } },
};
