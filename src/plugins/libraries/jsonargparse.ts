import type { Command, Draft } from "../../analysis/command/command.ts";
import type { Reading } from "../../analysis/command/library.ts";
import { CONSTRUCTOR } from "../../analysis/evaluate/classes.ts";
import { getMember } from "../../analysis/evaluate/objects.ts";
import {
  Class,
  Closure,
  Dict,
  type Handle,
  listOf,
  type Native,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { namesOf } from "../languages/python/reflection.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { ARGPARSE, parserOf } from "./argparse.ts";
import { byName, declareFields, type Style, spelledOut } from "./shared/signature.ts";

const style: Style = {
  flagOf: (path) => `--${path.join(".")}`,
  switchOf: spelledOut,
  memberOf: byName,
  lists: "literal",
  nests: true,
};
const withPositionals: Style = { ...style, isPositional: ({ hasDefault }, path) => !hasDefault && path.length === 1 };

const CONFIG: Draft = {
  flags: ["--config"],
  takesValue: true,
  type: "path",
  help: "A file with settings.",
  common: true,
};

const nameOf = (component: Value) =>
  component instanceof Closure ? component.original.node.name : component instanceof Class ? component.name : undefined;

function declare(command: Command, component: Value | undefined, chosen: Style, reading: Reading): void {
  const { machine } = reading;
  const addChild = (name: Value | undefined, member: Value) =>
    declare(command.attach(reading.newCommand("jsonargparse"), stringOf(name)), member, chosen, reading);
  command.needsCommand = true;
  if (Array.isArray(component) && component.length > 1) for (const each of component) addChild(nameOf(each), each);
  else if (component instanceof Dict && !component.instanceOf) {
    for (const [name, each] of component.entries) if (name !== "_help") addChild(name, each);
  } else {
    const [only] = listOf(component);
    declareFields(command, only, chosen, machine);
    const instance = only instanceof Class ? Object.assign(new Dict(), { instanceOf: only }) : undefined;
    for (const name of namesOf(instance) ?? []) {
      const method =
        name.startsWith("_") || name === CONSTRUCTOR || !instance ? undefined : getMember(instance, name, machine);
      if (method instanceof Closure) addChild(name, method);
    }
  }
  command.add({ ...CONFIG });
}

/** With no component, it takes the functions that the calling module defines. */
function ownFunctions({ machine }: Reading): Value[] {
  const { entry } = machine;
  return entry.source.statements.flatMap(({ defines }) => (defines ? (entry.lookUp(defines) ?? []) : []));
}

/** Its own parser is argparse's, with ways to add a signature under a key. */
function ownParserOf(command: Command, reading: Reading): Handle {
  const parser = parserOf(command, reading);
  const addSignature: Native = (args) => {
    const key = stringOf(args.get("nested_key", 1));
    declareFields(command, args.values[0], style, reading.machine, key ? [key] : []);
    return null;
  };
  return {
    ...parser,
    get(name) {
      if (/^add_(class|function|dataclass)_arguments$/.test(name)) return addSignature;
      if (/^(add_(sub|method|instantiator)|link_arguments)/.test(name)) command.miss(`${name} is not read`);
      return parser.get(name);
    },
  };
}

export const jsonargparse: LibraryPlugin = {
  name: "jsonargparse",
  about: { group: "Python", title: "jsonargparse", reads: "`CLI` on functions, classes and lists of them; its parser" },
  dialect: ARGPARSE,
  library: {
    language: "python",
    modules: /^jsonargparse(\.|$)/,
    mentions: /\bjsonargparse\b/,
    markers: /\b(?:CLI|auto_cli)\(|\.add_\w+_arguments\(/,
    describe: (reading) => ({
      resolve(path) {
        if (path === "jsonargparse.ArgumentParser") {
          return (args) =>
            ownParserOf(
              Object.assign(reading.newCommand("jsonargparse"), { description: textOf(args.get("description")) }),
              reading,
            );
        }
        if (!/^jsonargparse\.(CLI|auto_cli)$/.test(path)) return undefined;
        return (args) => {
          const command = reading.newCommand("jsonargparse");
          declare(
            command,
            args.get("components", 0) ?? ownFunctions(reading),
            args.get("as_positional") === false ? style : withPositionals,
            reading,
          );
          reading.parse(command);
          return new Unknown();
        };
      },
    }),
  },
};
