import type { Analysis } from "../../../analysis/analysis.ts";
import { Command } from "../../../analysis/command/command.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import type { ReadRequest } from "../../language.ts";
import { analyseText } from "../shared/outline.ts";
import { grammar } from "../shared/tree-sitter.ts";
import { readByHand } from "./by-hand.ts";
import { Deriver } from "./clap.ts";
import { type Item, Module, RUST } from "./modules.ts";

const withRust = grammar("rust");
const PARSES = /((?:\w+::){0,6}[A-Z]\w*)::(?:(?:try_)?parse(?:_from)?|from_args|command)\(/g;
const LIKELY = /^(cli|args?|arguments|opts?|options|cmds?|commands?|app|flags|config|run|main)$/;
const MOST_SEARCHED = 20;

const isParser = (found: Item | Module | undefined): found is Item =>
  found !== undefined && !(found instanceof Module) && /\b(Parser|StructOpt)\b/.test(found.derives);

/** The type that parses the command line: one that the main file, or a module of a likely name, calls `parse` on. */
function findParser(main: Module): { item: Item; isSure: boolean } | undefined {
  const queue = new Set([main]);
  let declared: Item | undefined;
  for (const module of queue) {
    for (const [, path = ""] of matchesOf(module.code(), PARSES)) {
      const item = module.resolve(path.split("::"));
      if (isParser(item)) return { item, isSure: true };
    }
    declared ??= [...module.items().values()].find(isParser);
    const named = module
      .childNames()
      .filter((name) => LIKELY.test(name))
      .map((name) => module.child(name));
    // A package's other binaries have a library at hand too, but only one that names it can be using its parser.
    const words = module === main ? new Set(main.code().match(/\b[a-z]\w*(?=::)/g)) : [];
    const libraries = [...words]
      .map((word) => main.library(word))
      .filter((each) => each === main.library() || main.code().length < 3000);
    for (const next of [...named, ...libraries]) if (next && queue.size < MOST_SEARCHED) queue.add(next);
  }
  return declared && { item: declared, isSure: declared.module === main };
}

export async function readRust({ file, host }: ReadRequest): Promise<Analysis> {
  const analysis = analyseText(file.text, RUST);
  const docstring = analysis.passages.find(({ start }) => file.text.startsWith("//!", start))?.text;
  const parser = findParser(new Module(file, host));
  if (!parser)
    return {
      ...analysis,
      docstring,
      root: readByHand(file.text, { ...analysis, docstring }),
      gap: "no type that derives clap's Parser was found",
    };
  return withRust((forest) => {
    const [root, deriver] = [new Command("clap"), new Deriver(forest)];
    if (!deriver.add(root, parser.item) || !parser.isSure)
      root.miss(`it is not certain that ${parser.item.name} is what parses it`);
    const code = parser.item.module.code();
    if (/\baugment_args\(|::command\(\)\s*\.(arg|mut_arg)/.test(code))
      root.miss("its code adds to the arguments that clap derives");
    if (/\baugment_subcommands\(|::command\(\)\s*\.subcommand\(/.test(code))
      root.missChildren("its code adds to the subcommands that clap derives");
    return { ...analysis, docstring, root, env: [...analysis.env, ...deriver.env] };
  });
}
