import type { ValueRule } from "../catalog/record.ts";
import type { JsonObject } from "../util/json.ts";
import { fitsPattern, nearest, shorten } from "../util/text.ts";
import { labelOf, type Problem, problemWith } from "./problems.ts";
import { byKey, depthOf, isList, type Keyed, type Scope, wordsArgument } from "./scope.ts";

/** What was given for one argument: the words after each time its flag appears, or `off`. */
export type Given = string[][] | "off";

/** A value that cannot be used. Its message follows the value's key. */
export class Refusal extends Error {}

export interface Checked {
  given: Map<Keyed, Given>;
  problems: Problem[];
  warnings: string[];
}

const MOST_COUNT = 100;
const PLAIN_WORD = /^[\p{L}\p{N}_@%+=:,./-]+$/u;
const show = (value: unknown) => shorten(JSON.stringify(value) ?? "", 80);
const asBoolean = (value: unknown) =>
  value === true || value === "true" ? true : value === false || value === "false" ? false : undefined;

function checkBounds(word: string, { minimum, maximum, exclusiveMinimum, exclusiveMaximum }: ValueRule): void {
  const number = Number(word);
  const refuse = (bound: string) => new Refusal(`is ${word}, but must be ${bound}`);
  if (number < (minimum ?? -Infinity)) throw refuse(`at least ${minimum}`);
  if (number > (maximum ?? Infinity)) throw refuse(`at most ${maximum}`);
  if (exclusiveMinimum !== undefined && number <= exclusiveMinimum) throw refuse(`more than ${exclusiveMinimum}`);
  if (exclusiveMaximum !== undefined && number >= exclusiveMaximum) throw refuse(`less than ${exclusiveMaximum}`);
}

function checkedWord({ pasted, expands = [] }: Keyed, rule: ValueRule, value: unknown): string {
  const { type, choices } = rule;
  const isPlain =
    typeof value === "string" ||
    (typeof value === "number" && Number.isFinite(value)) ||
    (typeof value === "boolean" && (type === "boolean" || choices?.includes(value)));
  if (!isPlain)
    throw new Refusal(`takes ${type === "integer" || type === "number" ? "a number" : "text"}, not ${show(value)}`);
  const word = String(value);
  if (choices && !choices.some((choice) => String(choice) === word)) {
    throw new Refusal(`is ${show(value)}, but must be one of: ${shorten(choices.join(", "), 600)}`);
  }
  if (type === "integer" && !/^[-+]?\d+$/.test(word)) throw new Refusal(`takes a whole number, not ${show(value)}`);
  if (type === "number" && !/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word))
    throw new Refusal(`takes a number, not ${show(value)}`);
  checkBounds(word, rule);
  const expanded = [expands].flat().find((text) => word.includes(text));
  if (expanded) throw new Refusal(`holds ${expanded}, which the task's runner would expand`);
  if (/\0|\p{Surrogate}/u.test(word)) throw new Refusal("holds a character that no command line can carry");
  if (pasted && !PLAIN_WORD.test(word))
    throw new Refusal("is pasted into shell code by the task, so it must be one plain word, with no space, quote or $");
  return word;
}

function readSwitch({ type, repeats }: Keyed, value: unknown): Given {
  const isOn = asBoolean(value);
  if (isOn !== undefined) return isOn ? [[]] : "off";
  const counts = type === "count" || repeats;
  if (counts && /^\d+$/.test(String(value)) && Number(value) <= MOST_COUNT)
    return Array.from({ length: Number(value) }, () => []);
  throw new Refusal(`takes ${counts ? `a count from 0 to ${MOST_COUNT}` : "true or false"}, not ${show(value)}`);
}

function read(argument: Keyed, value: unknown): Given {
  const { kind, takesValue, nargs, repeats } = argument;
  const mayStandAlone = kind === "option" && (takesValue === undefined || nargs === "?" || nargs === "*");
  if (takesValue === false || (mayStandAlone && typeof value === "boolean")) return readSwitch(argument, value);
  if (Array.isArray(value) && !isList(argument)) throw new Refusal("takes one value, not a list");
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (!items.length) return [];
  const takesSeveral = nargs !== undefined && nargs !== "?";
  const turns =
    repeats && (!takesSeveral || items.every(Array.isArray))
      ? items.map((item) => (takesSeveral ? (item as unknown[]) : [item]))
      : [items];
  // A flat list of several pairs is those pairs.
  if (
    repeats &&
    typeof nargs === "number" &&
    turns.length === 1 &&
    items.length % nargs === 0 &&
    !items.some(Array.isArray)
  )
    turns.splice(
      0,
      1,
      ...Array.from({ length: items.length / nargs }, (_, at) => items.slice(at * nargs, (at + 1) * nargs)),
    );
  if (typeof nargs === "number" && turns.some((turn) => turn.length !== nargs))
    throw new Refusal(`takes a list of exactly ${nargs} values`);
  return turns.map((turn) =>
    turn.map((item, place) => checkedWord(argument, argument.items?.[place] ?? argument, item)),
  );
}

/** An option that the scan did not see, in a program that it could read only in part. */
function guessed(key: string, value: unknown, scope: Scope): Keyed | undefined {
  const name = key.match(/^-{0,2}([A-Za-z0-9][\w.-]*)$/)?.[1];
  if (!name) return undefined;
  const flag = key.startsWith("-") ? key : `${name.length === 1 ? "-" : "--"}${name}`;
  return {
    name: flag,
    kind: "option",
    help: "",
    key,
    flags: [flag],
    command: scope.path,
    repeats: Array.isArray(value),
    ...scope.hazards,
  };
}

/** The flag that this key or these further words would give, and that the task's program would pass over. */
function findUnheeded(key: string, value: unknown, isWords: boolean, { unheededFlags }: Scope): string | undefined {
  const words = isWords ? [value].flat().map(String) : [key, `${key.length === 1 ? "-" : "--"}${key}`];
  return words.findLast((word) => unheededFlags.some((flag) => fitsPattern(word.split("=")[0] ?? "", flag)));
}

/** Checks each value against its argument, and collects every fault rather than the first. */
export function checkValues(scope: Scope, values: JsonObject, isComplete: boolean): Checked {
  const known = byKey(scope);
  const checked: Checked = { given: new Map(), problems: [], warnings: [] };
  const refused = new Set<Keyed>();
  for (const [key, written] of Object.entries(values)) {
    if (written === null || written === undefined) continue;
    let value: unknown = written;
    let argument =
      known.get(key) ?? scope.arguments.findLast(({ flags, negation }) => key !== negation && flags.includes(key));
    // Some libraries declare `--no-color` as an option of its own.
    const opposite = known.get(`no-${key}`);
    if (opposite?.takesValue === false && (value === false || (value === true && !argument)))
      [argument, value] = [opposite, !value];
    // A task's own parameter may be pasted in as further words.
    const isWords = key === "args" || argument?.pasted === true;
    const unheeded = argument && !isWords ? undefined : findUnheeded(key, value, isWords, scope);
    if (unheeded) {
      const text = `${unheeded} would have no effect through this task; run the program that it calls`;
      checked.problems.push({ text, keys: [] });
      continue;
    }
    if (!argument && !isComplete && key === "args") argument = wordsArgument(scope);
    if (!argument) {
      const spellings = new Map(
        scope.arguments.flatMap((each) => [each.key, ...each.flags].map((word) => [word.replace(/^-+/, ""), each])),
      );
      const bare = key.replace(/^-+/, "");
      const near = spellings.get(bare) ?? spellings.get(nearest(bare, spellings.keys()) ?? "");
      const offer = near ? `; did you mean ${labelOf(near)}?` : "";
      argument = isComplete ? undefined : guessed(key, value, scope);
      if (argument)
        checked.warnings.push(
          `${show(key)} is not among the arguments that could be read, and is passed on unchecked as ${argument.name}${offer}`,
        );
      else checked.problems.push({ text: `${show(key)} is unknown${offer}`, keys: [] });
    }
    if (!argument) continue;
    try {
      if (checked.given.has(argument)) throw new Refusal("is given twice");
      checked.given.set(argument, read(argument, value));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      checked.problems.push(problemWith(argument, error.message));
      refused.add(argument);
    }
  }
  checked.problems.push(...checkTogether(scope, checked.given, refused));
  return checked;
}

function checkTogether(scope: Scope, given: Map<Keyed, Given>, refused: Set<Keyed>): Problem[] {
  const known = byKey(scope);
  const isOn = (argument: Keyed | undefined) =>
    argument !== undefined && given.get(argument) !== "off" && Boolean(given.get(argument)?.length);
  return scope.arguments.flatMap((argument) => {
    const winner = known.get(argument.key) ?? argument;
    if (
      (argument.required ?? argument.kind === "positional") &&
      !isOn(argument) &&
      !refused.has(winner) &&
      !(argument.negation && given.has(argument))
    ) {
      const shared = winner === argument ? undefined : given.get(winner);
      // A parent that insists on a key that its subcommand shares gets the same value.
      if (shared) given.set(argument, shared);
      else if (winner === argument || !winner.required) return [problemWith(argument, "is missing")];
    }
    const { oneOf, key } = argument;
    if (oneOf?.[0] === key && !oneOf.some((each) => isOn(known.get(each)) || refused.has(known.get(each) ?? argument)))
      return [{ text: `one of ${oneOf.map((each) => `"${each}"`).join(", ")} must be given`, keys: oneOf }];
    const rivals = scope.arguments.filter(
      (other) =>
        argument.conflicts?.includes(other.key) && depthOf(other) === depthOf(argument) && other.key > argument.key,
    );
    return isOn(argument)
      ? rivals.filter(isOn).map((rival) => ({
          ...problemWith(argument, `cannot be given with ${labelOf(rival)}`),
          keys: [key, rival.key],
        }))
      : [];
  });
}
