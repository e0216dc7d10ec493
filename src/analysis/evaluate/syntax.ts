import type { Scalar } from "../../catalog/record.ts";

/** The part of Python and JavaScript that declarations are written in. Each language lowers its own tree to this. */
export type Node =
  | { is: "literal"; value: Scalar | null }
  | { is: "name"; name: string }
  | { is: "import"; path: string }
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
  | { is: "class"; name: string; bases: Node[]; code: string; body: () => Node }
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
  load(): Node;
}

export const UNKNOWN: Node = { is: "unknown" };
export const literal = (value: Scalar | null): Node => ({ is: "literal", value });
export const block = (body: Node[]): Node => ({ is: "block", body });
export const named = (name: string): Node => ({ is: "name", name });
export const operator = (name: string, ...operands: Node[]): Node => ({ is: "operator", operator: name, operands });
/** Code that may or may not run. */
export const maybe = (body: Node): Node => ({ is: "if", test: UNKNOWN, yes: body });
/** A loop whose turns we cannot count runs once. */
export const loop = (body: Node): Node => ({ is: "for", target: UNKNOWN, items: UNKNOWN, body });

/** Ends the reading of a source that is too tangled; what was found so far is kept. */
export class GiveUp extends Error {}

const DEEPEST = 600;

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
