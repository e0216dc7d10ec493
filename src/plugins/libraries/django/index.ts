import { posix } from "node:path";
import type { Command } from "../../../analysis/command/command.ts";
import { objectWith, type Reading } from "../../../analysis/command/library.ts";
import { lookUp } from "../../../analysis/evaluate/methods.ts";
import { getMember } from "../../../analysis/evaluate/objects.ts";
import { Args, Class, Dict, textOf, Unknown, type Value } from "../../../analysis/evaluate/values.ts";
import { ancestors } from "../../../util/paths.ts";
import type { LibraryPlugin, Project, SourcePlugin } from "../../plugin.ts";
import { type Resource, scriptResource } from "../../resource.ts";
import { pythonIn } from "../../sources/python-packages/environment.ts";
import { ARGPARSE, parserOf } from "../argparse.ts";
import { addBuiltIn, addCommonFlags, BUILT_IN } from "./built-in.ts";

const COMMAND_FILE = /(?:^|\/)management\/commands\/([A-Za-z]\w*)\.py$/;
/** Base classes that add no flags to the common ones. */
const PLAIN_BASE = /^(django\..*\.BaseCommand|django_rich\.management\.RichCommand)$/;

/** What the `add_arguments` of a base class from Django itself declares. False for any other class. */
function addInherited(command: Command, base: string): boolean {
  const builtIn = lookUp(BUILT_IN, base.match(/^django\..*\.commands\.(\w+)\.Command$/)?.[1] ?? "");
  const label = base.match(/^django\..*\.(Label|App)Command$/)?.[1];
  if (builtIn) addBuiltIn(command, builtIn);
  else if (label) command.add({ name: label === "App" ? "app_label" : "label", nargs: "+", required: true });
  return Boolean(builtIn ?? label) || PLAIN_BASE.test(base);
}

/** Does what Django does with a command's class, up to its parser. */
function start(kind: Value, reading: Reading): void {
  const { machine } = reading;
  const command = reading.newCommand("django");
  // Base classes and mixins often lie beside the commands.
  const { source } = machine.entry;
  if (!source.wildcards.length && !source.statements.some(({ writes }) => writes.includes("Command"))) {
    command.miss("it defines no Command");
    return;
  }
  const bases = (kind instanceof Class ? kind.lineage() : [kind]).flatMap((base) =>
    base instanceof Unknown ? (base.path ?? "a class") : [],
  );
  const inherit = () => {
    for (const base of bases)
      if (!machine.semantics.isStandard(base) && !addInherited(command, base))
        command.miss(`it extends ${base}, whose flags are not in the project`);
    return null;
  };
  const parser = parserOf(command, reading);
  const self = Object.assign(new Dict(), {
    base: objectWith(undefined, { add_arguments: inherit, create_parser: () => parser }),
  });
  if (kind instanceof Class) self.instanceOf = kind;
  const call = (name: string, ...values: Value[]) =>
    machine.call(getMember(self.instanceOf ? self : self.base, name, machine), new Args(values), { always: true });
  command.description = kind instanceof Class ? (textOf(kind.find("help")) ?? kind.node.doc) : undefined;
  call("create_parser", new Unknown(), new Unknown());
  call("add_arguments", parser);
  addCommonFlags(command);
  reading.parse(command);
}

/** `manage.py` itself has Django's own commands. The project's are entries of their own. */
function manage(reading: Reading): Value {
  const root = reading.newCommand("django").missChildren("each installed app may add commands");
  Object.assign(root, { description: "Run one of Django's management commands.", needsCommand: true });
  for (const [name, builtIn] of Object.entries(BUILT_IN))
    addBuiltIn(root.attach(reading.newCommand("django"), name), builtIn);
  reading.parse(root);
  return null;
}

/** The nearest `manage.py` above a command, or else the workspace's topmost. */
function managerOf(path: string, managers: string[], project: Project): string | undefined {
  const above = [...ancestors(posix.dirname(path))].map((folder) => posix.join(folder, "manage.py"));
  return above.find((each) => project.kindOf(each) === "file") ?? managers[0];
}

async function commandAt(path: string, name: string, managers: string[], project: Project): Promise<Resource> {
  const manager = managerOf(path, managers, project);
  const cwd = posix.dirname(manager ?? "manage.py");
  const shebang = manager ? project.scripts.get(manager)?.interpreter : undefined;
  const python = await pythonIn(manager ? cwd : posix.dirname(path), cwd, project, shebang);
  return {
    ...scriptResource(path, project),
    declaredBy: "it is a Django management command",
    program: { path, entry: "Command", starter: "django" },
    calledAs: manager ? { path: manager, word: name } : undefined,
    record: manager
      ? { argv: [...python, "manage.py", name], cwd }
      : { argv: [...python, "-m", "django", name], note: "It needs DJANGO_SETTINGS_MODULE, with its app installed." },
  };
}

export const django: LibraryPlugin & SourcePlugin<true> = {
  name: "django",
  about: {
    group: "Python",
    title: "Django",
    reads: "Every management command, with its `help` and inherited flags; Django's own, under `manage.py`",
  },
  dialect: { ...ARGPARSE, flagSpelling: "prefix" },
  library: {
    language: "python",
    modules: /^django\.core\.management(\.base)?$/,
    mentions: /\bexecute_from_command_line\b/,
    markers: /\bexecute_from_command_line\(/,
    describe: (reading) => ({
      resolve: (path) =>
        path === "django.core.management.execute_from_command_line" ? () => manage(reading) : undefined,
      start: (kind) => start(kind, reading),
    }),
  },

  wants: ({ name }) => name === "manage.py",
  summarise: () => true,
  async discover(files, project) {
    const paths = [...project.scripts.keys()];
    const managers = files.map(({ path }) => path).sort((a, b) => a.length - b.length);
    const resources: Resource[] = [];
    for (const path of paths) {
      const name = path.includes("management/") ? path.match(COMMAND_FILE)?.[1] : undefined;
      if (name) resources.push(await commandAt(path, name, managers, project));
    }
    return { resources };
  },
};
