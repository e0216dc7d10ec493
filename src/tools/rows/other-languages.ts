import {
  building,
  CONSOLE,
  each,
  endless,
  formatting,
  GENERATE,
  INSTALL,
  linting,
  onlyChecks,
  PUBLISH,
  RUN,
  testing,
  testingFiles,
  WATCHER,
  watches,
} from "../actions.ts";
import type { Action, Tools } from "../tool.ts";

const DART: Record<string, Action> = {
  test: testingFiles(),
  analyze: linting(),
  format: formatting(onlyChecks("--set-exit-if-changed")),
  "pub get": INSTALL,
  "pub publish": PUBLISH,
  "run build_runner": { ...GENERATE, modes: [watches("watch")] },
};

export const OTHER_LANGUAGE_TOOLS: Tools = {
  dart: { commands: { ...DART, run: RUN } },
  flutter: { commands: { ...DART, build: building(), run: { ...endless("Run the app"), job: "dev" } } },
  fvm: { wraps: {} },
  sbt: {
    manifests: ["build.sbt"],
    verbs: {
      ...each(["test", "*/test", "testOnly*"], testing()),
      ...each(["compile", "*/compile", "package", "assembly"], building()),
      ...each(["scalafmt", "scalafmtAll"], formatting()),
      ...each(["scalafmtCheck", "scalafmtCheckAll"], { purpose: "Check the formatting", job: "lint" }),
      ...each(["publish", "publishSigned", "ci-release"], PUBLISH),
      "~*": WATCHER,
      run: RUN,
    },
  },
  lein: { commands: { test: testing(), run: RUN, repl: CONSOLE, deploy: PUBLISH } },
  ...each(["cabal", "stack"], {
    commands: { build: building(watches("--file-watch")), test: testing(), upload: PUBLISH, repl: CONSOLE },
  }),
  dune: {
    modes: [watches("-w", "--watch")],
    commands: { build: building(), ...each(["test", "runtest"], testing()), fmt: formatting() },
  },
  rebar3: {
    commands: { compile: building(), ...each(["eunit", "ct"], testing()), shell: CONSOLE, "hex publish": PUBLISH },
  },
  crystal: { commands: { spec: testing(), build: building() } },
  forge: {
    commands: {
      test: testing(),
      build: building(),
      fmt: formatting(onlyChecks("--check")),
      script: { modes: [{ when: ["--broadcast"], adds: ["pushes-or-deploys"] }] },
    },
  },
  ...each(["prove", "busted", "bats"], testing()),
  ...each(["hlint", "luacheck", "ktlint"], linting()),
  stylua: formatting(onlyChecks("--check")),
};
