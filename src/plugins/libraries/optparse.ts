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
import { addOperands } from "../../analysis/command/operands.ts";
import {
  Args,
  type Handle,
  listOf,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { parseUsage } from "../../analysis/text/usage.ts";
import { lastNameOf, typeOf } from "../languages/python/types.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { credentialNamesIn } from "./shared/credential-names.ts";

const destinations = new WeakMap<Draft, string>();

function declare(command: Command, given: Args): undefined {
  const args = subjectOf(given.values[0], Args) ?? given;
  const flags = args.values.filter((flag) => typeof flag === "string" && flag !== "").map(String);
  const action = args.get("action") ?? "store";
  if (args.values.some((flag) => typeof flag !== "string") || args.named.open || typeof action !== "string")
    command.miss(COMPUTED);
  if (!flags.length || action === "help" || action === "version") return;
  const takesValue = action === "store" || action === "append" || args.get("type") !== undefined;
  const [nargs, fallback] = [args.get("nargs"), defaultOf(args.get("default"))];
  const draft = command.add({
    flags,
    help: textOf(args.get("help"))?.replaceAll("%default", String(fallback ?? "…")),
    takesValue,
    type: action === "count" ? "count" : takesValue ? typeOf(args.get("type") ?? "string") : "boolean",
    turnsOff: action === "store_false",
    choices: choicesOf(args.get("choices"), command),
    default: fallback,
    repeats: /^(append|count)/.test(String(action)) || undefined,
    nargs: typeof nargs === "number" && nargs > 1 ? nargs : undefined,
    hidden: lastNameOf(args.get("help")) === "SUPPRESS_HELP" || undefined,
    valueNames: credentialNamesIn(args),
  });
  destinations.set(
    draft,
    stringOf(args.get("dest")) ??
      (flags.find((flag) => flag.startsWith("--")) ?? flags[0] ?? "").replace(/^-+/, "").replaceAll("-", "_"),
  );
}

function declareAll(command: Command, options: Value | undefined): undefined {
  for (const option of listOf(options)) declare(command, new Args([option]));
}

function configure(command: Command, args: Args): undefined {
  command.usage = textOf(args.get("usage", 0)) ?? command.usage;
  command.description = textOf(args.get("description")) ?? command.description;
  declareAll(command, args.get("option_list", 1));
}

function parserOf(command: Command, reading: Reading): Handle<Command> {
  const self: Handle<Command> = objectWith(
    command,
    {
      constructor: (args: Args) => configure(command, args),
      set_usage: (args) => configure(command, args),
      add_option: (args) => declare(command, args),
      add_options: ({ values }) => declareAll(command, values[0]),
      add_option_group({ values: [group] }) {
        if (group instanceof Unknown) command.miss("a group of options is made in code that was not found");
        return self;
      },
      disable_interspersed_args() {
        command.stopsAtOperand = true;
        return null;
      },
      set_defaults({ named }) {
        for (const draft of command.arguments)
          if (draft.takesValue) draft.default ??= defaultOf(named.entries.get(destinations.get(draft) ?? ""));
        return null;
      },
      parse_args() {
        // It hands the operands back unread, so only its usage line names them.
        const usage = command.usage ? parseUsage(command.usage.replace(/^\s*(usage:)?/i, "Usage: ")) : reading.usage;
        command.description ??= usage?.summary;
        addOperands(command, usage);
        // The first operand may then be a subcommand with a parser of its own.
        reading.parse(command, command.stopsAtOperand ? "partly" : "final");
        return [new Unknown(), command.stopsAtOperand ? reading.words : new Unknown()];
      },
    },
    {
      ...guard(command),
      // Their order matters only for the help.
      get: (name) => (name === "option_groups" ? [] : undefined),
      set(name, value) {
        if (name === "usage" || name === "description") command[name] = textOf(value);
      },
    },
  );
  return self;
}

const library: Library = {
  language: "python",
  mentions: /optparse|OptionParser/,
  markers: /\bOption(?:Parser|Group)\b|\.add_options?\b|\.parse_args\b/,
  describe: (reading) => ({
    resolve(path) {
      if (/\.OptionParser$/.test(path)) {
        return (args) => {
          const command = reading.newCommand("optparse");
          configure(command, args);
          return parserOf(command, reading);
        };
      }
      if (/^optparse\.(make_option|Option)$/.test(path)) return (args) => objectWith(args, {});
      if (path !== "optparse.OptionGroup") return undefined;
      return (args) => {
        const command = subjectOf(args.get("parser", 0), Command);
        return command ? parserOf(command, reading) : new Unknown();
      };
    },
    adopt(method, first) {
      if (method !== "add_option" || !stringOf(first)?.startsWith("-")) return undefined;
      return parserOf(reading.newCommand("optparse").miss(FOREIGN_PARSER), reading);
    },
  }),
};

export const optparse: LibraryPlugin = {
  name: "optparse",
  about: { group: "Python", title: "optparse", reads: "Groups, option lists" },
  dialect: { ...POSIX, flagSpelling: "prefix" },
  library,
};
