import type { Scalar } from "../../catalog/record.ts";
import type { Scope } from "./scope.ts";
import type { FunctionNode } from "./syntax.ts";

export type Value = Scalar | null | Value[] | Dict | Closure | Class | Unknown | Handle | Native;
export type Native = (args: Args) => Value;

/** A value that only running the program would tell, with what little we know of it. */
export class Unknown {
  /** The dotted name under which it was imported. */
  path?: string;
  /** It is the result of calling, or subscripting, `path` with these. */
  args?: Args;
  /** It is a string that reads roughly like this: good for help, never for a flag or a default. */
  text?: string;
  /** It came out of calling a method of this. */
  origin?: Unknown;
  /** What a library took it for, seeing how it is used. */
  adopted?: Value;
  members?: Map<string, Value>;

  constructor(known?: Pick<Unknown, "path" | "args" | "text" | "origin">) {
    Object.assign(this, known);
  }
}

/** A dictionary, an object, or an instance of a class. */
export class Dict {
  readonly entries: Map<Scalar | null, Value>;
  /** It may have further entries. */
  open = false;
  instanceOf?: Class;
  /** For an instance, the library object or unknown that its class extends. */
  base?: Value;

  constructor(entries?: Iterable<readonly [Scalar | null, Value]>) {
    this.entries = new Map(entries);
  }

  merge(other: Value | undefined): this {
    if (other instanceof Dict) for (const [key, value] of other.entries) this.entries.set(key, value);
    if (other instanceof Dict ? other.open : other !== null && other !== undefined) this.open = true;
    return this;
  }
}

export class Closure {
  readonly node: FunctionNode;
  readonly scope: Scope;
  self?: Value;
  owner?: Class;
  binding: "instance" | "static" | "class" | "property" = "instance";
  /** The function that this one wraps, and passes itself off as. */
  wraps?: Closure;
  /** A decorator that we could not follow had its hands on it. */
  tampered = false;

  constructor(node: FunctionNode, scope: Scope) {
    this.node = node;
    this.scope = scope;
  }

  get original(): Closure {
    return this.wraps?.original ?? this;
  }

  boundTo(self: Value): Closure {
    return Object.assign(new Closure(this.node, this.scope), this, { self });
  }
}

export class Class {
  readonly name: string;
  readonly code: string;
  readonly bases: Value[];
  readonly members: Map<string, Value>;

  constructor(name: string, code: string, bases: Value[], members: Map<string, Value>) {
    this.name = name;
    this.code = code;
    this.bases = bases;
    this.members = members;
  }

  /** Itself, then what it extends. */
  lineage(depth = 0): Value[] {
    const above = depth < 6 ? this.bases.slice(0, 4) : [];
    return [this, ...above.flatMap((base) => (base instanceof Class ? base.lineage(depth + 1) : [base]))];
  }

  find(name: string): Value | undefined {
    for (const each of this.lineage())
      if (each instanceof Class && each.members.has(name)) return each.members.get(name);
    return undefined;
  }

  /** An enum's members, each a `{name, value}`. */
  enumerated(): Value[] | undefined {
    if (!this.bases.some((base) => /(Enum|Choices)$/.test(base instanceof Class ? base.name : (pathOf(base) ?? ""))))
      return undefined;
    return [...this.members.values()].filter((member) => member instanceof Dict && member.instanceOf === this);
  }
}

/** An object of a library that we describe: a parser, an option, a command. */
export interface Handle<Subject = unknown> {
  readonly subject: Subject;
  get(name: string): Value | undefined;
  call?: Native;
  index?(key: Value): Value;
  slice?(from: Value, to: Value): Value;
  set?(name: string, value: Value): void;
  /** Tells it the name of the variable that it was put in. */
  bound?(name: string): void;
  /** It was handed to code that we cannot follow. */
  escaped?(): void;
  /** Unpacks it into `count` targets. */
  unpack?(count: number, restAt: number): Value[];
  /** It stands for a value that the user gives, and sees what that is compared with or turned into. */
  operate?(operator: string, other: Value): void;
  /** What a loop over it gets. */
  items?(): Value[];
}

export const isHandle = (value: Value | undefined): value is Handle =>
  typeof value === "object" && value !== null && "subject" in value;

export const isScalar = (value: Value | undefined): value is Scalar =>
  value !== undefined && typeof value !== "object" && typeof value !== "function";

/** The library object behind a value, if it is of this class. */
export function subjectOf<Subject>(
  value: Value | undefined,
  kind: abstract new (...args: never[]) => Subject,
): Subject | undefined {
  const inner = value instanceof Dict ? value.base : value instanceof Unknown ? value.adopted : value;
  return isHandle(inner) && inner.subject instanceof kind ? inner.subject : undefined;
}

export const pathOf = (value: Value | undefined) => (value instanceof Unknown ? value.path : undefined);

export const stringOf = (value: Value | undefined) => (typeof value === "string" ? value : undefined);

/** A string as far as it is known. Translation calls such as `_("text")` pass their text through. */
export function textOf(value: Value | undefined): string | undefined {
  if (!(value instanceof Unknown)) return stringOf(value);
  return (
    value.text ??
    (value.args?.values.length === 1 && /(^|\.)(_|N_|\w*gettext\w*|dedent|cleandoc|tr|t)$/.test(value.path ?? "")
      ? textOf(value.args.values[0])
      : undefined)
  );
}

/** The items of a collection. An `Unknown` among them may stand for any number. */
export function itemsOf(value: Value | undefined): Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value === "string") return [...value];
  if (isHandle(value) && value.items) return value.items();
  if (value instanceof Dict && !value.instanceOf)
    return [...value.entries.keys(), ...(value.open ? [new Unknown()] : [])];
  return (value instanceof Class && value.enumerated()) || [new Unknown()];
}

/** A value that may be one item or a list of them. */
export const listOf = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

/** A scalar, where an enum's member counts as its value. */
export function scalarOf(value: Value | undefined): Scalar | undefined {
  const plain = value instanceof Dict && value.instanceOf?.enumerated() ? value.entries.get("value") : value;
  return isScalar(plain) ? plain : undefined;
}

/** All of a collection's items, or nothing if any is not known. */
export function scalarsOf(value: Value | undefined): Scalar[] | undefined {
  const scalars = itemsOf(value)
    .filter((item) => item !== null)
    .map(scalarOf);
  return scalars.length && scalars.every((item) => item !== undefined) ? scalars : undefined;
}

/** The arguments of a call. */
export class Args {
  readonly values: Value[];
  readonly named: Dict;

  constructor(values: Value[] = [], named = new Dict()) {
    this.values = values;
    this.named = named;
  }

  /** By name, or else by position. An explicit null counts as absent. */
  get(name: string, position = -1): Value | undefined {
    return this.named.entries.get(name) ?? this.values[position] ?? undefined;
  }

  /** A JavaScript options object, read like keyword arguments. */
  static fromObject(value: Value | undefined): Args {
    return new Args([], new Dict().merge(value));
  }
}
