import { posix } from "node:path";
import type { TestCommand } from "../../../catalog/record.ts";
import { groupBy } from "../../../util/json.ts";
import type { Summarised } from "../../plugin.ts";
import { type BuildCommand, type BuildRoot, withoutRepeats } from "../shared/build-command.ts";
import { flag } from "../shared/tool.ts";
import { taskName } from "./calls.ts";
import { isSolution, type LocalTools, type ModelSnapshot, type ProjectFile } from "./files.ts";

export interface Member extends Summarised<ProjectFile> {
  /** What names it in a command at the build's root: its folder, or its file where the folder holds several. */
  target: string;
  snapshots: Summarised<ModelSnapshot>[];
  /** Entity Framework can make its context without starting an application. */
  hasContextFactory: boolean;
}

/** A solution, or a project that is in none. */
export interface Build extends BuildRoot {
  /** The manifest's name, where its folder holds others that `dotnet` could mean. */
  target: string[];
  members: Member[];
  localTools?: Summarised<LocalTools>;
  usesTestingPlatform: boolean;
}

const RUN_DESCRIPTIONS: Partial<Record<ProjectFile["role"], (name: string) => string>> = {
  host: (name) => `Start all services through the Aspire host ${name}.`,
  web: (name) => `Start the ${name} web server.`,
  worker: (name) => `Start the ${name} background worker.`,
  program: (name) => `Run the ${name} program.`,
};
const DESIGN_PACKAGES = ["microsoft.entityframeworkcore.design", "microsoft.entityframeworkcore.tools"];

const hasRole = (role: ProjectFile["role"]) => (member: Member) => member.facts.role === role;
/** A program among the tests is one that they start. */
const isRunnable = ({ facts, target }: Member) => facts.role in RUN_DESCRIPTIONS && !/(^|\/)tests?\//i.test(target);
const projectFlag = (name: string, { target }: Member) => (target === "." ? [] : [name, target]);
const memberFolder = ({ path }: Member, { folder }: Build) => posix.relative(folder, posix.dirname(path)) || ".";

function standardCommands({ manifest: path, target, members, usesTestingPlatform }: Build): BuildCommand[] {
  const command = (name: string, job: BuildCommand["job"], words = target) => ({
    name,
    job,
    path,
    argv: ["dotnet", name, ...words],
  });
  const testTarget =
    usesTestingPlatform && target.length ? [isSolution(path) ? "--solution" : "--project", ...target] : target;
  const filter = usesTestingPlatform
    ? []
    : [flag("--filter", "Only the tests that fit, such as FullyQualifiedName~SomeClass.", "string")];
  return [
    command("restore", "install"),
    command("build", "build"),
    ...(members.some(hasRole("test")) ? [{ ...command("test", "test", testTarget), arguments: filter }] : []),
    command("format", "format"),
  ];
}

function runCommands(build: Build): BuildCommand[] {
  const members = build.members.filter(isRunnable);
  const hosts = members.filter(hasRole("host"));
  const [main, rival] = hosts.length ? hosts : members.filter(hasRole("web"));
  return members.map((member) => {
    const { role, description } = member.facts;
    return {
      name: taskName("run", memberFolder(member, build)),
      description: [RUN_DESCRIPTIONS[role]?.(posix.parse(member.path).name), description].filter(Boolean).join(" "),
      argv: ["dotnet", "run", ...projectFlag("--project", member)],
      path: member.path,
      effects: role === "program" ? [] : ["keeps-running"],
      job: member === main && !rival ? "dev" : undefined,
    };
  });
}

function toolCommands({ localTools }: Build): BuildCommand[] {
  if (!localTools?.facts.tools.length) return [];
  const { path, facts } = localTools;
  const after = ["dotnet tool restore"];
  const commands = facts.tools.flatMap(({ command, version }): BuildCommand[] => {
    const name = command.replace(/^dotnet-/, "");
    if (name === "ef") return [];
    // CSharpier has had subcommands since 1.0.
    const verb = name === "csharpier" && !version.startsWith("0.") ? ["format"] : [];
    if (name === "csharpier" || name === "fantomas")
      return [{ name, path, after, job: "format", argv: ["dotnet", name, ...verb, "."] }];
    return [
      {
        name,
        path,
        after,
        job: null,
        isMinor: true,
        argv: ["dotnet", name],
        description: `Run the local tool ${name}.`,
      },
    ];
  });
  return [{ name: "tool restore", path, job: null, argv: ["dotnet", "tool", "restore"] }, ...commands];
}

/** The project that Entity Framework starts to reach a project's migrations. Undefined where that is not clear. */
function startupProject(owner: Member, members: Member[]): Member | undefined {
  const hasDesign = ({ facts }: Member) => DESIGN_PACKAGES.some((name) => facts.packages.includes(name));
  if (hasDesign(owner) && (isRunnable(owner) || owner.hasContextFactory)) return owner;
  const [only, other] = members.filter(
    (each) => isRunnable(each) && hasDesign(each) && each.facts.references.includes(owner.path),
  );
  return other ? undefined : only;
}

function migrationCommands(build: Build): BuildCommand[] {
  const after = build.localTools?.facts.tools.some(({ command }) => command === "dotnet-ef")
    ? ["dotnet tool restore"]
    : [];
  const isAlone = build.members.flatMap(({ snapshots }) => snapshots).length === 1;
  return build.members.flatMap((owner) => {
    const startup = owner.snapshots.length ? startupProject(owner, build.members) : undefined;
    if (!startup) return [];
    const contexts = groupBy(owner.snapshots, ({ facts }) => facts.context);
    return [...contexts].flatMap(([context, snapshots]): BuildCommand[] => {
      const chosen = contexts.size > 1 ? ["--context", context] : [];
      const flags = [
        ...projectFlag("--project", owner),
        ...(startup === owner ? [] : ["--startup-project", startup.target]),
        ...chosen,
      ];
      const command = (words: string, ...operands: string[]) => ({
        name: [taskName(`ef ${words}`, memberFolder(owner, build)), ...chosen].join(" "),
        argv: ["dotnet", "ef", ...words.split(" "), ...operands, ...flags],
        path: owner.path,
        otherPaths: snapshots.map(({ path }) => path),
        after,
      });
      return [
        { ...command("database update"), job: isAlone ? "migrate" : undefined },
        {
          ...command("migrations add", "<name>"),
          job: null,
          arguments: [{ name: "name", required: true, fills: "<name>", help: "The migration's name." }],
        },
      ];
    });
  });
}

export function listCommands(build: Build): BuildCommand[] {
  // A formatter that the project installs comes before the SDK's.
  return withoutRepeats([
    ...toolCommands(build),
    ...standardCommands(build),
    ...runCommands(build),
    ...migrationCommands(build),
  ]);
}

/** Under the Microsoft Testing Platform, each framework has a filter of its own. */
function testFilter({ facts: { packages } }: Member, { usesTestingPlatform }: Build): string {
  if (usesTestingPlatform && packages.some((name) => name.startsWith("xunit"))) return "--filter-class '*.<name>'";
  return usesTestingPlatform && packages.includes("tunit")
    ? "--treenode-filter '/*/*/<name>/*'"
    : "--filter 'FullyQualifiedName~<name>'";
}

export function testOne(build: Build): TestCommand | undefined {
  const tests = build.members.filter(hasRole("test"));
  const [first] = tests;
  if (!first) return undefined;
  const command = (member: Member) =>
    `dotnet test ${build.usesTestingPlatform ? "--project " : ""}<project> ${testFilter(member, build)}`;
  const others = tests.filter((member) => command(member) !== command(first));
  return {
    run: command(first),
    variants: others.length
      ? others.map((member) => ({ pattern: `${posix.dirname(member.path)}/*`, run: command(member) }))
      : undefined,
    members: Object.fromEntries(tests.map(({ path, target }) => [posix.dirname(path), target])),
  };
}
