import { posix } from "node:path";
import {
  DEV_SERVER,
  DROP_DATABASE,
  dryRun,
  each,
  migrating,
  PUBLISH,
  publishing,
  watches,
} from "../../tools/actions.ts";
import { ancestors } from "../../util/paths.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { taskSyntax } from "./shared/call-syntax.ts";
import { lineFinder } from "./shared/task-lines.ts";
import { taskResource } from "./shared/task-resource.ts";
import { finishTask, type TaskFile } from "./shared/tasks.ts";

const NAME = String.raw`["']([\w-]+)["']`;
const REGISTERS = new RegExp(
  String.raw`^[ \t]*(?:(?:va[lr]|def) \w+ = )?(?:(?:tasks\.(?:register|create)|task)(?:<[\w.]+>)?[ (]${NAME}|task +(\w+)|val (\w+) by tasks\.(?:registering|creating)).*`,
  "gm",
);
/** What the JVM plugins give every project. */
const STANDARD = {
  build: "Compile, test and assemble the project.",
  test: "Run the unit tests.",
  check: "Run all checks.",
  clean: "Delete what was built.",
};

interface Facts extends TaskFile {
  isJvm: boolean;
}

function readBuild(written: string): Facts {
  const text = written.replace(/^[ \t]*\/\*[\s\S]*?\*\//gm, (comment) => comment.replace(/[^\n]/g, ""));
  const lineOf = lineFinder(text);
  const tasks = [...text.matchAll(REGISTERS)].map(({ 0: head, 1: quoted, 2: bare, 3: delegated, index }) => {
    const rest = text.slice(index, index + 4000);
    // Its block ends at the brace that is indented as its first line is.
    const body = head.trimEnd().endsWith("{") ? (rest.split(`\n${head.match(/^[ \t]*/)?.[0]}}`)[0] ?? "") : head;
    const stringsAfter = (call: RegExp) =>
      [...(body.match(call)?.[1] ?? "").matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, a, b = ""]) => a ?? b);
    const command = stringsAfter(/\bcommandLine\b(.*)/).join(" ");
    return finishTask({
      name: quoted ?? bare ?? delegated ?? "",
      description: stringsAfter(/\bdescription\b *[=(:]?\s*("[^"]*"|'[^']*')/)[0],
      commands: command ? [{ text: command, line: lineOf(head) }] : [],
      needs: stringsAfter(/\bdependsOn\b(.*)/),
      doesMore: true,
    });
  });
  return { tasks, isJvm: /\bjava(-library)?\b|\bkotlin\b|\bandroid\b|\bapplication\b/.test(text) };
}

export const gradle: RunnerPlugin<Facts> = {
  name: "gradle",
  about: {
    group: "Tasks",
    title: "Gradle",
    reads: "Registered tasks with their descriptions; `build`, `test`, `check` and `clean`",
  },
  programs: ["gradle"],
  taskCall: taskSyntax({
    valued: ["-x", "--exclude-task", "--tests"],
    folderFlags: ["-p", "--project-dir"],
    takesSeveral: true,
  }),
  tools: {
    gradle: {
      aliases: ["gradlew"],
      isProjectFile: true,
      runsTasks: true,
      modes: [dryRun("-m"), watches("-t", "--continuous")],
      verbs: {
        ...each(["*publishToMavenLocal", "*PublicationToMavenLocal"], {}),
        ...each(["publish*", "*:publish*"], PUBLISH),
        ...each(["jib", "*:jib"], publishing("Build the container image and push it")),
        ...each(["*bootRun", "*quarkusDev"], DEV_SERVER),
        ...each(["*flywayClean", "*dropAll"], DROP_DATABASE),
        "*flywayMigrate": migrating(),
      },
    },
  },
  wants: ({ name }) => name === "build.gradle" || name === "build.gradle.kts",
  summarise: ({ text }) => readBuild(text),

  discover(files, project) {
    const has = (folder: string, ...names: string[]) => names.some((name) => project.exists(posix.join(folder, name)));
    const started = new Set<string>();
    const resources = files.flatMap(({ path, facts }) => {
      const folder = posix.dirname(path);
      if (/(^|\/)(buildSrc|build-logic)(\/|$)/.test(folder)) return [];
      const cwd = [...ancestors(folder)].find((each) => has(each, "settings.gradle", "settings.gradle.kts")) ?? folder;
      const prefix = cwd === folder ? "" : `:${posix.relative(cwd, folder).replaceAll("/", ":")}:`;
      const isFirst = facts.isJvm && !started.has(cwd) && started.add(cwd);
      const standard = Object.entries(isFirst ? STANDARD : {}).map(([name, description]) =>
        finishTask({ name, description, commands: [] }),
      );
      const tasks = [
        ...facts.tasks.map((task) => ({
          ...task,
          name: prefix + task.name,
          needs: task.needs?.map((name) => (name.startsWith(":") ? name : prefix + name)),
        })),
        ...standard.filter(({ name }) => prefix || !facts.tasks.some((own) => own.name === name)),
      ];
      return tasks.map((task) => {
        const { record, ...resource } = taskResource({ ...task, path }, gradle, {
          argv: [has(cwd, "gradlew") ? "./gradlew" : "gradle", task.name],
          cwd,
        });
        // Gradle has flags of its own for every task.
        return { ...resource, record: { ...record, complete: false } };
      });
    });
    return { resources };
  },
};
