import type { Argument, Interface, Subcommand } from "../../catalog/record.ts";
import type { Step } from "../../shell/step.ts";
import { REDACTED } from "../../trust/placeholders.ts";
import { redactText } from "../../trust/redact.ts";
import { isSafeDefault, isSecretByHelp } from "../../trust/secret-defaults.ts";
import { isSecretName } from "../../trust/secret-names.ts";
import { asStrings, unique, unlessEmpty } from "../../util/json.ts";
import { oneLine, shorten } from "../../util/text.ts";
import type { Closure } from "../evaluate/values.ts";

const LONGEST_HELP = 600;
const DEEPEST_SUBCOMMAND = 12;

/** An argument as a library declares it. Without flags it is a positional. */
export interface Draft extends Omit<Argument, "name" | "kind" | "help" | "key" | "command" | "conflicts" | "oneOf"> {
  name?: string;
  help?: string;
  /** Arguments that share this exclude each other. */
  exclusiveGroup?: object & { isRequired?: boolean };
  /** A switch whose flag stores false. */
  turnsOff?: boolean;
  /** What else its value is called, such as the variable that may hold it. One may show it to be a secret. */
  valueNames?: unknown[];
}

/** A program or one of its subcommands, while its declarations are being read. */
export class Command {
  parser: string;
  name: string | undefined;
  description: string | undefined;
  /** The usage line that the program gives its parser. */
  usage: string | undefined;
  aliases: string[] = [];
  readonly arguments: Draft[] = [];
  readonly children: Command[] = [];
  parent: Command | undefined;
  /** Its own arguments are all known. */
  complete = true;
  /** Its subcommands are all known. */
  hasEveryChild = true;
  /** What could not be followed. */
  gap: string | undefined;
  needsCommand = false;
  /** It looks for no more flags once it has met an operand. */
  stopsAtOperand = false;
  /** For a task that is written as a function: the commands that it runs. */
  steps: Step[] | undefined;
  /** The function that does its work. */
  handler: Closure | undefined;
  /** `final`: it parses the program's command line. `partly`: it picks out what it knows. */
  parses: "final" | "partly" | undefined;

  constructor(parser: string) {
    this.parser = parser;
  }

  /** Marks its arguments as read in part. The reason completes "Read in part: …". */
  miss(reason: string): this {
    this.complete = false;
    this.gap ??= reason;
    return this;
  }

  /** Marks it as having further subcommands, which leaves those that are known whole. */
  missChildren(reason: string): this {
    this.hasEveryChild = false;
    this.gap ??= reason;
    return this;
  }

  /** Adds an argument. One that is declared again, say in both branches of an `if`, stays one. */
  add(draft: Draft): Draft {
    const { arguments: all } = this;
    const [first] = draft.flags ?? [];
    let position = 0;
    // A plain loop, as a program may have a thousand arguments.
    for (; position < all.length; position++) {
      const { flags, name } = all[position] as Draft;
      if (
        first === undefined
          ? !flags && name === draft.name
          : flags?.[0] === first && flags.join() === draft.flags?.join()
      )
        break;
    }
    const earlier = all[position];
    if (earlier && earlier !== draft && earlier.default !== draft.default) draft.default = undefined;
    all[position] = draft;
    return draft;
  }

  option(flag: string): Draft | undefined {
    return this.arguments.findLast(({ flags }) => flags?.[0] === flag);
  }

  /** Whether it has an option with one of these flags. */
  declares({ flags = [] }: Draft): boolean {
    return this.arguments.some((own) => own.flags?.some((flag) => flags.includes(flag)));
  }

  /** Attaches a subcommand; one whose name is not known only tells us that something is missing. */
  attach(child: Command, name = child.name): Command {
    child.parent ??= this;
    child.name = name;
    if (name === undefined) this.missChildren("the name of a subcommand is worked out as it runs");
    else if (!this.children.includes(child)) this.children.push(child);
    return child;
  }

  descendants(): Command[] {
    return [...commandPaths(this)].slice(1).map(([command]) => command);
  }

  /** How much it declares, subcommands included. */
  get size(): number {
    return [...commandPaths(this)].reduce((sum, [command]) => sum + command.arguments.length + 1, -1);
  }
}

/** Each command with its path. Of namesakes the last wins, as in the libraries. */
export function* commandPaths(
  command: Command,
  path: string[] = [],
  above: Command[] = [],
  budget = { left: 5000 },
): Generator<[Command, string[]]> {
  yield [command, path];
  if (path.length >= DEEPEST_SUBCOMMAND) return;
  for (const [name = "", child] of new Map(command.children.map((each) => [each.name, each]))) {
    if (child !== command && !above.includes(child) && budget.left-- > 0)
      yield* commandPaths(child, [...path, name], [...above, command], budget);
  }
}

export const summaryOf = (text: string | undefined) =>
  redactText(
    oneLine(
      text
        ?.trim()
        .split(/\n\s*\n|\f/)[0]
        ?.replace(/[\b]/g, "") ?? "",
    ),
  );

function finishArgument(draft: Draft, command: string[]): Argument {
  const { name: given = "", help = "", exclusiveGroup, turnsOff, valueNames = [], ...details } = draft;
  const { flags, negation } = draft;
  const positive = flags?.filter((flag) => flag !== negation);
  const name = positive
    ? (positive.find((flag) => /^(--|-..)/.test(flag) && flag.startsWith("--")) ??
      positive.find((flag) => flag.length > 2) ??
      positive[0] ??
      negation ??
      "")
    : given;
  // click marks a paragraph that is not to be wrapped with a backspace.
  let text = oneLine(help.replace(/[\b]/g, ""));
  const isSecret =
    draft.takesValue !== false &&
    ([...(flags ?? [given]), ...asStrings(valueNames)].some(isSecretName) || isSecretByHelp(name, text, draft.default));
  const isHidden =
    draft.default !== undefined && !isSafeDefault(isSecret && !draft.choices ? "secret" : "", draft.default);
  if (isHidden)
    for (const secret of [draft.default].flat())
      text = String(secret).length > 3 ? text.replaceAll(String(secret), REDACTED) : text;
  if (isSecret && !draft.choices)
    text = text.replace(/(defaults?(?: is| to)?[:= ]+)(?![$<]|the |none|from )[^)\]]+/gi, `$1${REDACTED}`);
  return {
    name,
    kind: flags ? "option" : "positional",
    help: shorten(redactText(text), LONGEST_HELP),
    key: flags ? name.replace(/^[-+/]+(?=.)/, "") : name,
    ...details,
    takesValue: flags ? draft.takesValue : true,
    required: draft.required ?? false,
    default: isHidden || (draft.default === false && !draft.takesValue) ? undefined : draft.default,
    staysOn:
      (draft.default === true && draft.takesValue === false && !negation && !turnsOff && !/^--?no-/.test(name)) ||
      undefined,
    command: unlessEmpty(command),
  };
}

/** Nearly every program has these, and no job is done with them. Where the parser does not say, a `--version` may set one. */
const isHelpSwitch = ({ flags, takesValue, help }: Draft) =>
  !takesValue &&
  flags?.some((flag) => /^(--help|--version|-\?)$/.test(flag)) &&
  !(
    takesValue === undefined &&
    flags.includes("--version") &&
    /\bversion (\w+ )?(to|for)\b|^(set|use|the new)\b/i.test(help ?? "")
  );

function finishArguments(declaring: Command, command: string[]): Argument[] {
  const drafts = declaring.arguments.filter((draft) => !isHelpSwitch(draft));
  const finished = drafts.map((draft) => finishArgument(draft, command));
  for (const argument of declaring.stopsAtOperand ? finished : [])
    if (argument.flags) argument.heeded ??= "before-operands";
  // Options claim their keys first; a positional of the same name gives way.
  const keys = new Set<string | undefined>();
  for (const argument of finished.toSorted(
    (a, b) => Number(a.kind === "positional") - Number(b.kind === "positional"),
  )) {
    while (keys.has(argument.key)) argument.key += "_";
    keys.add(argument.key);
  }
  for (const [position, argument] of finished.entries()) {
    const group = drafts[position]?.exclusiveGroup;
    if (!group) continue;
    const keys = finished.filter((_, at) => drafts[at]?.exclusiveGroup === group).map(({ key = "" }) => key);
    argument.conflicts = unlessEmpty(keys.filter((key) => key !== argument.key));
    if (group.isRequired) argument.oneOf = keys;
  }
  return finished;
}

/** The sidecar's form: flat arguments, with no secret in them. */
export function toInterface(root: Command): Interface {
  const all = [...commandPaths(root)];
  const isWhole = (command: Command) => command.complete && command.hasEveryChild;
  const complete = all.every(([command]) => isWhole(command));
  // A subcommand takes its parents' arguments too.
  const unsure = all.filter(([command]) => !command.complete).map(([, path]) => path);
  const isSure = (command: Command, path: string[]) =>
    isWhole(command) && !unsure.some((above) => above.every((name, depth) => path[depth] === name));
  const needsCommand = (command: Command) => (command.needsCommand && command.children.length > 0) || undefined;
  const commands = all.slice(1).map(
    ([command, path]): Subcommand => ({
      command: path,
      description: shorten(summaryOf(command.description), LONGEST_HELP),
      aliases: unlessEmpty(unique(command.aliases)),
      needsCommand: needsCommand(command),

      complete: complete ? undefined : isSure(command, path),
    }),
  );
  const gaps = all.flatMap(([command, path]) =>
    isWhole(command) ? [] : `${path.length ? `in "${path.join(" ")}", ` : ""}${command.gap ?? UNEXPLAINED}`,
  );
  return {
    arguments: all.flatMap(([command, path]) => finishArguments(command, path)),
    parser: root.parser,
    commands: unlessEmpty(commands),
    needsCommand: needsCommand(root),
    complete,
    note: gapNote(gaps),
  };
}

const UNEXPLAINED = "some arguments are declared or read in a way that could not be followed";

export const gapNote = (gaps: string[]) =>
  gaps.length ? redactText(shorten(`Read in part: ${unique(gaps).slice(0, 3).join("; ")}.`, 400)) : undefined;
