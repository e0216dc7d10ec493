import {
  AUDIT,
  BENCHMARK,
  BUILD_DOCS,
  CLEAN,
  COVERAGE,
  DEV_SERVER,
  DROP_DATABASE,
  dryRun,
  formatting,
  linting,
  MIGRATION_STATUS,
  migrating,
  PUBLISH,
  publishing,
  RUN,
  testing,
  watches,
} from "../../../tools/actions.ts";
import type { Action, Tools } from "../../../tools/tool.ts";

export const VALUED_FLAGS = [
  "-x",
  "--exclude-task",
  "--tests",
  "--args",
  "--console",
  "--max-workers",
  "-I",
  "--init-script",
  "--warning-mode",
];

export interface KnownPlugin {
  ids: string[];
  /** Typed at the root, each runs in every project that has the plugin. */
  tasks?: Record<string, Action>;
  /** Each is run in one project. */
  moduleTasks?: Record<string, Action>;
}

const CHECK_FORMAT: Action = { purpose: "Check the formatting", job: "lint" };
const BUILD_IMAGE: Action = { purpose: "Build the container image" };
const ON_DEVICE: Action = { purpose: "Run the instrumented tests on a connected device or emulator" };

export const ANDROID_APP = "com.android.application";
export const ANDROID = [ANDROID_APP, "com.android.library", "com.android.dynamic-feature"];
export const MULTIPLATFORM = "org.jetbrains.kotlin.multiplatform";
/** These give a project a `test` task. */
export const JVM = [
  ...["java", "java-library", "application", "groovy", "scala", "war", "java-gradle-plugin", "kotlin", "kotlin-dsl"],
  ...["org.jetbrains.kotlin.jvm", "io.quarkus", "io.micronaut.application"],
];

export const STANDARD_TASKS: Record<string, Action> = {
  build: { purpose: "Compile, test and assemble the project", job: "build" },
  test: { ...testing(), purpose: "Run the unit tests" },
  check: { purpose: "Run all checks" },
  clean: CLEAN,
};

/** The first that has a task for a job is preferred. */
export const KNOWN_PLUGINS: KnownPlugin[] = [
  { ids: [MULTIPLATFORM], tasks: { allTests: { ...testing(), purpose: "Run the tests of every Kotlin target" } } },
  {
    ids: ANDROID,
    tasks: {
      lint: { ...linting(), purpose: "Lint the code with Android Lint" },
      assembleDebug: { purpose: "Build the debug variants", job: "build" },
      connectedAndroidTest: ON_DEVICE,
    },
  },
  {
    ids: ["io.gitlab.arturbosch.detekt", "dev.detekt"],
    tasks: { detekt: { ...linting(), purpose: "Run static analysis on the Kotlin code" } },
  },
  { ids: ["checkstyle"], tasks: { checkstyleMain: linting() } },
  {
    ids: ["com.diffplug.spotless", "com.diffplug.gradle.spotless"],
    tasks: { spotlessApply: formatting(), spotlessCheck: CHECK_FORMAT },
  },
  { ids: ["org.jlleitschuh.gradle.ktlint"], tasks: { ktlintFormat: formatting(), ktlintCheck: linting() } },
  { ids: ["org.jmailen.kotlinter"], tasks: { formatKotlin: formatting(), lintKotlin: linting() } },
  { ids: ["com.ncorti.ktfmt.gradle"], tasks: { ktfmtFormat: formatting(), ktfmtCheck: CHECK_FORMAT } },
  { ids: ["io.spring.javaformat"], tasks: { format: formatting(), checkFormat: CHECK_FORMAT } },
  { ids: ["pmd"], tasks: { pmdMain: linting() } },
  { ids: ["com.github.spotbugs"], tasks: { spotbugsMain: { purpose: "Look for bugs in the compiled code" } } },
  { ids: ["org.jetbrains.kotlinx.kover"], tasks: { koverHtmlReport: COVERAGE } },
  { ids: ["org.owasp.dependencycheck"], tasks: { dependencyCheckAnalyze: AUDIT } },
  {
    ids: ["com.github.ben-manes.versions"],
    tasks: {
      dependencyUpdates: { purpose: "List the dependencies that have newer versions", effects: ["uses-network"] },
    },
  },
  {
    ids: ["com.dropbox.dependency-guard"],
    tasks: {
      dependencyGuard: { purpose: "Check the dependencies against their baseline" },
      dependencyGuardBaseline: { purpose: "Update the baseline of the dependencies" },
    },
  },
  {
    ids: ["org.jetbrains.kotlinx.binary-compatibility-validator"],
    tasks: {
      apiCheck: { purpose: "Check the public API against its dump" },
      apiDump: { purpose: "Update the dump of the public API" },
    },
  },
  { ids: ["me.champeau.jmh"], tasks: { jmh: BENCHMARK } },
  {
    ids: ["com.gradleup.shadow", "com.github.johnrengelman.shadow"],
    tasks: { shadowJar: { purpose: "Build a jar with its dependencies" } },
  },
  {
    ids: ["maven-publish", "com.vanniktech.maven.publish"],
    tasks: { publishToMavenLocal: { purpose: "Build the project into the local Maven repository" } },
  },
  {
    ids: ["org.flywaydb.flyway"],
    tasks: { flywayMigrate: migrating(), flywayInfo: MIGRATION_STATUS, flywayClean: DROP_DATABASE },
  },
  {
    ids: ["com.google.cloud.tools.jib"],
    tasks: { jibDockerBuild: BUILD_IMAGE, jib: publishing("Build the container image and push it") },
  },
  { ids: ["org.springframework.boot"], moduleTasks: { bootRun: DEV_SERVER } },
  { ids: ["io.quarkus"], moduleTasks: { quarkusDev: DEV_SERVER } },
  {
    ids: ["org.jetbrains.intellij", "org.jetbrains.intellij.platform"],
    moduleTasks: { runIde: { ...DEV_SERVER, purpose: "Start an IDE with the plugin" } },
  },
  // Their `run` is a server, which that of any other application need not be.
  { ids: ["io.ktor.plugin", "io.micronaut.application"], moduleTasks: { run: DEV_SERVER } },
  { ids: ["application"], moduleTasks: { run: RUN } },
];

/** The first pattern that fits a task counts. */
const TASKS: Record<string, Action> = {
  ...STANDARD_TASKS,
  ...Object.fromEntries(
    KNOWN_PLUGINS.flatMap(({ tasks, moduleTasks }) => Object.entries({ ...tasks, ...moduleTasks })),
  ),
  "publish*ToMavenLocal": {},
  "publish*": PUBLISH,
  "closeAndRelease*": PUBLISH,
  "appDistributionUpload*": PUBLISH,
  dropAll: DROP_DATABASE,
  assemble: { purpose: "Build the project without running its tests", job: "build" },
  "test*UnitTest": testing(),
  "test*Debug": testing(),
  "connected*AndroidTest": ON_DEVICE,
  connectedCheck: ON_DEVICE,
  bootTestRun: DEV_SERVER,
  bootBuildImage: BUILD_IMAGE,
  jacocoTestReport: COVERAGE,
  javadoc: BUILD_DOCS,
};

export const GRADLE_TOOLS: Tools = {
  gradle: {
    aliases: ["gradlew"],
    isProjectFile: true,
    runsTasks: true,
    takesGoals: true,
    valued: [...VALUED_FLAGS, "-p", "--project-dir"],
    modes: [dryRun("-m"), watches("-t", "--continuous")],
    verbs: Object.fromEntries(
      Object.entries(TASKS).flatMap(([name, action]) => [name, `*:${name}`].map((pattern) => [pattern, action])),
    ),
  },
};
