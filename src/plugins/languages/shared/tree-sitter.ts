import { readFile } from "node:fs/promises";
import type { Parser, Tree } from "web-tree-sitter";
import { TimedOut } from "../../../analysis/evaluate/syntax.ts";
import type { Span } from "../../../analysis/text/passages.ts";
import { isBundled } from "../../../util/build.ts";
import { LIMITS } from "../../../util/limits.ts";
import { once } from "../../../util/memo.ts";
import { skipWasmOptimiser } from "../../../util/tuning.ts";

export type { Node as SyntaxNode } from "web-tree-sitter";

/** The build puts each package's .wasm file beside the bundle. */
const wasm = (name: string) =>
  readFile(new URL(isBundled ? `./${name}.wasm` : `../../../../node_modules/${name}/${name}.wasm`, import.meta.url));
const start = once(async () => {
  const { Language, Parser } = await import("web-tree-sitter");
  skipWasmOptimiser();
  await Parser.init({ wasmBinary: await wasm("web-tree-sitter") });
  return { Language, Parser };
});

/** Parses pieces of one file. Trees live in WASM memory, so they must be freed. */
export class Forest {
  private readonly parser: Parser;
  private readonly trees: Tree[] = [];
  /** Only parsing uses it up, as a reader may follow many files with one forest. */
  private millisecondsLeft: number = LIMITS.parseMilliseconds;

  constructor(parser: Parser) {
    this.parser = parser;
  }

  /** With a `span`, only that is parsed, and nodes keep their offsets in the whole text. */
  parse(text: string, span?: Span): Tree["rootNode"] {
    const { start, end } = span ?? { start: 0, end: text.length };
    const lines = { startPosition: { row: 0, column: 0 }, endPosition: { row: 2 ** 30, column: 0 } };
    const deadline = performance.now() + this.millisecondsLeft;
    const tree = this.parser.parse((offset) => text.slice(offset, end), null, {
      includedRanges: span && [{ startIndex: start, endIndex: end, ...lines }],
      progressCallback: () => performance.now() > deadline,
    });
    this.millisecondsLeft = deadline - performance.now();
    if (!tree) {
      this.parser.reset();
      throw new TimedOut();
    }
    this.trees.push(tree);
    return tree.rootNode;
  }

  free(): void {
    for (const tree of this.trees) tree.delete();
  }
}

/** Gives a function that lends a parser for the grammar, and frees its trees afterwards. */
export function grammar(name: string): <Result>(work: (forest: Forest) => Result) => Promise<Result> {
  const load = once(async () => {
    const { Language, Parser } = await start();
    return new Parser().setLanguage(await Language.load(await wasm(`tree-sitter-${name}`)));
  });
  return async (work) => {
    const forest = new Forest(await load());
    try {
      return work(forest);
    } finally {
      forest.free();
    }
  };
}
