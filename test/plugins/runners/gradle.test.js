import { expect, test } from "vitest";
import { gradle } from "../../../src/plugins/runners/gradle/index.ts";
import { declaredProjects } from "../../support/projects.js";
import { testCommands, testTasks } from "../../support/tasks.js";

testTasks("build.gradle", [
  ["Groovy", "task a {\n  description 'Do it'\n}\n/*\ntask b\n*/\n", ["gradle a … # Do it"]],
  ["Groovy's options", "task a(type: Zip, description: 'Zip it') {\n}\n", ["gradle a … # Zip it"]],
  [
    "Kotlin, in a subproject with a wrapper",
    {
      "settings.gradle.kts": 'include("app")',
      gradlew: "",
      "app/build.gradle.kts":
        'tasks.register<Exec>("wipe") {\n  commandLine("rm", "-rf", "x")\n}\nval reset by tasks.registering {\n  dependsOn("wipe")\n}\n',
    },
    ["./gradlew :app:wipe … +deletes-files", "./gradlew :app:reset … +deletes-files"],
  ],
]);

const ANDROID = {
  "settings.gradle": "include ':app',\n  ':model'\n",
  "app/build.gradle": `apply plugin: 'com.android.application'
android {
  flavorDimensions 'store', 'price'
  productFlavors {
    free { dimension 'price' }
    play { dimension 'store' }
  }
}`,
  "model/build.gradle": "plugins { id 'java-library' }",
};
const TWINS = ["a", "b", "c", "d"];

testCommands(
  "build.gradle.kts",
  [
    [
      "the ways to register a task",
      `tasks {
  register("a")
  val b by registering(Copy::class) {}
}
project.tasks.create("c", Zip::class.java)
tasks.register(name = "d")
tasks.register("for\${each}")
tasks.register("for" + each)
configurations.create("e")`,
      ["gradle a", "gradle b", "gradle c", "gradle d"],
    ],
    [
      "the settings give a project's folder, and leave others out",
      {
        "settings.gradle": "include 'core'\nproject(':core').projectDir = new File(rootDir, 'libs/core')\n",
        "libs/core/build.gradle": "task gen",
        "old/build.gradle": "task gone",
      },
      ["gradle :core:gen"],
    ],
    [
      "a project that code includes is named by its folder",
      { "settings.gradle": "names.each { include it }", "libs/core/build.gradle": "task gen" },
      ["gradle -p libs/core gen"],
    ],
    [
      "an included build uses the wrapper above it, and one of plugins has no commands",
      {
        gradlew: "",
        "settings.gradle": "pluginManagement { includeBuild 'logic' }\nincludeBuild 'parts'",
        "parts/settings.gradle": "",
        "parts/build.gradle": "task gen",
        "logic/settings.gradle": "",
        "logic/build.gradle": "task inner",
      },
      ["../gradlew gen @parts"],
    ],
    [
      "plugins from a catalog, less those that are not applied",
      {
        "gradle/libs.versions.toml":
          '[plugins]\nspring-boot = "org.springframework.boot:3.4.1"\nfmt = { id = "com.diffplug.spotless" }\n',
        "build.gradle.kts": "plugins {\n  alias(libs.plugins.spring.boot)\n  alias(libs.plugins.fmt) apply false\n}",
      },
      ["gradle bootRun +keeps-running"],
    ],
    [
      "convention plugins, as scripts and as classes",
      {
        "build.gradle.kts": "plugins { id(Own.base) }",
        "buildSrc/src/main/kotlin/Own.kt": 'object Own {\n  const val base = "own.base"\n}',
        "buildSrc/src/main/kotlin/own.base.gradle.kts":
          'plugins { id("own.style") }\ntasks.register("report") { description = "Report" }\ntasks.register("inner")',
        "buildSrc/build.gradle.kts":
          'gradlePlugin { plugins { register("style") {\n  id = "own.style"\n  implementationClass = "own.Style"\n} } }',
        "buildSrc/src/main/kotlin/own/Style.kt":
          'class Style { fun apply(it: Project) { it.pluginManager.apply("dev.detekt") } }',
      },
      ["gradle report", "gradle detekt"],
    ],
    [
      "an applied script",
      { "build.gradle": 'apply from: "$rootDir/gradle/more.gradle"', "gradle/more.gradle": "task more" },
      ["gradle more"],
    ],
    [
      "a task of many modules is listed once",
      {
        "settings.gradle": TWINS.map((name) => `include '${name}'`).join("\n"),
        ...Object.fromEntries(TWINS.map((name) => [`${name}/build.gradle`, "task docs"])),
      },
      ["gradle docs"],
    ],
    [
      "a project that only some machines include gives the build no tasks",
      {
        "settings.gradle": "if (hasSdk) {\n  include 'droid'\n}",
        "droid/build.gradle": "plugins { id 'com.android.library' }",
      },
      [],
    ],
    [
      "Android's variants",
      ANDROID,
      ["lint", "assembleDebug", "connectedAndroidTest", ":app:assemblePlayFreeDebug", ":app:installPlayFreeDebug"].map(
        (task) => `gradle ${task}`,
      ),
    ],
  ],
  { except: ["gradle build", "gradle test", "gradle check", "gradle clean +deletes-files"] },
);

test("a build is one project, whose modules each have a task for one test", async () => {
  const [project, ...others] = await declaredProjects(gradle, { ...ANDROID, gradlew: "" });
  expect(others).toEqual([]);
  expect(project.defaults).toEqual({ build: "./gradlew build", test: "./gradlew test", lint: "./gradlew lint" });
  expect(project.testOne).toMatchObject({
    run: "./gradlew <project> --tests <class>",
    members: { app: ":app:testPlayFreeDebugUnitTest", model: ":model:test" },
  });
  expect(project.start("gradle", [], ".")).toEqual(["./gradlew"]);
});

test("a multiplatform build has no `test`", async () => {
  const [{ defaults, testOne }] = await declaredProjects(gradle, {
    "build.gradle.kts": 'plugins { kotlin("multiplatform") }\nkotlin { jvm() }',
  });
  expect([defaults.test, testOne.run]).toEqual(["gradle allTests", "gradle jvmTest --tests <class>"]);
});
