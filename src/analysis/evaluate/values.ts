import type { Scalar } from "../../catalog/record.ts";
import type { Module } from "./module.ts";
import type { Scope } from "./scope.ts";
import type { ClassNode, FunctionNode } from "./syntax.ts";

export type Value = Scalar | null | Value[] | Dict | Closure | Class | Namespace | Unknown | Handle | Native;
export type Native = (args: Args) => Value;

/** A value that only running the program would tell, with what little we know of it. */
export class Unknown {
  /** The dotted name under which it was imported. */
  path?: string;
  /** It is the result of calling, or subscripting, `path` with these. */
  args?: Args;
  /** It is a string that reads roughly like this: good for help, never for a flag or a default. */
  text?: string;
  /** It is a member of what another package's function gave, and goes by this dotted name in messages. */
  memberOf?: string;
  /** It came out of calling a method of this. */
  origin?: Unknown;
  /** What a library took it for, seeing how it is used. */
  adopted?: Value;
  members?: Map<string, Value>;

  constructor(known?: Pick<Unknown, "path" | "args" | "text" | "origin" | "memberOf">) {
    Object.assign(this, known);
  }
}

/** A file or folder of the project. Where the checkout lies is unknown, but not what is in it. */
export class Place extends Unknown {
  readonly location: string;

  constructor(location: string) {
    super();
    this.location = location;
  }
}

/** The word of the command line that may name a subcommand. It equals no name, but notes those that it is tried with. */
export class Word extends Unknown {
  readonly names = new Set<string>();
  /** The first variable that it was put in. */
  variable?: string;

  /** Whether they are all names that a subcommand could have. */
  offer(values: Value[]): boolean {
    const names = values.filter((value) => typeof value === "string" && /^[A-Za-z][\w:.-]*$/.test(value));
    for (const name of names) this.names.add(String(name));
    return names.length === values.length;
  }
}

/** A text that ends in a `Word`, such as `"commands." + name`. */
export class AroundWord extends Unknown {
  readonly before: string;
  readonly word: Word;

  constructor(text: string, before: string, word: Word) {
    super({ text });
    this.before = before;
    this.word = word;
  }
}

/** An imported module of the project. */
export class Namespace {
  readonly module: Module;

  constructor(module: Module) {
    this.module = module;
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
  /** For a named tuple, the order of its entries. */
  fields?: string[];
  /** It is a JavaScript `Map`, whose entries are no properties. */
  isMap?: boolean;

  constructor(entries?: Iterable<readonly [Scalar | null, Value]>) {
    this.entries = entries ? new Map(entries) : new Map();
  }

  merge(other: Value | undefined): this {
    if (other instanceof Dict) for (const entry of other.entries) this.entries.set(entry[0], entry[1]);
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
  /** The name of a decorator that we could not follow, and that had its hands on it. */
  unknownDecorator?: string;
  attributes?: Map<string, Value>;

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
  readonly node: ClassNode;
  readonly bases: Value[];
  /** Holds its members. */
  readonly scope: Scope;
  readonly subclasses: Class[] = [];
  metaclass?: Class;
  private order?: Value[];
  /** The dotted names of the decorators from other packages that it has, such as `dataclasses.dataclass`. */
  readonly decorators: string[] = [];

  constructor(node: ClassNode, bases: Value[], scope: Scope) {
    this.node = node;
    this.bases = bases;
    this.scope = scope;
  }

  get name(): string {
    return this.node.name;
  }

  get code(): string {
    return this.node.code;
  }

  get memberNames(): string[] {
    return this.node.members().flatMap(({ name }) => name ?? []);
  }

  /** Itself, then what it extends, in the order that members are looked for: a shared base comes after its heirs. */
  lineage(): Value[] {
    if (!this.order) {
      const above = this.bases.slice(0, 8).flatMap((base) => (base instanceof Class ? base.lineage() : [base]));
      this.order = [this, ...above.filter((each, at) => above.lastIndexOf(each) === at)].slice(0, 40);
    }
    return this.order;
  }

  /** The project's own classes in its lineage. */
  classes(): Class[] {
    return this.lineage().filter((each) => each instanceof Class);
  }

  find(name: string): Value | undefined {
    return this.classes()
      .find(({ scope }) => scope.has(name))
      ?.scope.get(name);
  }

  /** An enum's members, each a `{name, value}`. */
  enumerated(): Value[] | undefined {
    if (!this.bases.some((base) => /(Enum|Choices)$/.test(base instanceof Class ? base.name : (pathOf(base) ?? ""))))
      return undefined;
    return [...this.scope.variables.values()].filter((member) => member instanceof Dict && member.instanceOf === this);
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
  /** It was handed to code that we cannot follow, which goes by this name. */
  escaped?(to: string | undefined): void;
  /** An instance of one of the program's classes is built on it. */
  extendedBy?(instance: Dict): void;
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

/** The library object behind a value: itself, what an instance extends, or what an unknown was taken for. */
export function handleOf(value: Value | undefined): Handle | undefined {
  const inner = value instanceof Dict ? value.base : value instanceof Unknown ? value.adopted : value;
  return isHandle(inner) ? inner : undefined;
}

/** The library object behind a value, if it is of this class. */
export function subjectOf<Subject>(
  value: Value | undefined,
  kind: abstract new (...args: never[]) => Subject,
): Subject | undefined {
  const subject = handleOf(value)?.subject;
  return subject instanceof kind ? subject : undefined;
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
  if (value instanceof Dict && value.isMap) return [...value.entries, ...(value.open ? [new Unknown()] : [])];
  if (value instanceof Dict && value.fields) return value.fields.map((name) => value.entries.get(name) ?? null);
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
