import { Command } from "../../analysis/command/command.ts";
import { guard, objectWith, type Reading } from "../../analysis/command/library.ts";
import {
  Args,
  Class,
  Closure,
  Dict,
  type Handle,
  listOf,
  type Native,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { lastNameOf } from "../languages/python/types.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { declareFields, type Field, isRecord, kebab, type Style, switchWith } from "./shared/signature.ts";

/** What `Parameter(...)` was given, in the field's annotation. */
const settingsOf = ({ metadata }: Field) =>
  metadata.flatMap((each) => (each instanceof Unknown && lastNameOf(each) === "Parameter" && each.args) || []).at(-1) ??
  new Args();

function styleOf(reading: Reading): Style {
  return {
    flagOf: (path) => `--${path.map(kebab).join(".")}`,
    switchOf: (draft, flag) => switchWith(draft, flag.replace(/(?<=^--|\.)(?=[^.]*$)/, "no-")),
    memberOf: (name) => kebab(name.toLowerCase()),
    lists: "repeats",
    nests: true,
    // Any other parameter may be given by its flag too.
    isPositional: ({ only, hasDefault }, path) =>
      path.length === 1 && (only === "positional" || (!only && !hasDefault)),
    adjust(field, draft) {
      const settings = settingsOf(field);
      if (settings.get("parse") === false) return null;
      const words = (name: string, position?: number) =>
        listOf(settings.get(name, position)).flatMap((each) => stringOf(each) ?? []);
      for (const variable of words("env_var")) reading.env.add(variable);
      const names = words("name", 0).map((name) => (name.startsWith("-") ? name : `--${name}`));
      const own = {
        ...draft,
        flags: draft.flags && [...(names.length ? names : draft.flags), ...words("alias")],
        help: textOf(settings.get("help")) ?? draft.help,
        valueNames: words("env_var"),
      };
      if (own.type !== "boolean" || settings.get("negative") === undefined || !own.flags) return own;
      return switchWith(own, words("negative").find(Boolean))[0] ?? own;
    },
    declareOwn(command, field, path) {
      // `Parameter(name="*")` lifts a record's fields out of it.
      if (settingsOf(field).get("name", 0) !== "*" || !isRecord(field.type)) return false;
      declareFields(
        command,
        field.type,
        { ...styleOf(reading), isPositional: undefined },
        reading.machine,
        path.slice(0, -1),
        field,
      );
      return true;
    },
  };
}

function appOf(args: Args, reading: Reading): Handle<Command> {
  const app = reading.newCommand("cyclopts");
  Object.assign(app, {
    name: stringOf(listOf(args.get("name", 0))[0]),
    description: textOf(args.get("help")),
    needsCommand: true,
  });
  const declare = (command: Command, body: Value) => declareFields(command, body, styleOf(reading), reading.machine);
  /** As a decorator with or without brackets, or as a plain call. */
  const registering =
    (register: (target: Value, settings: Args) => void): Native =>
    (settings) => {
      const apply: Native = ({ values: [target = null] }) => register(target, settings) ?? target;
      return settings.values.length ? apply(settings) : apply;
    };
  const command = registering((target, settings) => {
    const inner = subjectOf(target, Command);
    const child = inner ?? reading.newCommand("cyclopts");
    if (!inner) declare(child, target);
    const own =
      target instanceof Closure ? target.original.node.name : target instanceof Class ? target.name : undefined;
    const [name, ...aliases] = [
      ...listOf(settings.get("name", 1) ?? child.name ?? (own && kebab(own))),
      ...listOf(settings.get("alias")),
    ].map(stringOf);
    child.description = textOf(settings.get("help")) ?? child.description;
    app.attach(child, name).aliases.push(...aliases.flatMap((alias) => alias ?? []));
  });
  const setDefault = registering((body) => {
    app.needsCommand = false;
    declare(app, body);
  });
  if (args.get("default_command")) setDefault(new Args([args.get("default_command") ?? null]));
  const run = () => reading.parse(app) ?? new Unknown();
  // The meta app takes flags of its own, and hands the other words on.
  const meta = objectWith(
    app,
    { default: registering(() => void app.miss("its meta app is not read")) },
    { call: run },
  );
  return objectWith(
    app,
    { command, default: setDefault, run_async: run },
    { ...guard(app, "children"), call: run, get: (name) => (name === "meta" ? meta : undefined) },
  );
}

export const cyclopts: LibraryPlugin = {
  name: "cyclopts",
  about: { group: "Python", title: "cyclopts", reads: "Apps, nested apps, `Parameter`; help from docstrings" },
  dialect: { equals: true, doubleDash: true, knowsNegativeNumbers: true },
  library: {
    language: "python",
    modules: /^cyclopts(\.|$)/,
    mentions: /\b(import|from) +cyclopts\b/,
    markers: /\bApp\(|\bcyclopts\.run\(|@[\w.]+\.(?:command|default)\b/,
    describe: (reading) => ({
      resolve(path) {
        if (path === "cyclopts.App") return (args) => appOf(args, reading);
        if (path !== "cyclopts.run") return undefined;
        return ({ values: [body = null] }) =>
          appOf(new Args([], new Dict([["default_command", body]])), reading).call?.(new Args()) ?? null;
      },
    }),
  },
};
