import type { InspectRecord } from "../catalog/record.ts";
import { depthOf, isShown, type Keyed, namesOf, operandsBefore, type Scope } from "./scope.ts";

const LONGEST_OPTIONS = 200;
const LONGEST_CHOICES = 60;

/** What stands for an argument's value: its choices if they are few, else its name. */
export function placeholderOf({ key, kind, choices, nargs }: Keyed): string {
  const listed = choices?.join(",") ?? "";
  const name =
    listed && listed.length <= LONGEST_CHOICES
      ? `{${listed}}`
      : kind === "option"
        ? key.toUpperCase().replaceAll("-", "_")
        : `<${key}>`;
  if (typeof nargs === "number") return nargs > 4 ? `${name}...` : Array.from({ length: nargs }, () => name).join(" ");
  return nargs === "+" || nargs === "*" ? `${name}...` : name;
}

/** A flag with the place of its value. */
export function formOf(argument: Keyed, flag = argument.name, joiner = "="): string {
  if (!argument.takesValue) return flag;
  const mark = argument.joined ? (/^-.$/.test(flag) && joiner === "=" ? "" : joiner) : " ";
  const value = placeholderOf(argument);
  return argument.nargs === "?" || argument.nargs === "*"
    ? flag + (mark === " " ? ` [${value}]` : `[${mark}${value}]`)
    : flag + mark + value;
}

function wordsFor(group: Keyed[], room: number, joiner?: string): string[] {
  const bracket = (argument: Keyed, form: string) =>
    (argument.required ? form : `[${form}]`) + (argument.repeats ? "..." : "");
  const options = group.filter((each) => each.kind === "option" && isShown(each) && (each.required || !each.common));
  const spell = (option: Keyed) => bracket(option, formOf(option, option.name, joiner));
  const fits = options.map(spell).join(" ").length <= room;
  const positionals = group.filter(({ kind }) => kind === "positional");
  const optionsAfter = (operands: number) => {
    const here = options.filter((option) => operandsBefore(option, positionals) === operands);
    return fits || !here.length
      ? here.map(spell)
      : ["[options]", ...here.filter(({ required }) => required).map(spell)];
  };
  return [
    ...optionsAfter(0),
    ...positionals.flatMap((each, place) => [
      bracket({ ...each, required: each.required ?? true }, placeholderOf(each)),
      ...optionsAfter(place + 1),
    ]),
  ];
}

/** Options that take more than `room` characters stand as `[options]`. */
export function usageLine(record: InspectRecord, whole: Scope, room = LONGEST_OPTIONS): string {
  const scope = { ...whole, arguments: whole.arguments.filter(({ fills, ofRunner }) => !fills && !ofRunner) };
  const forRunner = wordsFor(
    whole.arguments.filter(({ fills, ofRunner }) => !fills && ofRunner),
    room,
  );
  if (record.dialect?.bracketsOperands && scope.arguments.length)
    return `${record.invoke}[${scope.arguments.map(placeholderOf).join(",")}]`;
  const joiner = record.dialect?.joinsWithColon ? ":" : undefined;
  const words: string[] = [];
  for (let depth = 0; depth <= scope.path.length; depth++) {
    words.push(
      ...scope.path.slice(Math.max(depth - 1, 0), depth),
      ...wordsFor(
        scope.arguments.filter((each) => depthOf(each) === depth && !each.afterCommand),
        room,
        joiner,
      ),
    );
  }
  if (scope.children.length) {
    const names = namesOf(scope.children).join(",");
    const choice = `${names.length <= LONGEST_CHOICES ? `{${names}}` : "<command>"} ...`;
    words.push(scope.needsCommand ? choice : `[${choice}]`);
  }
  words.push(
    ...wordsFor(
      scope.arguments.filter((each) => each.afterCommand),
      room,
    ),
  );
  const start = words.length
    ? record.directInvoke
      ? [record.directInvoke]
      : [record.invoke, ...forRunner, record.passThrough]
    : [record.invoke, ...forRunner];
  return [...start, ...words].filter(Boolean).join(" ");
}
