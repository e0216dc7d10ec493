import type { Effect } from "../../catalog/record.ts";
import type { Step } from "../../shell/step.ts";
import { remembered } from "../../util/memo.ts";
import { lineIndex } from "../../util/text.ts";
import type { Behaviour } from "../analysis.ts";
import type { Closure } from "../evaluate/values.ts";
import type { LoadedFile } from "../host.ts";
import type { Command } from "./command.ts";

type Lines = [first: number, last: number];

const MOST_HELPERS = 40;

/** The lines of a function, and of the functions in its file that it calls. */
function linesReachedFrom({ original: { node, scope } }: Closure, lineAt: (offset: number) => number): Lines[] {
  const { code, statements } = scope.module.source;
  const reached = new Set([node.code]);
  for (const body of reached) {
    const called = new Set(body.match(/[\w$]+(?=\()/g));
    for (const { defines = "", code: helper } of reached.size < MOST_HELPERS ? statements : [])
      if (called.has(defines)) reached.add(helper);
  }
  return [...reached].flatMap((body): Lines[] => {
    const start = code.indexOf(body);
    return start === -1 ? [] : [[lineAt(start + body.search(/\S/)), lineAt(start + body.trimEnd().length)]];
  });
}

/**
 * What each subcommand does: what its handler does, and what the program's own file does outside all handlers.
 * `behaviourIn` reads another file of the same language.
 */
export function behaviourByHandler(
  root: Command | undefined,
  entry: LoadedFile,
  behaviourIn: (file: LoadedFile) => Behaviour,
): Map<Command, Behaviour> | undefined {
  const commands = root?.descendants() ?? [];
  const files = new Map<LoadedFile, { behaviour: Behaviour; lineAt(offset: number): number }>();
  const read = (file: LoadedFile) =>
    remembered(files, file, () => ({ behaviour: behaviourIn(file), lineAt: lineIndex(file.text) }));
  const claimed = new Set<Effect | Step>();
  const own = commands.flatMap((command) => {
    if (!command.handler) return [];
    const { file } = command.handler.original.scope.module.source;
    const { behaviour, lineAt } = read(file);
    const ranges = behaviour.effects.length || behaviour.steps.length ? linesReachedFrom(command.handler, lineAt) : [];
    const isInside = ({ line }: Effect | Step) => ranges.some(([first, last]) => line >= first && line <= last);
    const effects = behaviour.effects.filter(isInside);
    const steps = behaviour.steps.filter(isInside);
    for (const each of [...effects, ...steps]) claimed.add(each);
    const inFile = <Each>(all: Each[]) => (file === entry ? all : all.map((each) => ({ ...each, path: file.path })));
    return { command, effects: inFile(effects), steps: inFile(steps) };
  });
  if (!own.length) return undefined;
  const shared = read(entry).behaviour;
  const unclaimed = <Each extends Effect | Step>(all: Each[]) => all.filter((each) => !claimed.has(each));
  return new Map(
    own.map(({ command, effects, steps }) => [
      command,
      { effects: [...effects, ...unclaimed(shared.effects)], steps: [...steps, ...unclaimed(shared.steps)] },
    ]),
  );
}
