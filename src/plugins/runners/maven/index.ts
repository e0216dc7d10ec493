import { posix } from "node:path";
import type { TestCommand } from "../../../catalog/record.ts";
import type { DeclaredProject } from "../../declared-project.ts";
import type { Project, RunnerPlugin } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { commandResource, defaultCommands, launcher, startsThroughWrapper } from "../shared/build-command.ts";
import { mavenCall } from "./calls.ts";
import { type Build, listCommands, type Module } from "./commands.ts";
import { type Pom, readPom } from "./pom.ts";
import { MAVEN_TOOLS } from "./tools.ts";

/** A POM among a module's sources is an archetype's template, or the input of a test. */
const IS_SOURCE = /(^|\/)src\/(it|main|test)\//;

const modulePom = (parent: string, module: string) =>
  posix.join(parent, "..", module, module.endsWith(".xml") ? "" : "pom.xml");

/** The modules that a plain command builds. */
async function loadModules(root: Module, project: Project): Promise<Module[]> {
  const found = new Map([[root.path, root]]);
  for (const { path: parent, pom } of found.values()) {
    const ofProfiles = pom.profiles.flatMap(({ isAutomatic, modules }) => (isAutomatic ? modules : []));
    for (const path of [...pom.modules, ...ofProfiles].map((module) => modulePom(parent, module))) {
      const facts = found.has(path) ? undefined : await project.factsOf(maven, path);
      if (facts)
        found.set(path, { path, pom: facts, selector: posix.relative(posix.dirname(root.path), posix.dirname(path)) });
    }
  }
  return [...found.values()];
}

function testOne({ launcher, modules }: Build): TestCommand {
  const hasFailsafe = modules.some(({ pom }) => pom.plugins.includes("maven-failsafe-plugin"));
  const isModular = modules.length > 1;
  // The modules that `-am` adds have no such test, which must not fail the build.
  const forgiving = "-Dsurefire.failIfNoSpecifiedTests=false";
  const scope = isModular ? " -pl <project> -am" : "";
  const integration = `${launcher} verify${scope} -Dit.test=<name> -Dtest=none ${forgiving}`;
  return {
    run: `${launcher} test${scope} -Dtest=<name>${isModular ? ` ${forgiving}` : ""}`,
    variants: hasFailsafe
      ? [
          {
            pattern: "*IT.java",
            run: isModular ? `${integration} -Dfailsafe.failIfNoSpecifiedTests=false` : integration,
          },
        ]
      : undefined,
    members: isModular
      ? Object.fromEntries(modules.map(({ path, selector }) => [posix.dirname(path), selector || "."]))
      : undefined,
  };
}

export const maven: RunnerPlugin<Pom> = {
  name: "maven",
  about: {
    group: "Tasks",
    title: "Maven",
    reads: "Modules, profiles and the goals of well-known plugins, through the wrapper",
  },
  programs: ["mvn"],
  taskCall: mavenCall,
  tools: MAVEN_TOOLS,
  wants: ({ name, path, namedBy }) => namedBy === "maven" || (name === "pom.xml" && !IS_SOURCE.test(path)),
  summarise: ({ text }) => readPom(text),

  async discover(files, project) {
    const modulePaths = new Set(
      files.flatMap(({ path, facts }) =>
        [facts, ...facts.profiles].flatMap(({ modules }) => modules.map((module) => modulePom(path, module))),
      ),
    );
    const resources: Resource[] = [];
    const projects: DeclaredProject[] = [];
    for (const { path, facts } of files.filter((file) => !modulePaths.has(file.path))) {
      const folder = posix.dirname(path);
      const root = { path, pom: facts, selector: "" };
      const build = {
        root,
        modules: await loadModules(root, project),
        launcher: launcher("mvn", "mvnw", folder, project),
      };
      const commands = listCommands(build);
      resources.push(...commands.map((command) => commandResource(command, { folder, manifest: path }, maven)));
      projects.push({
        ecosystem: "maven",
        manifest: path,
        folder,
        tools: ["mvn"],
        endings: [".java", ".kt", ".scala", ".groovy"],
        defaults: defaultCommands(commands),
        testOne: testOne(build),
        start: startsThroughWrapper("mvn", "mvnw", folder, project),
      });
    }
    return { resources, projects };
  },
};
