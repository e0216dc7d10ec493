import type { Command, Draft } from "../../../analysis/command/command.ts";
import { choicesOf, defaultOf } from "../../../analysis/command/library.ts";
import { CONSTRUCTOR } from "../../../analysis/evaluate/classes.ts";
import type { Machine } from "../../../analysis/evaluate/machine.ts";
import type { Scope } from "../../../analysis/evaluate/scope.ts";
import { withoutSecret } from "../../../analysis/evaluate/secrets.ts";
import type { ClassNode, Parameter } from "../../../analysis/evaluate/syntax.ts";
import {
  Args,
  Class,
  Closure,
  Dict,
  pathOf,
  scalarOf,
  textOf,
  Unknown,
  type Value,
} from "../../../analysis/evaluate/values.ts";
import { remembered } from "../../../util/memo.ts";
import { annotationOf, fieldsOf, nameOf, type Unwrapped, unwrap } from "../../languages/python/annotations.ts";
import { type Docstring, parseDocstring } from "../../languages/python/docstrings.ts";
import { lastNameOf, typeOf } from "../../languages/python/types.ts";

/** A function's parameter, or a dataclass's field. */
export interface Field extends Unwrapped, Pick<Parameter, "only" | "rest"> {
  name: string;
  hasDefault: boolean;
  fallback: Value | undefined;
  help: string | undefined;
  /** What `field(...)` was given, with its `metadata` spread into it. */
  settings: Args;
}

export interface Signature {
  description: string | undefined;
  fields: Field[];
  /** A base class that was not found, and that may have further fields. */
  unknownBase?: string;
}

/** Bases from other packages that bring no fields. */
const PLAIN_BASE = /^(pydantic|attrs?|msgspec|draccus|simple_parsing|huggingface_hub)\./;

function fieldOf(parameter: Parameter, scope: Scope, help: string | undefined, machine: Machine): Field {
  const name = nameOf(parameter);
  const given = parameter.fallback && (scope.owner ? scope.get(name) : machine.evaluate(parameter.fallback, scope));
  const call =
    given instanceof Unknown && /^([fF]ield|\w+_field|ib|choice|flag|HfArg)$/.test(lastNameOf(given) ?? "")
      ? given.args
      : undefined;
  const settings = new Args(call?.values, new Dict().merge(call?.named).merge(call?.get("metadata")));
  const first =
    lastNameOf(given) === "Field" && lastNameOf(call?.values[0]) !== "Ellipsis" ? call?.values[0] : undefined;
  const fallback = call ? (call.named.entries.has("default") ? call.named.entries.get("default") : first) : given;
  const isMade =
    settings.get("default_factory") !== undefined ||
    settings.get("factory") !== undefined ||
    /_field$/.test(lastNameOf(given) ?? "");
  const { type, metadata, alternatives, isOptional, isList, length } = unwrap(annotationOf(parameter, scope, machine));
  return {
    type,
    metadata,
    alternatives,
    isOptional,
    isList,
    length,
    name,
    only: parameter.only,
    rest: parameter.rest,
    hasDefault: fallback !== undefined || isMade,
    fallback: fallback === undefined ? undefined : withoutSecret(name, fallback),
    help: textOf(settings.get("help") ?? settings.get("description")) ?? (help || parameter.comment?.()),
    settings,
  };
}

/** Whether a class is a bundle of annotated fields: a dataclass, or one of attrs or pydantic. */
export const isRecord = (type: Value | undefined): type is Class =>
  type instanceof Class &&
  !type.enumerated() &&
  !type.find(CONSTRUCTOR) &&
  (fieldsOf(type).length > 0 ||
    type.classes().some(({ decorators }) => decorators.some((name) => name.endsWith("dataclass"))));

const signatures = new WeakMap<Class, Signature | undefined>();

/** The fields of a function, of a class's constructor, or of a dataclass, with help from docstrings and comments. */
export const signatureOf = (target: Value | undefined, machine: Machine): Signature | undefined =>
  target instanceof Class
    ? remembered(signatures, target, () => readSignature(target, machine))
    : readSignature(target, machine);

const docstrings = new WeakMap<ClassNode, Docstring>();
const fields = new WeakMap<Scope, Map<Parameter, Field>>();

function readSignature(target: Value | undefined, machine: Machine): Signature | undefined {
  if (target instanceof Closure) {
    const { node, scope } = target.original;
    const { summary, help } = parseDocstring(node.doc);
    const parameters = node.parameters.slice(target.self === undefined ? 0 : 1);
    return {
      description: summary,
      fields: parameters.map((each) => fieldOf(each, scope, help.get(nameOf(each)), machine)),
    };
  }
  if (!(target instanceof Class)) return undefined;
  const docs = target.classes().map(({ node }) => remembered(docstrings, node, () => parseDocstring(node.doc)));
  const helpFor = (name: string) => docs.map(({ help }) => help.get(name)).find(Boolean);
  const description = docs[0]?.summary;
  const own = target.find(CONSTRUCTOR);
  if (own instanceof Closure) {
    const made = signatureOf(own.boundTo(target), machine);
    return {
      description: description || made?.description,
      fields: made?.fields.map((each) => ({ ...each, help: each.help ?? helpFor(each.name) })) ?? [],
    };
  }
  // Heirs share the fields that they inherit, so that a choice between them declares each once.
  const all = fieldsOf(target)
    .map(({ field, owner }) =>
      remembered(
        remembered(fields, owner.scope, () => new Map<Parameter, Field>()),
        field,
        () => fieldOf(field, owner.scope, helpFor(nameOf(field)), machine),
      ),
    )
    .filter(
      ({ type, settings }) => !/^(ClassVar|KW_ONLY)$/.test(lastNameOf(type) ?? "") && settings.get("init") !== false,
    );
  const unknownBase = target
    .lineage()
    .flatMap((base) => (base instanceof Unknown ? (base.path ?? "a base class") : []))
    .find((path) => !machine.semantics.isStandard(path) && !PLAIN_BASE.test(path));
  return { description, fields: all, unknownBase };
}

/** How one library turns fields into arguments. */
export interface Style {
  /** The flag for the field at this path of names. */
  flagOf(path: string[]): string;
  /** The arguments of a `bool`, given those of a field that takes a value. */
  switchOf(draft: Draft, flag: string): Draft[];
  /** What is typed for an enum's member. */
  memberOf(name: string, value: Value | undefined): Value | undefined;
  /** Whether a list takes several words, its flag again, or one word such as `[a,b]`. */
  lists: "words" | "repeats" | "literal";
  /** A field that is a record gives a flag for each of its own. */
  nests?: boolean;
  isPositional?(field: Field, path: string[]): boolean;
  /** What the library's own annotations change. Null leaves the field out. */
  adjust?(field: Field, draft: Draft): Draft | null;
  /** Declares a field that needs more than the above, and says whether it did. */
  declareOwn?(command: Command, field: Field, path: string[]): boolean;
}

const DEEPEST_FIELD = 5;

export const kebab = (name: string) =>
  name
    .replace(/(?<=[a-z\d])[A-Z]/g, "-$&")
    .replaceAll("_", "-")
    .toLowerCase();
export const byName: Style["memberOf"] = (name) => name;
/** A switch with a second flag that turns it off. */
export const switchWith = (draft: Draft, negation: string | undefined): Draft[] => [
  {
    ...draft,
    flags: [...(draft.flags ?? []), ...(negation ? [negation] : [])],
    negation,
    takesValue: false,
    required: false,
  },
];
/** For a library whose `bool` takes the word `true` or `false`. */
export const spelledOut: Style["switchOf"] = (draft) => [{ ...draft, choices: [true, false] }];

function draftOf(command: Command, field: Field, style: Style): Draft {
  const { type, fallback, alternatives, isList, length, settings } = field;
  const spell = (member: Value | undefined) =>
    member instanceof Dict && member.instanceOf?.enumerated()
      ? style.memberOf(String(member.entries.get("name")), member.entries.get("value"))
      : member;
  const listed =
    settings.get("choices") ??
    (alternatives
      ? undefined
      : type instanceof Class
        ? type.enumerated()?.map((each) => spell(each) ?? new Unknown())
        : lastNameOf(type) === "Literal" && type instanceof Unknown
          ? type.args?.values
          : undefined);
  const isOneWord = style.lists === "literal" && (isList || length !== undefined);
  const guessed = typeof fallback === "boolean" ? "boolean" : undefined;
  return {
    help: field.help,
    takesValue: true,
    type: alternatives || isOneWord ? undefined : type === undefined ? guessed : typeOf(type),
    choices: isOneWord ? undefined : choicesOf(listed, command),
    default: isOneWord ? undefined : defaultOf(spell(fallback)),
    required: !field.hasDefault,
    nargs: isOneWord ? undefined : (length ?? (isList && style.lists === "words" ? "+" : undefined)),
    repeats: (isList && style.lists === "repeats") || undefined,
  };
}

/** Declares a signature's fields, and those of the records in them. */
export function declareFields(
  command: Command,
  target: Value | undefined,
  style: Style,
  machine: Machine,
  above: string[] = [],
  given?: Pick<Field, "fallback" | "hasDefault" | "isOptional">,
): undefined {
  const signature = above.length < DEEPEST_FIELD ? signatureOf(target, machine) : undefined;
  if (!signature) return void command.miss(`${pathOf(target) ?? "what it takes its arguments from"} was not found`);
  if (signature.unknownBase) command.miss(`the fields of ${signature.unknownBase} are not in the project`);
  if (!above.length) command.description ||= signature.description;
  for (const own of signature.fields) {
    // A default of the whole record holds over those of its fields.
    const preset = given?.fallback instanceof Dict ? given.fallback.entries.get(own.name) : undefined;
    const isLoose = given !== undefined && (given.isOptional || given.hasDefault);
    const isSame = preset === undefined && (own.hasDefault || !isLoose);
    const field = isSame ? own : { ...own, fallback: preset ?? own.fallback, hasDefault: true };
    declareField(command, field, style, machine, [...above, field.name]);
  }
}

function declareField(command: Command, field: Field, style: Style, machine: Machine, path: string[]): undefined {
  const { type, rest, isList } = field;
  if (style.declareOwn?.(command, field, path)) return;
  if (rest === "named") return void command.miss("it takes any further flag");
  if (style.nests && !isList && isRecord(type)) {
    if (field.alternatives) command.miss(`${path.join(".")} may be of several types`);
    return declareFields(command, type, style, machine, path, field);
  }
  const foreign = pathOf(type);
  if (style.nests && !isList && foreign && /(Config|Arguments|Args|Options|Settings|Params)$/.test(foreign))
    return void command.miss(`the fields of ${foreign} are not in the project`);
  const flag = style.flagOf(path);
  const draft = draftOf(command, field, style);
  if (rest !== undefined || style.isPositional?.(field, path)) {
    const nargs = rest
      ? "*"
      : (draft.nargs ?? (isList ? (draft.required ? "+" : "*") : draft.required ? undefined : "?"));
    Object.assign(draft, { name: field.name, required: draft.required && !rest, nargs, repeats: undefined });
  } else draft.flags = [flag];
  const adjusted = style.adjust ? style.adjust(field, draft) : draft;
  if (!adjusted) return;
  const isSwitch = adjusted.type === "boolean" && adjusted.flags && !isList && adjusted.takesValue;
  for (const each of isSwitch
    ? style.switchOf(adjusted, adjusted.flags?.find((one) => one.startsWith("--")) ?? flag)
    : [adjusted])
    command.add(each);
}

export const byValue: Style["memberOf"] = (_, value) => scalarOf(value);
