import { Command, type Draft } from "../../analysis/command/command.ts";
import {
  COMPUTED,
  checkWords,
  choicesOf,
  defaultOf,
  FOREIGN_PARSER,
  guard,
  isOn,
  type Library,
  objectWith,
  type Reading,
} from "../../analysis/command/library.ts";
import {
  Args,
  Class,
  Closure,
  type Handle,
  isScalar,
  listOf,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
  Word,
} from "../../analysis/evaluate/values.ts";
import type { Dialect } from "../../catalog/record.ts";
import { lastNameOf, typeOf } from "../languages/python/types.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { credentialNamesIn } from "./shared/credential-names.ts";

export const ARGPARSE: Dialect = {
  equals: true,
  glues: true,
  doubleDash: true,
  dropsDoubleDash: true,
  knowsNegativeNumbers: true,
};

const SWITCHES = /^(store_(true|false|const)|append_const|count|BooleanOptionalAction)$/;
const isSuppressed = (value: Value | undefined) => lastNameOf(value) === "SUPPRESS";
const destinations = new WeakMap<Draft, string>();
/** argparse keeps the collection itself, so what is added to it before the parse counts too. */
const choiceSources = new WeakMap<Draft, Value | undefined>();

/** The standard action that an action is, or that a class of the program behaves like. */
function actionOf(value: Value | undefined): string | undefined {
  if (value === undefined) return "store";
  if (!(value instanceof Class)) return stringOf(value) ?? standardAction(value);
  const lineage = value.lineage();
  if (lineage.some((each) => each instanceof Class && /nargs\b[^=\n]{0,20}=\s*0\b/.test(each.code)))
    return "store_const";
  return lineage.map(standardAction).find(Boolean);
}

function standardAction(value: Value): string | undefined {
  const name = lastNameOf(value);
  if (name === "Action" || name === "BooleanOptionalAction") return name === "Action" ? "store" : name;
  return name
    ?.match(/^_(\w+)Action$/)?.[1]
    ?.replace(/\B[A-Z]/g, "_$&")
    .toLowerCase();
}

function declare(command: Command, args: Args, exclusiveGroup?: object): Draft | undefined {
  const names = args.values.length ? args.values : [args.get("dest")];
  const action = actionOf(args.get("action"));
  if (action === "help" || action === "version") return undefined;
  const known = names.filter((name) => typeof name === "string");
  const [first] = known;
  const given = args.get("nargs");
  if (
    known.length < names.length ||
    args.named.open ||
    !action ||
    (given instanceof Unknown && !/^[A-Z_]+$/.test(lastNameOf(given) ?? ""))
  )
    command.miss(COMPUTED);
  if (!first) return undefined;

  const nargs = nargsOf(given);
  const takesRest = given === "..." || lastNameOf(given) === "REMAINDER";
  if (takesRest) handsOn.add(command);
  if (takesRest && !first.startsWith("-")) command.stopsAtOperand = true;
  const isValued = ["type", "choices", "metavar", "nargs"].some((name) => args.get(name) !== undefined);
  const takesValue = nargs === 0 ? false : action ? !SWITCHES.test(action) : isValued || undefined;
  const [help, fallback] = [args.get("help"), args.get("default")];
  const draft: Draft = {
    takesValue,
    type:
      action === "count"
        ? "count"
        : takesValue === false
          ? "boolean"
          : args.get("type") === undefined
            ? "string"
            : typeOf(args.get("type")),
    choices: choicesOf(args.get("choices"), command),
    default: defaultOf(fallback),
    turnsOff: action === "store_false",
    repeats: /^(append|extend|count)/.test(action ?? "") || undefined,
    nargs: nargs === 1 || nargs === 0 ? undefined : nargs,
    hidden: isSuppressed(help) || undefined,
    takesRest: takesRest || undefined,
    exclusiveGroup,
  };
  draft.help = textOf(help)
    ?.replace(/%\((\w+)\)[a-z]/g, (_, name) =>
      String(
        (name === "default"
          ? draft.default
          : name === "choices"
            ? draft.choices?.join(", ")
            : defaultOf(args.get(name))) ?? "…",
      ),
    )
    .replaceAll("%%", "%");
  if (/^[-+/]/.test(first)) {
    const negations =
      action === "BooleanOptionalAction"
        ? known.filter((flag) => flag.startsWith("--")).map((flag) => `--no-${flag.slice(2)}`)
        : [];
    Object.assign(draft, {
      flags: [...known, ...negations],
      negation: negations[0],
      required: isOn(args.get("required"), command),
    });
  } else Object.assign(draft, { name: first, required: nargs !== "?" && nargs !== "*" });
  const long = known.find((name) => name.startsWith("--")) ?? first;
  destinations.set(draft, stringOf(args.get("dest")) ?? long.replace(/^-+/, "").replaceAll("-", "_"));
  draft.valueNames = credentialNamesIn(args);
  if (draft.choices) choiceSources.set(draft, args.get("choices"));
  return command.add(draft);
}

function refreshChoices(command: Command): void {
  for (const draft of command.arguments)
    if (choiceSources.has(draft)) draft.choices = choicesOf(choiceSources.get(draft), command);
  for (const child of command.children) if (child.parent === command && child !== command) refreshChoices(child);
}

const NARGS: Record<string, Draft["nargs"]> = {
  "?": "?",
  "*": "*",
  "+": "+",
  "...": "*",
  OPTIONAL: "?",
  ZERO_OR_MORE: "*",
  ONE_OR_MORE: "+",
  REMAINDER: "*",
  PARSER: "+",
};
const nargsOf = (value: Value | undefined) =>
  typeof value === "number" ? value : NARGS[stringOf(value) ?? lastNameOf(value) ?? ""];

function configure(command: Command, args: Args): undefined {
  command.description = textOf(args.get("help")) ?? textOf(args.get("description", 2)) ?? command.description;
  command.usage = textOf(args.get("usage", 1));
  for (const given of listOf(args.get("parents"))) {
    const parent = subjectOf(given, Command);
    if (!parent?.complete) command.miss(parent?.gap ?? "a parent parser was not found");
    if (!parent) continue;
    parent.parent ??= command;
    for (const draft of parent.arguments) command.add(draft);
    for (const child of parent.children) command.attach(child);
  }
}

/** Commands whose last positional takes whatever is left, for another parser. */
const handsOn = new WeakSet<Command>();

/** Commands that are parsed with `parse_known_args`. */
const leavesWords = new WeakSet<Command>();

/** What parsing gives. Its first positional may be the word by which the program picks a subcommand itself. */
function namespaceOf(command: Command, { words }: Reading): Value {
  const first = command.children.length ? undefined : command.arguments.find(({ flags }) => !flags);
  const [word, name] = [words.index?.(0), first && !first.nargs?.toString().match(/[*+\d]/) && destinations.get(first)];
  return Object.assign(new Unknown(), { members: name && word ? new Map([[name, word]]) : undefined });
}

export function parserOf(command: Command, reading: Reading, exclusiveGroup?: object): Handle<Command> {
  const parse = (how: "final" | "partly") => (args: Args) => {
    const words = args.get("args", 0);
    // As in `parse_args(sys.argv[1:2])`.
    const isFirstOnly = Array.isArray(words) && words.length === 1 && words[0] === reading.words.index?.(0);
    refreshChoices(command);
    if (how === "partly") leavesWords.add(command);
    if (!isFirstOnly) checkWords(words, command);
    reading.parse(command, isFirstOnly || handsOn.has(command) ? "partly" : how);
    return how === "final" ? namespaceOf(command, reading) : [namespaceOf(command, reading), new Unknown()];
  };
  return objectWith(
    command,
    {
      constructor: (args: Args) => configure(command, args),
      add_argument: (args) => objectWith(declare(command, args, exclusiveGroup), {}),
      add_argument_group: () => parserOf(command, reading),
      add_mutually_exclusive_group: (args) =>
        parserOf(command, reading, { isRequired: args.get("required", 0) === true }),
      add_subparsers(args) {
        command.needsCommand = args.get("required") === true;
        return subparsersOf(command, reading);
      },
      set_defaults({ named }) {
        command.handler = [...named.entries.values()].find((value) => value instanceof Closure) ?? command.handler;
        for (const draft of command.arguments) {
          const value = named.entries.get(destinations.get(draft) ?? "");
          if (value !== undefined && draft.takesValue) draft.default = defaultOf(value);
        }
        return null;
      },
      parse_args: parse("final"),
      parse_intermixed_args: parse("final"),
      parse_known_args: parse("partly"),
      parse_known_intermixed_args: parse("partly"),
    },
    {
      ...guard(command),
      set(name, value) {
        if (name === "description") command.description = textOf(value);
      },
    },
  );
}

function subparsersOf(parent: Command, reading: Reading): Handle {
  const add_parser = (args: Args) => {
    const command = parent.attach(reading.newCommand("argparse"), stringOf(args.get("name", 0)));
    configure(command, new Args([], args.named));
    command.aliases = listOf(args.get("aliases")).filter(isScalar).map(String);
    return parserOf(command, reading);
  };
  const set = (name: string, value: Value) => {
    if (name === "required") parent.needsCommand = value === true;
  };
  return objectWith(undefined, { add_parser }, { ...guard(parent, "children"), set });
}

/** A program whose last parser leaves words over may take more than that parser declares. */
function noteLeftovers({ parsers, code, words }: Reading): void {
  const [last, word] = [parsers.at(-1), words.index?.(0)];
  // Where the first word picks the next parser, that one is read.
  if (last?.parses !== "partly" || !leavesWords.has(last) || (word instanceof Word && word.names.size)) return;
  const reason = "it hands the words that it does not know to other code";
  const name = code.match(/, *([A-Za-z]\w*)\)? *= *[\w.()]+\.parse_known/)?.[1];
  if (name && code.split(new RegExp(`\\b${name}\\b`), 3).length > 2) last.miss(reason);
  for (const child of last.children) if (!child.size) child.miss(reason);
}

const library: Library = {
  language: "python",
  mentions: /argparse|ArgumentParser|\.add_argument\(/,
  markers:
    /Arg(?:ument)?Parser\b|\.add_(?:argument\w*|subparsers|parser|mutually_exclusive_group)\b|\.parse_(?:known_)?(?:intermixed_)?args\b/,
  describe: (reading) => ({
    finish: () => noteLeftovers(reading),
    resolve(path) {
      if (!/\.(Arg(ument)?Parser|GooeyParser)$/.test(path)) return undefined;
      return (args) => {
        const command = reading.newCommand("argparse");
        configure(command, args);
        return parserOf(command, reading);
      };
    },
    adopt(method, first) {
      // Selenium's options have an `add_argument` too, which takes a whole switch.
      if (
        !/^add_(argument(_group)?|mutually_exclusive_group|subparsers|parser)$/.test(method) ||
        /[= ]/.test(method === "add_argument" ? (textOf(first) ?? "") : "")
      )
        return undefined;
      if (!/argparse|ArgumentParser|parser/i.test(reading.code)) return undefined;
      const command = reading.newCommand("argparse");
      command.miss(FOREIGN_PARSER);
      return method === "add_parser" ? subparsersOf(command, reading) : parserOf(command, reading);
    },
  }),
};

export const argparse: LibraryPlugin = {
  name: "argparse",
  about: { group: "Python", title: "argparse", reads: "Parents, groups, exclusive groups, `nargs`, subparsers" },
  dialect: { ...ARGPARSE, flagSpelling: "prefix" },
  library,
};
