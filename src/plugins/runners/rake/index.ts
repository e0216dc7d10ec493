import { posix } from "node:path";
import picomatch from "picomatch";
import { groupBy, unique, unlessEmpty } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import type { Project, RunnerPlugin } from "../../plugin.ts";
import { taskSyntax } from "../shared/call-syntax.ts";
import { listTasks, type Runner } from "../shared/task-runner.ts";
import type { Rakefile } from "./tasks.ts";

const MAIN = /^[Rr]akefile(\.rb)?$/;

function starterIn(folder: string, project: Project): string[] {
  const has = (place: string, name: string) => project.kindOf(posix.join(place, name)) === "file";
  if (has(folder, "bin/rails") && has(folder, "config/application.rb")) return ["bin/rails"];
  return [...ancestors(folder)].some((each) => has(each, "Gemfile")) ? ["bundle", "exec", "rake"] : ["rake"];
}

const runner: Runner = {
  isMain: (path) => MAIN.test(posix.basename(path)),
  argvOf: (task, folder, project) => [...starterIn(folder, project), task],
};

const findTask = taskSyntax({
  ownCommands: ["runner", "r", "server", "s", "console", "c", "generate", "g", "new"],
  valued: ["-f", "--rakefile", "-r", "-I"],
  folderFlags: ["-C", "--directory"],
  takesSeveral: true,
});

export const rake: RunnerPlugin<Rakefile> = {
  name: "rake",
  about: {
    group: "Tasks",
    title: "Rake",
    reads: "Tasks with their namespaces and arguments, in a Rakefile and the files that it loads",
  },
  dialect: { bracketsOperands: true },
  programs: ["rake", "rails"],
  taskCall(words) {
    const call = findTask(words);
    return call && { ...call, task: call.task.replace(/\[.*/, "") };
  },
  wants: ({ name, reach }) => MAIN.test(name) || (reach !== "context" && name.endsWith(".rake")),
  summarise: async (file) => (await import("./tasks.ts")).readRakefile(file),

  async discover(files, project) {
    const paths = files.map(({ path }) => path);
    const linked = files.map(({ path, facts }) => {
      if (!runner.isMain(path, project)) return { path, facts };
      const isLoaded = picomatch(["rakelib/*.rake", ...facts.loads]);
      const folder = posix.dirname(path);
      const near =
        folder === "."
          ? paths
          : paths.filter((each) => each.startsWith(`${folder}/`)).map((each) => each.slice(folder.length + 1));
      const includes = near
        .filter((each) => each.endsWith(".rake") && isLoaded(each))
        .map((each) => ({ path: each, prefix: "" }));
      return { path, facts: { ...facts, includes } };
    });
    const env = groupBy(
      files.flatMap(({ path, facts }) => facts.env.map(([task, name]) => ({ key: `${path} ${task}`, name }))),
      ({ key }) => key,
    );
    const resources = await listTasks(runner, rake, linked, project);
    for (const { record, path, name } of resources)
      record.env = unlessEmpty(
        unique([...(record.env ?? []), ...(env.get(`${path} ${name}`) ?? []).map((each) => each.name)]).sort(),
      );
    return { resources };
  },
};
