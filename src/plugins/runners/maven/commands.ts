import { groupBy, unique, unlessEmpty } from "../../../util/json.ts";
import { type BuildCommand, commandLine, withoutRepeats } from "../shared/build-command.ts";
import { flag } from "../shared/tool.ts";
import { taskName } from "./calls.ts";
import type { Pom } from "./pom.ts";
import { PHASE_BEFORE, PLUGIN_GOALS } from "./tools.ts";

export interface Module {
  path: string;
  /** Its folder from the build's root, as `-pl` takes it. Empty for the root. */
  selector: string;
  pom: Pom;
}

export interface Build {
  launcher: string;
  root: Module;
  /** The root first. */
  modules: Module[];
}

const MOST_SELECTED = 6;
/** The phases that people type, each with those of the lifecycle that it is the first to reach. */
const TYPED_PHASES: [typed: string, reaches: string[]][] = [
  [
    "compile",
    [
      "validate",
      "initialize",
      "generate-sources",
      "process-sources",
      "generate-resources",
      "process-resources",
      "compile",
    ],
  ],
  [
    "test",
    [
      "process-classes",
      "generate-test-sources",
      "generate-test-resources",
      "process-test-resources",
      "test-compile",
      "test",
    ],
  ],
  ["package", ["prepare-package", "package"]],
  ["verify", ["pre-integration-test", "integration-test", "post-integration-test", "verify"]],
];
/** A profile with one of these prepares a release. */
const RELEASE_PLUGINS = new Set([
  ...["maven-gpg-plugin", "maven-source-plugin", "maven-deploy-plugin", "maven-release-plugin"],
  ...["nexus-staging-maven-plugin", "central-publishing-maven-plugin", "jreleaser-maven-plugin"],
]);
/** Bound to a phase, these may push an image. */
const IMAGE_PLUGINS = new Set(["jib-maven-plugin", "docker-maven-plugin", "dockerfile-maven-plugin"]);

const ownPlugins = ({ plugins, profiles }: Pom) => [
  ...plugins,
  ...profiles.flatMap((each) => (each.isAutomatic ? each.plugins : [])),
];

function lifecycleCommands({ launcher, root, modules }: Build): BuildCommand[] {
  const profiles = unique(modules.flatMap(({ pom }) => pom.profiles.map(({ name }) => name)));
  const options = [
    ...(modules.length > 1
      ? [
          flag("-pl --projects", "Only these modules: their folders, with commas between.", "string"),
          flag("-am --also-make", "Also build the modules that those need."),
        ]
      : []),
    ...(profiles.length
      ? [flag("-P --activate-profiles", `Profiles, with commas between: ${profiles.join(", ")}.`, "string")]
      : []),
  ];
  const phase = (name: string, job?: BuildCommand["job"]) => ({
    name,
    job,
    argv: [launcher, name],
    path: root.path,
    arguments: options,
  });
  return [phase("package", "build"), phase("test", "test"), phase("verify")];
}

/** A server is started in one module, which finds the others in the local repository. */
function serverCommands(goal: string, plugin: string, { launcher, modules }: Build): BuildCommand[] {
  const servers = modules.filter(({ pom }) => !pom.isAggregator && ownPlugins(pom).includes(plugin));
  return servers.map(({ selector, path, pom }) => ({
    name: taskName(goal, selector),
    description: `Start ${pom.name} as a development server.`,
    argv: [launcher, goal, ...(selector ? ["-pl", selector] : [])],
    after: selector ? [commandLine(launcher, "install", "-DskipTests", "-pl", selector, "-am")] : [],
    job: servers.length === 1 ? "dev" : undefined,
    path,
  }));
}

function pluginCommands(build: Build): BuildCommand[] {
  const { launcher, root, modules } = build;
  return Object.entries(PLUGIN_GOALS).flatMap(([plugin, goals]) => {
    const users = modules.filter(({ pom }) => ownPlugins(pom).includes(plugin));
    const [first] = users;
    if (!first) return [];
    // The modules that inherit from a parent get its plugins, and `-pl` with the parent would leave them out.
    const isEverywhere =
      first === root || (users.some(({ pom }) => pom.isAggregator) && root.pom.managedPlugins.includes(plugin));
    const selected = isEverywhere ? undefined : users.map(({ selector }) => selector).join(",");
    const canSelect = users.length <= MOST_SELECTED && !users.some(({ pom }) => pom.isAggregator);
    return Object.entries(goals).flatMap(([goal, { job }]): BuildCommand[] => {
      if (job === "dev") return serverCommands(goal, plugin, build);
      if (!isEverywhere && !canSelect) return [];
      const phase = PHASE_BEFORE[goal];
      const isWholeJob = isEverywhere || (job === "migrate" && users.length === 1);
      return [
        {
          name: taskName(goal, selected),
          aliases: selected ? [goal] : undefined,
          argv: [launcher, goal, ...(selected ? ["-pl", selected] : [])],
          after: phase ? [commandLine(launcher, phase)] : [],
          job: isWholeJob && job !== "test-one" ? job : undefined,
          path: first.path,
        },
      ];
    });
  });
}

/** The phase that runs all that a profile adds. Undefined where that is past `verify`, or outside the lifecycle. */
function phaseToType(phases: string[]): string | undefined {
  const places = phases
    .filter((phase) => phase !== "none")
    .map((phase) => TYPED_PHASES.findIndex(([, reaches]) => reaches.includes(phase)));
  if (places.includes(-1)) return undefined;
  return places.length ? TYPED_PHASES[Math.max(...places)]?.[0] : "verify";
}

/** One command for each profile that has to be asked for and that adds work. Any other is only a value of `-P`. */
function profileCommands({ launcher, modules }: Build): BuildCommand[] {
  const all = modules.flatMap((module) => module.pom.profiles.map((profile) => ({ module, profile })));
  return [...groupBy(all, ({ profile }) => profile.name)].flatMap(([name, declared]): BuildCommand[] => {
    const merge = (key: "plugins" | "executedPlugins" | "phases" | "modules") =>
      unique(declared.flatMap(({ profile }) => profile[key]));
    const [first] = declared;
    const executed = merge("executedPlugins");
    const isRelease = merge("plugins").some((plugin) => RELEASE_PLUGINS.has(plugin) || IMAGE_PLUGINS.has(plugin));
    if (!first || first.profile.isAutomatic || isRelease || /release|deploy|publish/i.test(name)) return [];
    const added = merge("modules");
    const phase = phaseToType(added.length ? [] : merge("phases"));
    if (!phase || !(executed.length || added.length)) return [];
    const selected = declared.length === 1 && !first.module.pom.isAggregator ? first.module.selector : "";
    const work = [
      unlessEmpty(executed) && `runs ${executed.join(", ")}`,
      unlessEmpty(added) && `adds the modules ${added.join(", ")}`,
    ];
    return [
      {
        name: taskName(phase, selected, name),
        description: `Build with the ${name} profile, which ${work.filter(Boolean).join(" and ")}.`,
        argv: [launcher, phase, ...(selected ? ["-pl", selected, "-am"] : []), `-P${name}`],
        path: first.module.path,
        job: null,
        isMinor: true,
      },
    ];
  });
}

export const listCommands = (build: Build) =>
  withoutRepeats([...lifecycleCommands(build), ...pluginCommands(build), ...profileCommands(build)]);
