import type { Command, Draft } from "../../../analysis/command/command.ts";
import { flagNamed } from "./flags.ts";
import { as, type Cobra, textOf, type Value } from "./values.ts";

/** Does what a method of a cobra command does to the command line. */
export function callCobra(self: Cobra, method: string, args: Value[]): Value {
  const { command } = self;
  if (/^(Persistent|Local)?Flags$/.test(method))
    return { is: "flags", command, isPosix: true, isLocal: method !== "PersistentFlags" || undefined };
  if (method === "AddCommand")
    for (const each of args) {
      const child = as("cobra", each);
      if (child) self.children.push(child);
      else command.missChildren("a subcommand is made by code that could not be followed");
    }
  else if (/^Mark(Persistent)?FlagRequired$/.test(method))
    Object.assign(flagNamed(self, args[0]) ?? {}, { required: true });
  else if (method === "MarkFlagsMutuallyExclusive")
    for (const name of args) Object.assign(flagNamed(self, name) ?? {}, { exclusiveGroup: args });
  else if (/^MarkFlags(OneRequired|RequiredTogether)$/.test(method))
    command.miss(`it has a rule about giving ${args.map((name) => `--${textOf(name) ?? "…"}`).join(", ")} together`);
  return undefined;
}

/** The fewest and the most words that a validator from cobra lets through. */
function rangeOf(validator: Value): [number, number] | undefined {
  const { path = "", args = [] } = as("foreign", validator) ?? {};
  const name = path.match(/\/cobra\.(\w+)$/)?.[1];
  const [first, second] = args.map((each) => (typeof each === "number" ? each : undefined));
  if (name === "MatchAll") return args.map(rangeOf).find(Boolean);
  if (name === "NoArgs") return [0, 0];
  if (name === "ArbitraryArgs") return [0, Infinity];
  if (first === undefined || first > 20) return undefined;
  if (name === "ExactArgs" || name === "ExactValidArgs") return [first, first];
  if (name === "MinimumNArgs") return [first, Infinity];
  if (name === "MaximumNArgs") return [0, first];
  return name === "RangeArgs" && second !== undefined ? [first, second] : undefined;
}

function operandsOf({ fields, children }: Cobra): Draft[] {
  const shown = (textOf(fields.get("Use")) ?? "")
    .replace(/^\S+|\[(flags|options|command)\]|\[?(?<![\w-])--?\w[^\s\]]*( [<A-Z][^\s\]]*)?\]?/gi, "")
    .match(/[[{(][^\]})]*[\]})]+\.*|<[^>]*>\.*|\w\S*/g);
  const names = (shown ?? []).map((word) => word.match(/\w[\w-]*/)?.[0].toLowerCase() ?? "arg");
  const action = fields.get("RunE") ?? fields.get("Run");
  const ignoresWords = as("function", action)?.node.childForFieldName("body")?.text === "{}";
  // Without a validator, a word after a command that has subcommands must name one of them.
  const takesAny = !children.length && (names.length > 0 || (action !== undefined && !ignoresWords));
  const range = rangeOf(fields.get("Args"));
  const [least, most] = range ?? [0, takesAny ? Infinity : 0];
  const count = Math.min(Math.max(least, names.length, 1), most);
  return Array.from({ length: count }, (_, at): Draft => {
    const [name = "args", required] = [names[at], at < least];
    const isList =
      at === count - 1 && most > count && (range !== undefined || !shown || shown[at]?.includes("..") === true);
    return {
      name: names.indexOf(name) === at || count === 1 ? name : `${name}${at + 1}`,
      required,
      nargs: isList ? (required ? "+" : "*") : required ? undefined : "?",
      notInherited: true,
    };
  });
}

/** The command with its subcommands, once all the code that builds it has been followed. */
export function finishCobra(self: Cobra, seen = new Set<Cobra>()): Command {
  const { command, fields, children } = self;
  if (seen.has(self)) return command;
  seen.add(self);
  command.name = textOf(fields.get("Use"))?.split(" ")[0];
  command.description = textOf(fields.get("Short")) ?? textOf(fields.get("Long"));
  command.aliases = [fields.get("Aliases")].flat().flatMap((alias) => textOf(alias) ?? []);
  command.needsCommand = !fields.has("Run") && !fields.has("RunE");
  if (fields.get("DisableFlagParsing") === true) command.miss("it reads its flags by hand");
  for (const operand of operandsOf(self)) command.add(operand);
  for (const draft of command.arguments) if (!children.length) draft.notInherited = undefined;
  for (const child of children) if (child.fields.get("Hidden") !== true) command.attach(finishCobra(child, seen));
  return command;
}
