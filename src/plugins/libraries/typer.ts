import { Command, type Draft } from "../../analysis/command/command.ts";
import {
  COMPUTED,
  choicesOf,
  defaultOf,
  FOREIGN_PARSER,
  guard,
  type Library,
  objectWith,
  POSIX,
  type Reading,
} from "../../analysis/command/library.ts";
import type { Parameter } from "../../analysis/evaluate/syntax.ts";
import {
  Args,
  Class,
  Closure,
  type Handle,
  isScalar,
  listOf,
  type Native,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { annotationOf, unwrap } from "../languages/python/annotations.ts";
import { lastNameOf, typeOf } from "../languages/python/types.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { boundsOf, choicesIn, flagsOf, valueNamesIn } from "./click.ts";

/** What `typer.Option(...)` or `typer.Argument(...)` was given. */
class Info {
  readonly isOption: boolean;
  readonly args: Args;

  constructor(isOption: boolean, args: Args) {
    this.isOption = isOption;
    this.args = args;
  }
}

function declare(command: Command, parameter: Parameter, body: Closure, reading: Reading): void {
  const annotation = annotationOf(parameter, body.scope, reading.machine);
  const assigned = parameter.fallback && reading.machine.evaluate(parameter.fallback, body.scope);
  const { type, metadata, isList, length, itemTypes } = unwrap(annotation);
  const annotated = metadata.map((each) => subjectOf(each, Info)).find(Boolean);
  if (parameter.target.is !== "name" || parameter.rest || lastNameOf(type) === "Context") return;
  const info = annotated ?? subjectOf(assigned, Info);
  const settings = info?.args ?? new Args();
  // Inside `Annotated` every positional value is a flag; as a default, the first is the default.
  const [own, ...flagsAfterDefault] = settings.values;
  const fallback =
    info && !annotated
      ? settings.named.entries.has("default")
        ? settings.named.entries.get("default")
        : own
      : assigned;
  const required =
    (fallback === undefined || lastNameOf(fallback) === "Ellipsis") && settings.get("default_factory") === undefined;
  const name = parameter.target.name.toLowerCase();
  const listed =
    type instanceof Class
      ? type.enumerated()
      : type instanceof Unknown && lastNameOf(type) === "Literal"
        ? type.args?.values
        : choicesIn(settings.get("click_type"));
  // An imported alias may hide a whole `Annotated[...]`.
  if (
    !info &&
    type instanceof Unknown &&
    !typeOf(type) &&
    !listed &&
    !/^(builtins|typing|datetime|uuid)\./.test(type.path ?? "")
  )
    command.miss(`the type ${type.path ?? "of a parameter"} was not found`);
  const draft: Draft = {
    help: textOf(settings.get("help")),
    type: annotation === undefined ? (typeof fallback === "boolean" ? "boolean" : "string") : typeOf(type),
    choices: choicesOf(listed, command),
    ...boundsOf(new Args([], settings.named)),
    default: defaultOf(fallback),
    required,
    nargs: length,
    items: itemTypes?.map((each) => ({ type: typeOf(each) })),
    valueNames: valueNamesIn(settings),
    hidden: settings.get("hidden") === true || undefined,
  };
  for (const variable of listOf(settings.get("envvar"))) if (typeof variable === "string") reading.env.add(variable);
  if (!(info?.isOption ?? !required)) {
    command.add({ ...draft, name, nargs: length ?? (isList ? (required ? "+" : "*") : required ? undefined : "?") });
    return;
  }
  const names = annotated ? settings.values : flagsAfterDefault;
  if (!names.every(isScalar)) command.miss(COMPUTED);
  const flag = name.replaceAll("_", "-");
  const declared = flagsOf(names.filter(isScalar).map(String));
  const isCount = settings.get("count") === true;
  command.add({
    ...draft,
    ...(declared.flags?.length
      ? declared
      : flagsOf([draft.type === "boolean" ? `--${flag}/--no-${flag}` : `--${flag}`])),
    takesValue: draft.type !== "boolean" && !isCount,
    type: isCount ? "count" : draft.type,
    repeats: isList || isCount || undefined,
  });
}

function readFunction(command: Command, value: Value | undefined, reading: Reading): void {
  if (!(value instanceof Closure)) {
    command.miss(COMPUTED);
    return;
  }
  const body = value.original;
  command.description ??= body.node.doc;
  command.handler = body;
  for (const parameter of body.node.parameters.slice(value.self ? 1 : 0)) declare(command, parameter, body, reading);
}

const library: Library = {
  language: "python",
  modules: /^typer(\.|$)/,
  mentions: /\b(import|from) +typer\b/,
  markers: /\bTyper\(|\btyper\.run\b|\.add_typer\b|@\w+\.(?:command|callback)\b/,

  describe(reading) {
    /** Apps with a callback or an app inside them stay groups, even with one command. */
    const apps = new Map<Command, { isGroup: boolean }>();

    function appOf(args: Args): Handle<Command> {
      const app = reading.newCommand("typer");
      const state = { isGroup: args.get("callback") !== undefined };
      apps.set(app, state);
      Object.assign(app, {
        name: stringOf(args.get("name")),
        description: textOf(args.get("help")),
        needsCommand: args.get("invoke_without_command") !== true,
      });
      if (state.isGroup) readFunction(app, args.get("callback"), reading);
      const command: Native =
        (settings) =>
        ({ values: [body = null] }) => {
          const child = reading.newCommand("typer");
          child.description = textOf(settings.get("help")) ?? textOf(settings.get("short_help"));
          readFunction(child, body, reading);
          app.attach(
            child,
            stringOf(settings.get("name", 0)) ??
              (body instanceof Closure ? body.original.node.name.toLowerCase().replaceAll("_", "-") : undefined),
          );
          return body;
        };
      const callback: Native =
        (settings) =>
        ({ values: [body = null] }) => {
          state.isGroup = true;
          app.needsCommand &&= settings.get("invoke_without_command") !== true;
          app.description ??= textOf(settings.get("help"));
          readFunction(app, body, reading);
          return body;
        };
      const add_typer = (settings: Args) => {
        state.isGroup = true;
        const child = subjectOf(settings.values[0], Command) ?? reading.newCommand("typer").miss(FOREIGN_PARSER);
        const name = stringOf(settings.get("name")) ?? child.name;
        child.description = textOf(settings.get("help")) ?? child.description;
        // An app without a name lends its commands to its parent.
        if (name === undefined && child.complete) unnamed.push([app, Object.assign(child, { parent: app })]);
        else app.attach(child, name);
        return null;
      };
      return objectWith(
        app,
        {
          command,
          callback,
          add_typer,
          constructor: (given: Args) =>
            void Object.assign(app, { description: textOf(given.get("help")) ?? app.description }),
        },
        { ...guard(app, "children"), call: () => reading.parse(app) ?? null },
      );
    }

    const unnamed: [parent: Command, child: Command][] = [];
    const exports: Record<string, Native> = {
      "typer.Typer": appOf,
      "typer.Option": (args) => objectWith(new Info(true, args), {}),
      "typer.Argument": (args) => objectWith(new Info(false, args), {}),
      "typer.run"({ values: [body] }) {
        const command = reading.newCommand("typer");
        readFunction(command, body, reading);
        reading.parse(command);
        return null;
      },
    };
    return {
      resolve: (path) => (path.startsWith("typer.") ? exports[path] : undefined),
      adopt(method) {
        if (method !== "command" && method !== "callback") return undefined;
        const app = appOf(new Args());
        apps.set(Object.assign(app.subject, { complete: false }), { isGroup: true });
        return app;
      },
      finish() {
        for (const [parent, { children }] of unnamed) for (const child of children) parent.attach(child);
        for (const [app, { isGroup }] of apps) {
          const [only, second] = app.children;
          if (isGroup || app.parent || !only || second) continue;
          app.children.pop();
          app.arguments.push(...only.arguments);
          Object.assign(app, {
            description: only.description ?? app.description,
            complete: app.complete && only.complete,
          });
        }
      },
    };
  },
};

export const typer: LibraryPlugin = {
  name: "typer",
  about: { group: "Python", title: "typer", reads: "`Annotated`, enums, nested apps" },
  dialect: { ...POSIX, flagSpelling: "exact" },
  library,
};
