import { testTasks } from "../../support/tasks.js";

testTasks("build.gradle", [
  ["Groovy", "task a {\n  description 'Do it'\n}\n/*\ntask b\n*/\n", ["gradle a … # Do it"]],
  [
    "Kotlin, in a subproject with a wrapper",
    {
      "settings.gradle.kts": "",
      gradlew: "",
      "app/build.gradle.kts":
        'tasks.register<Exec>("wipe") {\n  commandLine("rm", "-rf", "x")\n}\nval reset by tasks.registering {\n  dependsOn("wipe")\n}\n',
    },
    ["./gradlew :app:wipe … +deletes-files", "./gradlew :app:reset … +deletes-files"],
  ],
]);
