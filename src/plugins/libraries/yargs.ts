import { posix } from "node:path";
import type { Command, Draft } from "../../analysis/command/command.ts";
import { KeyedOptions, typed } from "../../analysis/command/keyed-options.ts";
import {
  COMPUTED,
  chainable,
  choicesOf,
  defaultOf,
  FOREIGN_PARSER,
  guard,
  type Library,
  LOOSE,
  type Reading,
} from "../../analysis/command/library.ts";
import { signatureOf } from "../../analysis/command/notation.ts";
import { addOperands } from "../../analysis/command/operands.ts";
import { findMember } from "../../analysis/evaluate/objects.ts";
import {
  Args,
  Closure,
  Dict,
  type Handle,
  listOf,
  Namespace,
  Place,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { parseUsage } from "../../analysis/text/usage.ts";
import { once } from "../../util/memo.ts";
import type { LibraryPlugin } from "../plugin.ts";

const TYPE_NAMES = ["string", "number", "boolean", "count", "array"];
const RELATED_OPTIONS = "whether an option may be given depends on the others";
const isDemand = (value: Value | undefined) => value === true || typeof value === "string";

function describeOption(options: KeyedOptions, key: Value, given: Value | undefined): undefined {
  const settings = Args.fromObject(given);
  const first = (...names: string[]) => names.map((name) => settings.get(name)).find((value) => value !== undefined);
  const [help, nargs] = [first("describe", "description", "desc"), settings.get("nargs")];
  const types = TYPE_NAMES.filter((name) => settings.get(name) === true || settings.get("type") === name);
  if (settings.named.open) options.command.miss(COMPUTED);
  if (first("conflicts", "implies") !== undefined) options.command.miss(RELATED_OPTIONS);
  options.set(key, {
    ...(settings.get("requiresArg") === true && { takesValue: true }),
    ...(typeof nargs === "number" && { takesValue: nargs > 0, nargs: nargs > 1 ? nargs : undefined }),
    ...Object.assign({}, ...types.map(typed)),
    help: textOf(help),
    choices: choicesOf(settings.get("choices"), options.command),
    default: defaultOf(settings.get("default")),
    required: isDemand(first("demandOption", "demand", "required", "require")) && settings.get("default") === undefined,
    hidden: settings.get("hidden") === true || help === false || undefined,
  });
  options.alias(key, settings.get("alias"));
}

class Yargs {
  readonly all: KeyedOptions[] = [];
  /** What a default command declares stands on its parent, whose other commands do not take it. */
  readonly ofDefaultCommands: [parent: Command, own: Draft[]][] = [];
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  private addCommand(parent: Command, { values }: Args): undefined {
    const [first] = values;
    if (Array.isArray(first) && !first.every((each) => typeof each === "string")) {
      for (const module of first) this.addCommand(parent, new Args([module]));
      return;
    }
    const member = (module: Value | undefined, name: string) =>
      module instanceof Dict || module instanceof Namespace
        ? (findMember(module, name, this.reading.machine) ?? undefined)
        : undefined;
    const isModule = first instanceof Dict || first instanceof Namespace;
    const [notation, ...aliases] = listOf(isModule ? member(first, "command") : first).map(stringOf);
    const { words, positionals } = signatureOf(notation ?? "");
    const isDefault = (name: string | undefined) => name === "$0" || name === "*";
    const command =
      isDefault(words[0]) && aliases.length === 0
        ? parent
        : parent.attach(this.reading.newCommand("yargs"), isDefault(words[0]) ? aliases.shift() : words[0]);
    command.description ??= textOf(
      isModule ? (member(first, "describe") ?? member(first, "description") ?? member(first, "desc")) : values[1],
    );
    command.aliases.push(
      ...[...aliases, ...listOf(member(first, "aliases")).map(stringOf)].flatMap((alias) =>
        alias && !isDefault(alias) ? alias : [],
      ),
    );
    const shared = command.arguments.length;
    for (const draft of positionals) command.add({ ...draft, name: draft.name?.split("|")[0] });

    const third = isModule ? first : values[2];
    const builder = isModule || member(third, "handler") instanceof Closure ? member(third, "builder") : third;
    const handler = member(third, "handler") ?? values[3];
    if (handler instanceof Closure) command.handler = handler;
    const options = new KeyedOptions(command);
    if (builder instanceof Dict)
      options.each(builder, undefined, (key, settings) => describeOption(options, key, settings));
    const handle = this.handleOf(command, true);
    if (builder instanceof Closure || builder instanceof Unknown)
      this.reading.machine.call(builder, new Args([handle]), { always: true });
    if (command === parent) this.ofDefaultCommands.push([parent, parent.arguments.slice(shared)]);
  }

  /** A relative folder is counted from the calling file, which is taken to be the nearest that has such a folder. */
  private addFolder(parent: Command, given: Value | undefined): undefined {
    const { machine } = this.reading;
    const places =
      given instanceof Place
        ? [given.location]
        : typeof given === "string"
          ? machine.modules
              .all()
              .toReversed()
              .map(({ path }) => posix.join(path, "..", given))
          : [];
    const folder = places.find((each) => machine.host.kindOf(each) === "folder");
    if (folder === undefined) return void parent.missChildren("its folder of commands was not found");
    for (const name of machine.host.list(folder).filter((each) => /(?<!\.(d|test|spec))\.[cm]?[jt]s$/.test(each))) {
      const module = machine.semantics.valueOf(machine.modules.open(posix.join(folder, name)));
      const own = module instanceof Namespace ? (findMember(module, "default", machine) ?? module) : module;
      if (own instanceof Unknown || findMember(own, "command", machine)) this.addCommand(parent, new Args([own]));
    }
  }

  handleOf(command: Command, isBuilder = false): Handle<Command> {
    const options = new KeyedOptions(command);
    this.all.push(options);
    const setEach =
      (known: (value: Value | undefined) => Draft) =>
      ({ values: [keys, value] }: Args) =>
        options.each(keys, value, (key, own) => options.set(key, known(own)));
    const option = ({ values: [keys, settings] }: Args) =>
      options.each(keys, settings, (key, own) => describeOption(options, key, own));
    const demand = (args: Args) =>
      typeof args.values[0] === "number" ? undefined : setEach((value) => ({ required: value !== false }))(args);
    // The built-in switches may be given any name.
    const builtIn =
      (flag: string) =>
      ({ values: [name, second] }: Args) => {
        if (typeof name === "string" && (flag === "help" || second !== undefined)) options.alias(name, flag);
      };
    const parse = () => {
      // A look at the arguments before anything is declared is not the program's last.
      if (!isBuilder) this.reading.parse(command, command.size ? "final" : "partly");
      return new Unknown();
    };
    const self: Handle<Command> = chainable(
      command,
      {
        ...Object.fromEntries(TYPE_NAMES.map((name) => [name, setEach(() => typed(name))])),
        option,
        options: option,
        positional: ({ values: [key, settings] }) =>
          typeof key === "string" && options.find(key) ? describeOption(options, key, settings) : undefined,
        alias: ({ values: [keys, aliases] }) => options.each(keys, aliases, (key, own) => options.alias(key, own)),
        describe: setEach((text) => ({ help: textOf(text) })),
        default: setEach((value) => ({ default: defaultOf(value) })),
        choices: setEach((value) => ({ choices: choicesOf(value, command) })),
        nargs: setEach((count) => ({
          takesValue: count !== 0,
          nargs: typeof count === "number" && count > 1 ? count : undefined,
        })),
        requiresArg: setEach(() => ({ takesValue: true })),
        normalize: setEach(() => ({ takesValue: true, type: "path" })),
        hide: setEach(() => ({ hidden: true })),
        config: ({ values: [key = "config"] }) =>
          void (typeof key === "string" && options.set(key, { takesValue: true, type: "path" })),
        conflicts: () => void command.miss(RELATED_OPTIONS),
        implies: () => void command.miss(RELATED_OPTIONS),
        parserConfiguration({ values: [settings] }) {
          command.stopsAtOperand = Args.fromObject(settings).get("halt-at-non-option") === true;
        },
        demandOption: demand,
        demand,
        required: demand,
        require: demand,
        demandCommand: ({ values }) => void Object.assign(command, { needsCommand: values[0] !== 0 }),
        command: (args) => this.addCommand(command, args),
        commands: (args) => this.addCommand(command, args),
        commandDir: ({ values: [folder] }) => this.addFolder(command, folder),
        usage: (args) =>
          args.values.length > 1
            ? this.addCommand(command, args)
            : void Object.assign(command, { usage: textOf(args.values[0]) }),
        help: builtIn("help"),
        version: builtIn("version"),
        terminalWidth: () => new Unknown(),
        parse,
        parseSync: parse,
        parseAsync: parse,
      },
      { ...guard(command), call: () => self, get: (name) => (name === "argv" ? parse() : undefined) },
    );
    return self;
  }
}

const library: Library = {
  language: "javascript",
  modules: /^yargs(\/|$)/,
  mentions: /["'](npm:)?yargs\b(?!-)/,
  markers:
    /\byargs\w*|\.(?:options?|command|positional|usage|alias|demand\w*|describe|parseSync|parseAsync)\(|(?<!process)\.argv\b/,
  describe(reading) {
    const described = new Yargs(reading);
    const singleton = once(() => described.handleOf(reading.newCommand("yargs")));
    // `default` is one of its methods as well as what a compiled import asks the module for.
    const module = once((): Handle => {
      const { get } = singleton();
      const fresh = () => described.handleOf(reading.newCommand("yargs"));
      const setDefault = get("default");
      const either: Handle = {
        ...singleton(),
        call: (args) =>
          typeof setDefault === "function" && (typeof args.values[0] === "string" || args.values[0] instanceof Dict)
            ? setDefault(args)
            : fresh(),
        get: (name) => (name === "default" ? either : get(name)),
      };
      return either;
    });
    return {
      resolve: (path) => (/^yargs(\/yargs(\.js)?)?$/.test(path) ? module() : undefined),
      adopt: (method) =>
        /^(options?|positional)$/.test(method)
          ? described.handleOf(reading.newCommand("yargs").miss(FOREIGN_PARSER))
          : undefined,
      finish() {
        for (const [{ children }, own] of described.ofDefaultCommands)
          for (const draft of children.length ? own : []) draft.notInherited = true;
        for (const options of described.all) {
          options.settle();
          const { command } = options;
          const usage =
            command.usage === undefined ? undefined : parseUsage(command.usage.replace(/^(?=\s*\$0)/, "Usage: "));
          command.description ??= usage?.summary;
          if (command.parses === "partly" && !command.size) command.miss("it takes options without declaring them");
          if (!command.parent && command.size) addOperands(command, usage, /\._\b/.test(reading.code));
        }
      },
    };
  },
};

export const yargs: LibraryPlugin = {
  name: "yargs",
  about: { group: "JavaScript", title: "yargs", reads: "Builders, aliases, command modules and folders" },
  dialect: { ...LOOSE, knowsNegativeNumbers: true },
  library,
};
