import { building, CLEAN, COVERAGE, formatting, onlyChecks, RUN, testing, WATCHER } from "../../../tools/actions.ts";
import type { Tools } from "../../../tools/tool.ts";

export const VALUED_FLAGS = [
  "-c",
  "--compilation_mode",
  "--config",
  "-j",
  "--jobs",
  "--define",
  "--test_filter",
  "--output_base",
];
export const WORKSPACE_FILES = ["MODULE.bazel", "WORKSPACE.bazel", "WORKSPACE"];

export const BAZEL_TOOLS: Tools = {
  bazel: {
    aliases: ["bazelisk"],
    takesGoals: true,
    manifests: WORKSPACE_FILES,
    valued: VALUED_FLAGS,
    secrets: { flags: ["--remote_header", "--bes_header"] },
    commands: {
      build: building({ when: ["--nobuild"], purpose: "Analyse the build without running it", job: null }),
      test: testing(),
      run: RUN,
      coverage: COVERAGE,
      clean: CLEAN,
      fetch: { purpose: "Download the dependencies", isSetUp: true, effects: ["uses-network"] },
      "mod tidy": { purpose: "Tidy the dependencies", isSetUp: true },
    },
  },
  ibazel: WATCHER,
  buildifier: formatting(onlyChecks("-mode=check", "--mode=check", "-mode=diff")),
};
