import type { GiveUp } from "../evaluate/syntax.ts";
import { Word } from "../evaluate/values.ts";
import { Command } from "./command.ts";
import { rawArguments } from "./raw-arguments.ts";
import { type AnyLibrary, mentions, Run, type Subject } from "./run.ts";

/** For all the runs of one program. */
const MOST_STEPS = 600_000;
const MOST_SUBCOMMANDS = 150;

export interface Declared {
  root: Command | undefined;
  /** Running the program reaches the parser. */
  reachesParser: boolean;
  env: string[];
  /** The project's other files whose code it runs first. */
  entered: string[];
  /** Why a program with no parser may take arguments all the same. */
  gap: string | undefined;
  failure: GiveUp | undefined;
  /** Its own file has a syntax error. */
  isBroken: boolean;
}

export type Program = Omit<Subject, "budget" | "isMain" | "readProgram">;

/** Finds the command line that a Python or JavaScript program declares with any of these libraries, or reads by hand. */
export function readDeclared(
  program: Program,
  libraries: AnyLibrary[],
  budget = { steps: MOST_STEPS },
  depth = 0,
): Declared {
  const subject: Subject = {
    ...program,
    budget,
    isMain: program.entry === undefined,
    readProgram(path) {
      const file = depth < 2 ? program.host.load(path) : undefined;
      return (
        file &&
        readDeclared({ ...program, file, entry: undefined, starter: undefined }, libraries, budget, depth + 1).root
      );
    },
  };
  const word = new Word();
  let run = new Run(subject, libraries, word);
  let root = libraries.length
    ? withDispatch(run.run({ alsoUncalled: !subject.starter }).root(), run, [...word.names], subject, libraries)
    : undefined;

  if (root && !word.names.size) run.addSkippedOperands(root);
  const raw = rawArguments(subject.argv);
  const { entry, calls, modules } = run.machine;
  const entered = [...calls.entered].filter((module) => module !== entry);
  const { handedTo } = calls;
  if (!root && [entry, ...entered].some(({ source }) => mentions(source.file, raw))) {
    run = new Run(subject, [raw], word).run({ alsoUncalled: true });
    root = run.root();
  }
  // A launcher that calls a library's object enters no function, but starts the module that made the object.
  const maker = root && !entered.length && !entry.markers ? modules.all().find(({ markers }) => markers) : undefined;
  const gap = handedTo
    ? `it is started through ${handedTo}, whose arguments are not read`
    : modules.lost[0] && `it imports ${modules.lost[0]}, which was not found`;
  if (gap && root?.parser === "argv") root.miss(gap);
  return {
    root,
    reachesParser: run.reachesParser,
    env: [...run.env],
    entered: (maker ? [maker] : entered).map(({ path }) => path),
    gap,
    failure: run.failure,
    isBroken: run.machine.broken.has(entry.path),
  };
}

const fingerprintOf = ({ arguments: all, description, usage }: Command) =>
  JSON.stringify([all.map(({ flags, name }) => flags ?? name), description, usage]);

/**
 * Some programs look at their first word themselves, and only then make that subcommand's parser. So the program
 * is run again for each name that it tried the word with.
 */
function withDispatch(
  own: Command | undefined,
  first: Run,
  names: string[],
  subject: Subject,
  libraries: AnyLibrary[],
): Command | undefined {
  if (!names.length || first.failure) return own;
  const shared = new Set(first.parsers.slice(0, first.parsersReached).map(fingerprintOf));
  const parsers = names.slice(0, MOST_SUBCOMMANDS).map((name) => {
    const run = new Run(subject, libraries, name).run({ alsoUncalled: false });
    const parser =
      run.parsers.findLast((each) => !shared.has(fingerprintOf(each))) ?? (run.failure && new Command("argv"));
    if (parser) run.markGaps(parser);
    for (const variable of run.env) first.env.add(variable);
    return { name, parser };
  });
  const found = parsers.flatMap(({ parser }) => parser ?? []);
  if (!found[0]) return own;

  // A parser with subcommands of these names is the program's own, though only they lead to it.
  const parent = parsers.find(({ name, parser }) => parser?.children.some((child) => child.name === name))?.parser;
  const root = (first.reachesParser ? own : parent) ?? new Command(found[0].parser);
  first.reachesParser = true;
  if (names.length > MOST_SUBCOMMANDS) root.missChildren("it has too many subcommands to read them all");
  if (first.machine.calls.handedTo) root.missChildren(`other words are handed to ${first.machine.calls.handedTo}`);
  const open = first.parsers.find((parser) => parser !== root && parser.parses && !parser.hasEveryChild);
  if (open) root.missChildren(`other words are handed to ${open.parser}`);
  // The positionals that stood for the subcommand and its words give way to it.
  if (!root.children.length) root.arguments.splice(0, Infinity, ...root.arguments.filter(({ flags }) => flags));
  for (const { name, parser } of parsers) {
    const declared =
      parent?.children.find((child) => child.name === name) ?? root.children.find((child) => child.name === name);
    const isOwn = parser && !(declared && parser.children.some((child) => child.name === name));
    const child = isOwn ? parser : (declared ?? new Command(root.parser).miss("it has no parser of its own"));
    child.description = declared?.description ?? child.description;
    child.arguments.splice(0, Infinity, ...child.arguments.filter((draft) => !root.declares(draft)));
    root.attach(child, name);
  }
  return root;
}
