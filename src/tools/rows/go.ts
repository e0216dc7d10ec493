import {
  AUDIT,
  building,
  DEPLOY,
  DEV_SERVER,
  dryRun,
  each,
  endless,
  fixes,
  formatting,
  formattingWith,
  GENERATE,
  INSTALL,
  linting,
  NETWORK,
  onlyChecks,
  publishing,
  RUN,
  TIDY,
  testing,
  watches,
} from "../actions.ts";
import type { Tools } from "../tool.ts";

export const GO_TOOLS: Tools = {
  go: {
    manifests: ["go.mod", "go.work"],
    valued: ["-C", "-tags", "-run", "-o", "-ldflags", "-timeout", "-count"],
    commands: {
      test: {
        ...testing(
          { when: ["-bench"], purpose: "Run the benchmarks", job: null },
          // A pattern is held against whole words, where a plain `-c` would be found in `-race` too.
          { when: ["*-c"], purpose: "Compile the tests", job: null },
        ),
        oneTest: "<folder>",
      },
      build: building(),
      vet: linting(),
      fmt: formatting(),
      run: RUN,
      generate: GENERATE,
      "mod download": INSTALL,
      "mod tidy": TIDY,
      ...each(["get", "install"], NETWORK),
      tool: { wraps: {} },
    },
  },
  ...each(["gofmt", "gofumpt", "goimports"], formattingWith(["-w"], ["-l", "-d"])),
  "golangci-lint": { commands: { run: linting(fixes("--fix")), fmt: formatting(onlyChecks("--diff", "-d")) } },
  ...each(["staticcheck", "revive"], linting()),
  ...each(["gotestsum", "ginkgo"], testing(watches("--watch", "watch"))),
  ...each(["govulncheck", "gosec"], AUDIT),
  air: DEV_SERVER,
  goreleaser: {
    commands: {
      ...each(
        ["", "release"],
        publishing("Publish a release", {
          ...dryRun("--snapshot", "--skip-publish", "--skip=*publish*"),
          purpose: "Build a release without publishing it",
        }),
      ),
      build: building(),
    },
  },
  ko: {
    commands: {
      apply: DEPLOY,
      ...each(
        ["build", "publish", "resolve"],
        publishing("Build the container image and push it", {
          when: ["-L", "--local", "--push=false"],
          purpose: "Build the container image",
          cancels: ["pushes-or-deploys"],
        }),
      ),
    },
  },
  templ: {
    commands: {
      generate: { ...GENERATE, modes: [watches("--watch", "-watch")] },
      fmt: formatting(onlyChecks("-fail")),
    },
  },
  dlv: { commands: each(["debug", "exec", "attach", "test", "dap"], endless("Start the debugger")) },
  sqlc: { commands: { generate: GENERATE } },
  ...each(["mockgen", "mockery", "controller-gen"], GENERATE),
};
