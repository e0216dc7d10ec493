import {
  AUDIT,
  BUILD_DOCS,
  CLEAN,
  COVERAGE,
  DEV_SERVER,
  DROP_DATABASE,
  dryRun,
  each,
  formatting,
  linting,
  MIGRATION_STATUS,
  migrating,
  PUBLISH,
  publishing,
  ROLL_BACK,
  RUN,
  testing,
  WATCHER,
} from "../../../tools/actions.ts";
import type { Action, Mode, Tools } from "../../../tools/tool.ts";

export const VALUED_FLAGS = [
  ...["-f", "--file", "-pl", "--projects", "-P", "--activate-profiles", "-rf", "--resume-from", "-T", "--threads"],
  ...["-s", "--settings", "-gs", "--global-settings", "-t", "--toolchains", "-l", "--log-file", "-D", "--define"],
];

const CHECK_FORMAT: Action = { purpose: "Check the formatting", job: "lint" };
const BUILD_IMAGE: Action = { purpose: "Build the container image" };
const PUSH_IMAGE = publishing("Build the container image and push it");

/** The goals that contributors type, by the plugin that gives them. The first for a job is preferred. */
export const PLUGIN_GOALS: Record<string, Record<string, Action>> = {
  "spring-boot-maven-plugin": { "spring-boot:run": DEV_SERVER },
  "quarkus-maven-plugin": { "quarkus:dev": DEV_SERVER },
  "micronaut-maven-plugin": { "mn:run": DEV_SERVER },
  "jetty-maven-plugin": { "jetty:run": DEV_SERVER },
  "liberty-maven-plugin": { "liberty:dev": DEV_SERVER },
  "maven-hpi-plugin": { "hpi:run": DEV_SERVER },
  "javafx-maven-plugin": { "javafx:run": DEV_SERVER },
  "maven-checkstyle-plugin": { "checkstyle:check": linting() },
  "spotless-maven-plugin": { "spotless:apply": formatting(), "spotless:check": CHECK_FORMAT },
  "spring-javaformat-maven-plugin": {
    "spring-javaformat:apply": formatting(),
    "spring-javaformat:validate": CHECK_FORMAT,
  },
  "fmt-maven-plugin": { "fmt:format": formatting(), "fmt:check": CHECK_FORMAT },
  "formatter-maven-plugin": { "formatter:format": formatting(), "formatter:validate": CHECK_FORMAT },
  "maven-pmd-plugin": { "pmd:check": linting() },
  "spotbugs-maven-plugin": { "spotbugs:check": { purpose: "Look for bugs in the compiled code" } },
  "apache-rat-plugin": { "apache-rat:check": { purpose: "Check the licence headers" } },
  "dependency-check-maven": { "dependency-check:check": AUDIT },
  "jacoco-maven-plugin": { "jacoco:report": COVERAGE },
  "flyway-maven-plugin": {
    "flyway:migrate": migrating(),
    "flyway:info": MIGRATION_STATUS,
    "flyway:clean": DROP_DATABASE,
  },
  "liquibase-maven-plugin": { "liquibase:update": migrating(), "liquibase:status": MIGRATION_STATUS },
  "jib-maven-plugin": { "jib:dockerBuild": BUILD_IMAGE, "jib:build": PUSH_IMAGE },
  "docker-maven-plugin": { "docker:build": BUILD_IMAGE },
  "rewrite-maven-plugin": { "rewrite:run": { purpose: "Apply the OpenRewrite recipes to the code" } },
};

/** These goals work on what an earlier phase leaves. */
export const PHASE_BEFORE: Record<string, string> = {
  "spotbugs:check": "compile",
  "jacoco:report": "test",
  "jib:dockerBuild": "package",
  "jib:build": "package",
  "docker:build": "package",
};

const skipsTests = (job: Mode["job"]): Mode => ({
  when: ["-DskipTests", "-Dmaven.test.skip"],
  purpose: "Build the project without running its tests",
  job,
});

export const MAVEN_TOOLS: Tools = {
  mvn: {
    aliases: ["mvnw", "mvnd"],
    isProjectFile: true,
    takesGoals: true,
    selectingFlags: ["-pl", "--projects", "-P"],
    manifests: ["pom.xml"],
    valued: VALUED_FLAGS,
    secrets: { flags: ["-ep", "--encrypt-password", "-emp", "--encrypt-master-password"] },
    modes: [dryRun("-DdryRun")],
    verbs: {
      clean: CLEAN,
      compile: { purpose: "Compile the code" },
      test: testing(skipsTests(null)),
      package: { purpose: "Compile, test and package the project", job: "build", modes: [skipsTests("build")] },
      verify: {
        purpose: "Build the project, and run its integration tests and checks",
        job: "test",
        modes: [skipsTests("build")],
      },
      install: {
        purpose: "Build the project into the local Maven repository",
        job: "build",
        modes: [skipsTests("build")],
      },
      ...each(["site", "javadoc:javadoc", "javadoc:aggregate"], BUILD_DOCS),
      ...each(["deploy", "deploy:*", "site-deploy", "site:deploy", "release:prepare", "release:perform"], PUBLISH),
      ...each(["nexus-staging:deploy", "nexus-staging:release", "central-publishing:publish"], PUBLISH),
      ...each(["docker:push", "dockerfile:push"], PUSH_IMAGE),
      "liquibase:dropAll": DROP_DATABASE,
      ...each(["liquibase:rollback", "flyway:undo"], ROLL_BACK),
      ...each(["exec:java", "exec:exec"], RUN),
      ...each(["spring-boot:test-run", "tomcat7:run", "wildfly:run", "liberty:run", "cargo:run"], DEV_SERVER),
      "quarkus:test": WATCHER,
      "spring-boot:build-image": BUILD_IMAGE,
      "dependency:go-offline": { purpose: "Download the dependencies", isSetUp: true, effects: ["uses-network"] },
      ...Object.fromEntries(Object.values(PLUGIN_GOALS).flatMap((goals) => Object.entries(goals))),
    },
  },
};
