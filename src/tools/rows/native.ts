import {
  BUILD_DOCS,
  building,
  dryRun,
  each,
  fixes,
  formatting,
  formattingWith,
  INSTALL,
  linting,
  onlyChecks,
  RUN,
  testing,
} from "../actions.ts";
import type { Tools } from "../tool.ts";

export const NATIVE_TOOLS: Tools = {
  make: {
    aliases: ["gmake"],
    runsTasks: true,
    inheritsEnvironment: true,
    evaluatesWords: true,
    manifests: ["Makefile", "makefile", "GNUmakefile"],
    modes: [dryRun("-n", "--just-print")],
  },
  ninja: { valued: ["-C", "-j"], commands: { "": building() } },
  meson: {
    manifests: ["meson.build"],
    commands: { setup: { purpose: "Configure the build" }, compile: building(), test: testing() },
  },
  "clang-format": formattingWith(["-i"], ["-n"]),
  ...each(["clang-tidy", "cppcheck"], linting()),
  doxygen: BUILD_DOCS,
  zig: {
    commands: {
      build: building(),
      ...each(["build test", "test"], testing()),
      "build run": RUN,
      fmt: formatting(onlyChecks("--check")),
    },
  },
  swift: {
    commands: {
      build: building(),
      test: testing(),
      run: RUN,
      "package resolve": INSTALL,
      format: formattingWith(["-i", "--in-place"], ["lint"]),
    },
  },
  swiftlint: linting(fixes("--fix")),
  swiftformat: formatting(onlyChecks("--lint")),
  xcodebuild: { ...building(), verbs: { test: testing() } },
};
