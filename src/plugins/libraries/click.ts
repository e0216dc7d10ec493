import { Command, type Draft } from "../../analysis/command/command.ts";
import {
  COMPUTED,
  choicesOf,
  defaultOf,
  FOREIGN_PARSER,
  guard,
  isOn,
  type Library,
  objectWith,
  POSIX,
  type Reading,
} from "../../analysis/command/library.ts";
import { CONSTRUCTOR } from "../../analysis/evaluate/classes.ts";
import { identity, lookUp } from "../../analysis/evaluate/methods.ts";
import { getMember } from "../../analysis/evaluate/objects.ts";
import {
  Args,
  Class,
  Closure,
  Dict,
  type Handle,
  isHandle,
  itemsOf,
  listOf,
  type Native,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import type { ValueRule } from "../../catalog/record.ts";
import { isCredentialName } from "../../trust/secret-names.ts";
import { once } from "../../util/memo.ts";
import { lastNameOf, typeOf } from "../languages/python/types.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { credentialNamesIn } from "./shared/credential-names.ts";

/** An option or argument that is not yet on a command. */
class Parameter {
  readonly isOption: boolean;
  readonly names: Value[];
  readonly settings: Args;

  constructor(isOption: boolean, names: Value[], { named }: Args) {
    this.isOption = isOption;
    this.names = names;
    this.settings = new Args([], named);
  }
}

/** Splits declarations such as `--shout/--no-shout` and `-s`; a bare word only names the function's parameter. */
export function flagsOf(names: string[]): Pick<Draft, "flags" | "negation"> {
  const sides = names
    .filter((name) => !/^\w+$/.test(name))
    .map((name) => name.split(name.startsWith("/") ? ";" : "/").map((side) => side.trim()));
  const [on, off] = [0, 1].map((side) => sides.flatMap((each) => each[side] || []));
  return { flags: [...(on ?? []), ...(off ?? [])], negation: off?.find((flag) => flag.startsWith("--")) ?? off?.[0] };
}

/** The values of a `click.Choice`. Of an enum, click takes the names. */
export function choicesIn(type: Value | undefined): Value | undefined {
  const given = type instanceof Unknown && lastNameOf(type) === "Choice" ? type.args?.get("choices", 0) : undefined;
  return given instanceof Class
    ? itemsOf(given).map((member) => (member instanceof Dict ? (member.entries.get("name") ?? null) : member))
    : given;
}

/** The bounds that `click.IntRange` and typer's parameters take. One that clamps refuses nothing. */
export function boundsOf(args: Args | undefined): ValueRule {
  if (!args || args.get("clamp") === true) return {};
  const [least, most] = [args.get("min", 0), args.get("max", 1)];
  return {
    ...(typeof least === "number" && { [args.get("min_open", 2) === true ? "exclusiveMinimum" : "minimum"]: least }),
    ...(typeof most === "number" && { [args.get("max_open", 3) === true ? "exclusiveMaximum" : "maximum"]: most }),
  };
}

/** What one of click's types demands of a word. */
function valueRule(type: Value | undefined, command: Command): ValueRule {
  const isRange = type instanceof Unknown && /^(Int|Float)Range$/.test(lastNameOf(type) ?? "");
  return { type: typeOf(type), choices: choicesOf(choicesIn(type), command), ...(isRange && boundsOf(type.args)) };
}

/** The types in `type=(str, int)` or `click.Tuple([str, int])`. */
function tupleTypes(type: Value | undefined): Value[] | undefined {
  const given = type instanceof Unknown && lastNameOf(type) === "Tuple" ? type.args?.get("types", 0) : type;
  return Array.isArray(given) ? given : undefined;
}

function typeOfDefault(fallback: Draft["default"]): Draft["type"] {
  if (typeof fallback !== "number") return "string";
  return Number.isInteger(fallback) ? "integer" : "number";
}

/** What is typed unseen is a password, whatever its flag. */
export const valueNamesIn = (settings: Args) => [
  ...listOf(settings.get("envvar")),
  ...credentialNamesIn(settings),
  settings.get("hide_input") === true && "password",
];

function declare(command: Command, { isOption, names, settings }: Parameter, reading: Reading): void {
  const known = names.filter((name) => typeof name === "string");
  if (known.length < names.length || settings.named.open) command.miss(COMPUTED);
  const [type, nargs, required] = ["type", "nargs", "required"].map((name) => settings.get(name));
  const fallback = defaultOf(settings.get("default"));
  const items = tupleTypes(type)?.map((each) => valueRule(each, command));
  const draft: Draft = {
    help: textOf(settings.get("help")),
    ...(type === undefined ? { type: typeOfDefault(fallback) } : valueRule(type, command)),
    items,
    default: fallback,
    nargs: items?.length ?? (typeof nargs === "number" && nargs > 1 ? nargs : undefined),
    hidden: settings.get("hidden") === true || undefined,
    valueNames: [...valueNamesIn(settings), ...known.filter(isCredentialName)],
  };
  for (const name of listOf(settings.get("envvar"))) if (typeof name === "string") reading.env.add(name);
  if (!isOption) {
    draft.required =
      required === undefined ? settings.get("default") === undefined && nargs !== -1 : isOn(required, command);
    draft.nargs ??= nargs === -1 ? (draft.required ? "+" : "*") : draft.required ? undefined : "?";
    if (known[0]) command.add({ ...draft, name: known[0].toLowerCase() });
    return;
  }
  const { flags, negation } = flagsOf(known);
  const isCount = settings.get("count") === true;
  const hasFlagValue = settings.get("flag_value") !== undefined;
  const isSwitch = isCount || negation !== undefined || (settings.get("is_flag") ?? hasFlagValue) === true;
  if (isSwitch) draft.type = isCount ? "count" : "boolean";
  else if (hasFlagValue) draft.nargs = "?";
  const repeats = isCount || settings.get("multiple") === true || undefined;
  if (flags?.length)
    command.add({ ...draft, flags, negation, takesValue: !isSwitch, required: isOn(required, command), repeats });
}

class Click {
  /** Decorators apply from the bottom up, so each function's list is in reverse. */
  private readonly pending = new Map<Closure, Parameter[]>();
  private readonly groups = new Set<Command>();
  private readonly instances = new Map<Command, Dict>();
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  parameterDecorator(isOption: boolean, preset?: { name: string; settings: [string, Value][] }): Native {
    return (args) => {
      const names = args.values.length || !preset ? args.values : [preset.name];
      const parameter = new Parameter(isOption, names, new Args([], new Dict(preset?.settings).merge(args.named)));
      return ({ values: [target = null] }) => {
        const command = subjectOf(target, Command);
        if (command) declare(command, parameter, this.reading);
        else if (target instanceof Closure)
          this.pending.set(target.original, [parameter, ...(this.pending.get(target.original) ?? [])]);
        return target;
      };
    };
  }

  commandDecorator(isGroup: boolean, parent?: Command): Native {
    const decorate = (args: Args, target: Value | undefined) => {
      const body = target instanceof Closure ? target.original : undefined;
      const command = this.create(isGroup, args);
      command.name ??= body?.node.name
        .toLowerCase()
        .replaceAll("_", "-")
        .replace(/-(command|cmd|group|grp)$/, "");
      command.description ??= body?.node.doc;
      command.handler = body;
      for (const parameter of (body && this.pending.get(body)) ?? []) declare(command, parameter, this.reading);
      if (!body) command.miss("its function was not found");
      else if (body.unknownDecorator) command.miss(`${body.unknownDecorator} may add options to it`);
      parent?.attach(command);
      return this.withClass(command, args);
    };
    return (args) =>
      args.values[0] instanceof Closure
        ? decorate(new Args(), args.values[0])
        : ({ values }) => decorate(args, values[0]);
  }

  create(isGroup: boolean, args: Args): Command {
    const command = this.reading.newCommand("click");
    if (isGroup) this.groups.add(command);
    command.needsCommand = isGroup && args.get("invoke_without_command") !== true;
    if (isGroup && args.get("default")) command.missChildren("other words go to its default command");
    this.configure(command, args);
    return command;
  }

  /** The command as an instance of the class that `cls` names, if that is the program's own. */
  private withClass(command: Command, args: Args): Value {
    const kind = args.get("cls");
    const handle = this.handleOf(command);
    if (!(kind instanceof Class)) return handle;
    const instance = Object.assign(new Dict(), { instanceOf: kind, base: handle });
    const own = kind.find(CONSTRUCTOR);
    const settings = new Dict().merge(args.named);
    settings.entries.delete("cls");
    if (own instanceof Closure) this.reading.machine.call(own.boundTo(instance), new Args([], settings));
    this.instances.set(command, instance);
    return instance;
  }

  /** A group's own class may load commands from anywhere, so it is asked as click would ask it. */
  askGroups(): void {
    const { machine } = this.reading;
    for (const [command, instance] of this.instances) {
      this.instances.delete(command);
      if (!instance.instanceOf?.find("list_commands")) {
        if (["get_command", "resolve_command"].some((method) => instance.instanceOf?.find(method)))
          command.missChildren("its group's class takes other names too");
        continue;
      }
      const ask = (method: string, ...values: Value[]) =>
        machine.call(getMember(instance, method, machine), new Args([new Unknown(), ...values]), { always: true });
      for (const name of itemsOf(ask("list_commands"))) {
        if (typeof name !== "string") command.missChildren("its group's class lists commands that were not found");
        else if (!command.children.some((child) => child.name === name))
          this.addCommand(command, ask("get_command", name), name);
      }
    }
  }

  private configure(command: Command, args: Args): undefined {
    command.name = stringOf(args.get("name", 0)) ?? command.name;
    command.description = textOf(args.get("help")) ?? textOf(args.get("short_help")) ?? command.description;
    this.addParameters(command, listOf(args.get("params")));
    this.addCommands(command, args.get("commands"));
    const context = Args.fromObject(args.get("context_settings"));
    if (context.get("allow_interspersed_args") === false) command.stopsAtOperand = true;
    if (context.get("allow_extra_args") === true) command.miss("it takes words that it does not declare");
  }

  private addCommands(command: Command, children: Value | undefined): undefined {
    if (children instanceof Dict) for (const [name, child] of children.entries) this.addCommand(command, child, name);
    else for (const child of listOf(children)) this.addCommand(command, child, undefined);
  }

  private addParameters(command: Command, values: Value[]): undefined {
    for (const value of values) {
      const parameter = subjectOf(value, Parameter);
      if (parameter) declare(command, parameter, this.reading);
      else command.miss(COMPUTED);
    }
  }

  private addCommand(parent: Command, value: Value | undefined, given: Value | undefined): undefined {
    const child = subjectOf(value, Command);
    const name = stringOf(given);
    if (!child && name === undefined) parent.missChildren("a subcommand is made in code that was not found");
    else if (!child) parent.attach(this.reading.newCommand("click").miss(FOREIGN_PARSER), name);
    else if (parent.children.includes(child)) child.aliases.push(...(name && name !== child.name ? [name] : []));
    else parent.attach(child, name ?? child.name);
  }

  handleOf(command: Command): Handle<Command> {
    const run = () => {
      this.reading.parse(command);
      return new Unknown();
    };
    const params = objectWith(undefined, {
      append: ({ values }) => this.addParameters(command, values),
      insert: ({ values }) => this.addParameters(command, values.slice(1)),
      extend: ({ values }) => this.addParameters(command, itemsOf(values[0])),
    });
    const commands = objectWith(
      undefined,
      { update: ({ values: [table = null] }) => this.addCommands(command, table) },
      { set: (name, child) => this.addCommand(command, child, name) },
    );
    return objectWith(
      command,
      {
        constructor: (args: Args) => this.configure(command, args),
        command: this.commandDecorator(false, command),
        group: this.commandDecorator(true, command),
        add_command: (args) => this.addCommand(command, args.get("cmd", 0), args.get("name", 1)),
        result_callback: () => identity,
        list_commands: () => command.children.map(({ name }) => name ?? new Unknown()),
        get_command: ({ values: [, name] }) => {
          const child = command.children.find((each) => each.name === name);
          return child ? this.handleOf(child) : null;
        },
        main: run,
        __call__: run,
      },
      {
        // Those who are handed a group add commands to it.
        ...guard(command, this.groups.has(command) ? "children" : "arguments"),
        call: run,
        extendedBy: (instance) => void this.instances.set(command, instance),
        get: (name) => lookUp<Value | undefined>({ params, commands, name: command.name }, name),
      },
    );
  }
}

const library: Library = {
  language: "python",
  modules: /^(rich_click|asyncclick|click|cloup|click_\w+)(\.|$)/,
  mentions: /\b(import|from) +(rich_click|asyncclick|click|cloup)\b|\bimport .*\bclick\b|\.cli\.command\(|\bAppGroup\(/,
  markers:
    /\b(?:click|cloup)\.(?:command|group|\w*option|argument|Option|Argument|Command|Group)\b|@(?:\w+\.)*(?:command|group|option|argument)\b|\.add_command\b/,
  describe(reading) {
    const described = new Click(reading);
    const parameter =
      (isOption: boolean): Native =>
      (args) =>
        objectWith(new Parameter(isOption, listOf(args.get("param_decls", 0)), args), {});
    const group: Native = (args) => described.handleOf(described.create(true, args));
    const groupOfFlask = once(() => group(new Args()));
    const exports: Record<string, Value> = {
      option: described.parameterDecorator(true),
      argument: described.parameterDecorator(false),
      confirmation_option: described.parameterDecorator(true, {
        name: "--yes",
        settings: [
          ["is_flag", true],
          ["help", "Confirm the action without prompting."],
        ],
      }),
      password_option: described.parameterDecorator(true, { name: "--password", settings: [] }),
      command: described.commandDecorator(false),
      group: described.commandDecorator(true),
      Option: parameter(true),
      Argument: parameter(false),
      Command: (args) => described.handleOf(described.create(false, args)),
      Group: group,
      MultiCommand: group,
      DefaultGroup: group,
      RichGroup: group,
      CommandCollection(args) {
        const collection = described.create(true, new Args([], args.named));
        for (const source of listOf(args.get("sources", 1)).map((each) => subjectOf(each, Command))) {
          if (!source) collection.missChildren("one of its groups was not found");
          for (const child of source?.children ?? []) collection.attach(child);
        }
        return described.handleOf(collection);
      },
      option_group:
        ({ values }) =>
        ({ values: [target = null] }) =>
          values.reduceRight((inner, each) => (typeof each === "function" ? each(new Args([inner])) : inner), target),
      rich_config: () => identity,
      pass_context: identity,
      pass_obj: identity,
      make_pass_decorator: () => identity,
      version_option: () => identity,
      help_option: () => identity,
    };
    return {
      resolve: (path) =>
        lookUp(
          exports,
          path.match(/^(?:rich_click|asyncclick|click|cloup|click_\w+)\.(?:core\.|decorators\.)?(\w+)$/)?.[1] ?? "",
        ),
      finish: () => described.askGroups(),
      // A group from another module, to which this one adds commands.
      adopt(method, first) {
        if (
          ["command", "group", "add_command"].includes(method) &&
          /\.cli\.(command|group|add_command)\(/.test(reading.code)
        )
          return groupOfFlask();
        if (method !== "command" && !(method === "add_command" && isHandle(first))) return undefined;
        return described.handleOf(reading.newCommand("click").miss(FOREIGN_PARSER));
      },
    };
  },
};

export const click: LibraryPlugin = {
  name: "click",
  about: {
    group: "Python",
    title: "click, rich-click, cloup",
    reads: "Groups, shared decorators, lazy groups, `--x/--no-x`",
  },
  dialect: { ...POSIX, optionalTakesNoDash: true, flagSpelling: "exact" },
  library,
};
