import type { Scalar } from "../../catalog/record.ts";
import { once } from "../../util/memo.ts";
import type { LoadedFile } from "../host.ts";

/** The part of Python and JavaScript that declarations are written in. Each language lowers its own tree to this. */
export type Node =
  | { is: "literal"; value: Scalar | null }
  | { is: "name"; name: string }
  /** With `runs`, it is imported for what it does, as a launcher imports its program. */
  | { is: "import"; path: string; runs?: boolean }
  /** Binds a name to a value that is worked out when it is first read. `imports` are the modules that this runs. */
  | { is: "defer"; name: string; value: Node; imports?: string[] }
  /** Code that is parsed when it is reached. */
  | { is: "lazy"; load(): Node }
  /** A statement with a syntax error. */
  | { is: "broken" }
  | { is: "template"; parts: Node[] }
  | { is: "list"; items: Node[] }
  /** An entry without a key spreads its value. */
  | { is: "dict"; entries: [key: Node | undefined, value: Node][] }
  | { is: "spread"; value: Node }
  | { is: "member"; object: Node; name: string }
  | { is: "index"; object: Node; key: Node }
  | { is: "slice"; object: Node; from?: Node; to?: Node }
  | Call
  | FunctionNode
  | ClassNode
  | { is: "decorate"; decorator: Node; value: Node }
  | { is: "operator"; operator: string; operands: Node[] }
  | { is: "if"; test: Node; yes: Node; no?: Node }
  | { is: "for"; target: Node; items: Node; body: Node }
  /** A comprehension: the values of the `yield` nodes in its body. */
  | { is: "collect"; body: Node; asDict: boolean }
  | { is: "yield"; value: Node }
  | { is: "block"; body: Node[] }
  /** Targets are names, members, indexes, and lists or dicts of targets. */
  | { is: "assign"; target: Node; value: Node; declares?: boolean }
  /** A target with a default. */
  | { is: "fallback"; target: Node; value: Node }
  | { is: "delete"; object: Node; key: Node }
  | { is: "global"; names: string[] }
  | { is: "jump"; kind: Jump; value?: Node }
  /** Anything else. Its parts still run. */
  | { is: "unknown"; parts?: Node[] };

export type Jump = "return" | "break" | "continue" | "raise";

export interface Call {
  is: "call";
  callee: Node;
  args: Node[];
  /** Keyword arguments; one without a name spreads its value. */
  named?: [name: string | undefined, value: Node][];
}

export interface Parameter {
  target: Node;
  fallback?: Node;
  annotation?: Node;
  rest?: "positional" | "named";
  /** It can be given only by its place, or only by its name. */
  only?: "positional" | "named";
  /** For a field, the comment or string that describes it. */
  comment?(): string | undefined;
}

export interface ClassNode {
  is: "class";
  name: string;
  bases: Node[];
  metaclass?: Node;
  keywords?: [name: string, value: Node][];
  code: string;
  doc?: string;
  /** A member without a name is any other statement of the body. */
  members(): { name?: string; code: string; value: Node }[];
  /** The annotated names, as a dataclass has them. */
  fields?(): Parameter[];
}

export interface FunctionNode {
  is: "function";
  name: string;
  parameters: Parameter[];
  /** Lowered on the first call: most functions have nothing to do with arguments. */
  body: () => Node;
  code: string;
  doc?: string;
  /** An arrow function, which has no `this` of its own. */
  inheritsThis?: boolean;
}

/** One top-level statement, which is parsed only if it is needed. */
export interface Statement {
  code: string;
  /** The name of the function or class that it defines. */
  defines?: string;
  /** The names that it may bind or change. */
  writes: string[];
  /**
   * A `definition` runs only its `head`: its decorators and base classes. An `assignment` is there for its value,
   * an `action` for what it does, and a `guard` runs only when the file is the program.
   */
  role: "import" | "definition" | "assignment" | "action" | "guard";
  head?: string;
  load(): Node;
}

/** A parsed file. It never changes, so programs share it. */
export interface ModuleSource {
  file: LoadedFile;
  /** The text with its strings and comments blanked. */
  code: string;
  statements: Statement[];
  /** The modules whose every name it imports or exports. */
  wildcards: string[];
  /** Whether other modules cannot get at this top-level name. Absent where they can get at all. */
  isPrivate?(name: string): boolean;
}

export const UNKNOWN: Node = { is: "unknown" };
export const literal = (value: Scalar | null): Node => ({ is: "literal", value });
export const block = (body: Node[]): Node => ({ is: "block", body });
export const lazy = (load: () => Node): Node => ({ is: "lazy", load: once(load) });
export const named = (name: string): Node => ({ is: "name", name });
export const operator = (name: string, ...operands: Node[]): Node => ({ is: "operator", operator: name, operands });
/** Takes an item or a member away from what holds it. */
export function deletion(target: Node): Node {
  if (target.is === "index") return { is: "delete", object: target.object, key: target.key };
  if (target.is === "member") return { is: "delete", object: target.object, key: literal(target.name) };
  return target.is === "slice" ? { is: "delete", object: target.object, key: UNKNOWN } : UNKNOWN;
}

/** Code that may or may not run. */
export const maybe = (body: Node): Node => ({ is: "if", test: UNKNOWN, yes: body });
/** Runs its body once, so that a `break` in it ends only that. */
export const breakable = (body: Node): Node => ({
  is: "for",
  target: UNKNOWN,
  items: { is: "list", items: [literal(null)] },
  body,
});
/** A loop whose turns we cannot count runs once. */
export const loop = (body: Node): Node => ({ is: "for", target: UNKNOWN, items: UNKNOWN, body });

/** Ends the reading of a source that is too tangled; what was found so far is kept. */
export class GiveUp extends Error {}

/** The machine may only have been busy, so the result is not worth keeping. */
export class TimedOut extends GiveUp {
  constructor() {
    super("parsing it takes too long");
  }
}

export const DEEPEST = 600;

/** Wraps a recursive function so that deep nesting ends in `GiveUp`, at the same depth on every machine. */
export function withinDepth<Args extends unknown[], Result>(
  step: (...args: Args) => Result,
): (...args: Args) => Result {
  let depth = 0;
  return (...args) => {
    if (depth >= DEEPEST) throw new GiveUp("it is nested too deeply");
    depth++;
    try {
      return step(...args);
    } finally {
      depth--;
    }
  };
}
