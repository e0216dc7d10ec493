import { type Call, literal, type Node, named, operator } from "../../../analysis/evaluate/syntax.ts";
import { unescapePython } from "./outline.ts";

const TOKEN =
  /(?:\s|#.*\n)*("""[^\\]*?"""|"(?!"")[^"\\\n]*(?:\\.[^"\\\n]*)*"|'(?!'')[^'\\\n]*(?:\\.[^'\\\n]*)*'|\d+(?![\w.])|[A-Za-z_]\w*(?: *=(?!=))?|[.,+()[\]]|(?:#.*)?$)/y;
const CONSTANTS = new Map([
  ["True", true],
  ["False", false],
  ["None", null],
]);
/** Keywords, and names that `lowerPython` treats specially. */
const SPECIAL = /^(not|lambda|await|yield|assert|del|raise|return|pass|print|exec|super|_?exit|quit|__init__)$/;
const MOST_TOKENS = 400;

function tokensOf(source: string): string[] | undefined {
  const tokens: string[] = [];
  TOKEN.lastIndex = 0;
  while (tokens.length < MOST_TOKENS) {
    const token = TOKEN.exec(source)?.[1];
    if (token === undefined || SPECIAL.test(token)) return undefined;
    if (!token || token.startsWith("#")) return tokens.reverse();
    tokens.push(token);
  }
  return undefined;
}

/**
 * Lowers a statement made only of names, literals, lists, calls and `+`, as most declarations are, in a
 * tenth of the time that the grammar takes. Undefined for any other statement.
 */
export function lowerPlainStatement(source: string): Node | undefined {
  const left = tokensOf(source) ?? [];
  let isPlain = true;
  const take = (token: string) => left.at(-1) === token && left.pop() !== undefined;
  const takeKeyword = () => (left.at(-1)?.endsWith("=") ? left.pop()?.slice(0, -1).trimEnd() : undefined);

  function name(): string {
    const token = left.pop() ?? "";
    isPlain &&= /^[A-Za-z_]\w*$/.test(token);
    return token;
  }

  function eachUntil(closer: string, read: () => unknown): void {
    while (isPlain && !take(closer)) {
      read();
      isPlain &&= take(",") || left.at(-1) === closer;
    }
  }

  function atom(): Node {
    const strings: string[] = [];
    while (/^["']/.test(left.at(-1) ?? "")) strings.push(left.pop() ?? "");
    const unquoted = (token: string) => (token.startsWith('"""') ? token.slice(3, -3) : token.slice(1, -1));
    if (strings.length) return literal(strings.map((token) => unescapePython(unquoted(token))).join(""));
    if (/^\d/.test(left.at(-1) ?? "")) return literal(Number(left.pop()));
    if (take("[")) {
      const items: Node[] = [];
      eachUntil("]", () => items.push(sum()));
      return { is: "list", items };
    }
    const word = name();
    return CONSTANTS.has(word) ? literal(CONSTANTS.get(word) ?? null) : named(word);
  }

  function chain(object: Node): Node {
    if (take(".")) return chain({ is: "member", object, name: name() });
    if (!take("(")) return object;
    const call: Required<Call> = { is: "call", callee: object, args: [], named: [] };
    eachUntil(")", () => {
      const keyword = takeKeyword();
      return keyword ? call.named.push([keyword, sum()]) : call.args.push(sum());
    });
    return chain(call);
  }

  function sum(): Node {
    let total = chain(atom());
    while (take("+")) total = operator("+", total, chain(atom()));
    return total;
  }

  const [target, value] = [takeKeyword(), sum()];
  if (!isPlain || left.length) return undefined;
  return target ? { is: "assign", target: named(target), value } : value;
}
