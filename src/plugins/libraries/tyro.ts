import type { Command } from "../../analysis/command/command.ts";
import { guard, objectWith, type Reading } from "../../analysis/command/library.ts";
import { lookUp } from "../../analysis/evaluate/methods.ts";
import {
  Args,
  Class,
  Closure,
  Dict,
  itemsOf,
  listOf,
  type Native,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { unwrap } from "../languages/python/annotations.ts";
import { lastNameOf } from "../languages/python/types.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { ARGPARSE } from "./argparse.ts";
import { byName, declareFields, type Field, isRecord, kebab, type Style, switchWith } from "./shared/signature.ts";

/** What `tyro.conf.NAME` is given, where the field has that marker. */
function markerOf({ metadata }: Pick<Field, "metadata">, name: string): Args | undefined {
  const marker = metadata.find((each) => lastNameOf(each) === name);
  return marker instanceof Unknown ? (marker.args ?? new Args()) : undefined;
}

function styleOf(settings: Args, reading: Reading): Style {
  const everywhere = { metadata: listOf(settings.get("config")) };
  const has = (field: Field, name: string) => Boolean(markerOf(field, name) ?? markerOf(everywhere, name));
  const spell =
    settings.get("use_underscores") === true ? (name: string) => name : (name: string) => name.replaceAll("_", "-");
  const style: Style = {
    flagOf: (path) => `--${(markerOf(everywhere, "OmitArgPrefixes") ? path.slice(-1) : path).map(spell).join(".")}`,
    switchOf: (draft, flag) =>
      draft.default === undefined
        ? [{ ...draft, type: undefined, choices: ["True", "False"] }]
        : switchWith(draft, flag.replace(/(?<=^--|\.)(?=[^.]*$)/, spell("no_"))),
    memberOf: byName,
    lists: "words",
    nests: true,
    isPositional: (field) =>
      field.only === "positional" ||
      has(field, "Positional") ||
      (!field.hasDefault && has(field, "PositionalRequiredArgs")),
    adjust(field, draft) {
      if (has(field, "Suppress") || has(field, "Fixed")) return null;
      const own = markerOf(field, "arg") ?? new Args();
      const [name, aliases] = [stringOf(own.get("name")), listOf(own.get("aliases")).map(String)];
      const flags = draft.flags && [
        ...aliases,
        ...draft.flags.map((flag) => (name ? flag.replace(/(?<=^--|\.)[^.]*$/, spell(name)) : flag)),
      ];
      return { ...draft, flags, help: textOf(own.get("help")) ?? draft.help };
    },
    declareOwn(command, { alternatives }, path) {
      if (!alternatives?.every((each) => isRecord(unwrap(each).type))) return false;
      addChoices(command, alternatives, path, style, reading);
      return true;
    },
  };
  return style;
}

/** A union of records is a choice of subcommands. */
function addChoices(parent: Command, types: Value[], path: string[], style: Style, reading: Reading): void {
  if (parent.children.length) return void parent.miss("it chains several choices of subcommands");
  parent.needsCommand = !path.length;
  for (const each of types) {
    const unwrapped = unwrap(each);
    const own =
      stringOf(markerOf(unwrapped, "subcommand")?.get("name", 0)) ??
      (unwrapped.type instanceof Class ? kebab(unwrapped.type.name) : undefined);
    const name = own && path.length ? `${path.map(kebab).join(".")}:${own}` : own;
    declareFields(parent.attach(reading.newCommand("tyro"), name), unwrapped.type, style, reading.machine, path);
  }
}

function describe(reading: Reading) {
  const { machine } = reading;
  const finish = (command: Command, settings: Args) => {
    command.description = textOf(settings.get("description")) ?? command.description;
    reading.parse(command);
    return new Unknown();
  };
  const addChild = (parent: Command, name: Value | undefined, target: Value | undefined, settings = new Args()) => {
    parent.needsCommand = true;
    declareFields(
      parent.attach(reading.newCommand("tyro"), stringOf(name)),
      target,
      styleOf(settings, reading),
      machine,
    );
  };
  const exports: Record<string, Native> = {
    "tyro.cli"(args) {
      const [command, style] = [reading.newCommand("tyro"), styleOf(args, reading)];
      const { type, alternatives } = unwrap(args.get("f", 0));
      const preset = args.get("default");
      if (alternatives) addChoices(command, alternatives, [], style, reading);
      else
        declareFields(
          command,
          type,
          style,
          machine,
          [],
          preset === undefined ? undefined : { fallback: preset, hasDefault: true },
        );
      return finish(command, args);
    },
    "tyro.extras.subcommand_cli_from_dict"(args) {
      const [command, table] = [reading.newCommand("tyro"), args.get("subcommands", 0)];
      for (const name of itemsOf(table))
        addChild(command, name, table instanceof Dict ? table.entries.get(String(name)) : undefined, args);
      return finish(command, args);
    },
    "tyro.extras.SubcommandApp"() {
      const app = reading.newCommand("tyro");
      const register = (body: Value, name?: Value) => {
        addChild(app, name ?? (body instanceof Closure ? kebab(body.original.node.name) : undefined), body);
        return body;
      };
      const command: Native = (args) =>
        args.values[0] instanceof Closure
          ? register(args.values[0], args.get("name"))
          : ({ values: [body = null] }) => register(body, args.get("name"));
      return objectWith(app, { command, cli: (args) => finish(app, args) }, guard(app, "children"));
    },
  };
  return { resolve: (path: string) => lookUp(exports, path) };
}

export const tyro: LibraryPlugin = {
  name: "tyro",
  about: {
    group: "Python",
    title: "tyro",
    reads: "Functions, nested dataclasses, unions as subcommands, `tyro.conf` markers",
  },
  dialect: ARGPARSE,
  library: {
    language: "python",
    modules: /^tyro(\.|$)/,
    mentions: /\b(import|from) +tyro\b/,
    markers: /\bcli\(|subcommand_cli_from_dict|SubcommandApp|@\w+\.command\b/,
    describe,
  },
};
