import { posix } from "node:path";
import type { Analysis } from "../../../analysis/analysis.ts";
import { Command } from "../../../analysis/command/command.ts";
import type { ReadRequest } from "../../language.ts";
import { analyseText } from "../shared/outline.ts";
import { grammar } from "../shared/tree-sitter.ts";
import { finishCobra } from "./cobra.ts";
import { Follower } from "./follow.ts";
import { GO, Module } from "./packages.ts";

const withGo = grammar("go");
const DECLARES_FLAG = /\bp?flag\.(Bool|String|Int|Uint|Float|Duration|Var|Func|Text)\w*\(/;

/** A program of flag sets. One that is parsed under a `case` is that subcommand's. */
function fromFlagSets(follower: Follower, module: Module): Command | undefined {
  const { parsed, standard, posix } = follower;
  const [first] = parsed;
  if (!first) return undefined;
  const plain = [...new Set(parsed.flatMap(({ set, label }) => (label ? [] : set)))];
  const root =
    (plain.find((set) => set === standard || set === posix) ?? plain[0])?.command ??
    new Command(first.set.command.parser);
  if (plain.length > 1) root.miss("it parses more than one set of flags");
  const all = [...module.packages.values()].flatMap(({ declared }) => [...declared.values()].flat());
  const unread = all.find((each) => DECLARES_FLAG.test(each.code) && !follower.hasRead(each));
  if (unread) root.miss(`${unread.names[0]} declares flags, and no call to it was found`);
  for (const { set } of parsed) set.command.stopsAtOperand ||= !set.isPosix;
  const uses = (pattern: RegExp) => all.some(({ code }) => pattern.test(code));
  for (const { set, label } of parsed)
    if (label && set.command !== root)
      root.attach(set.command, label).parent?.missChildren("it picks its subcommand by hand");
  if (uses(/\.(Args\(\)|Arg\(|NArg\(\))/))
    for (const command of root.children.length ? root.children : [root]) command.add({ name: "args", nargs: "*" });
  if (!root.children.length && uses(/\bswitch (\w+ :?= )?(os\.Args\[|\w+\.Arg\()/))
    root.missChildren("it picks its subcommand by hand");
  return root;
}

export async function readGo({ file, host }: ReadRequest): Promise<Analysis> {
  const analysis = analyseText(file.text, GO);
  const folder = posix.dirname(file.path);
  const module = new Module(file, host);
  const own = [...module.packageAt(folder).declared.values()].flat();
  const imports = own.flatMap((each) => [...each.file.imports.values()]);
  const takesNothing =
    imports.every((path) => path !== "flag" && !path.includes(".") && !module.folderOf(path)) &&
    !own.some(({ code }) => code.includes("os.Args"));
  const root = takesNothing
    ? undefined
    : await withGo((forest) => {
        const follower = new Follower(module, forest);
        follower.start(folder);
        const found = follower.executed ? finishCobra(follower.executed) : fromFlagSets(follower, module);
        // cobra takes over pflag's global flags.
        if (follower.executed) for (const draft of follower.posix.command.arguments) found?.add(draft);
        return follower.isExhausted ? found?.miss("it is too large to follow to its end") : found;
      });
  const clause = analysis.code.search(/^package main/m);
  const comment = analysis.passages.find(({ kind, end }) => kind === "comment" && end === clause - 1);
  return {
    ...analysis,
    root,
    docstring: comment?.text.replace(/^(go:| ?\+)build.*/gm, "").trim(),
    gap: takesNothing ? undefined : "no use of flag, pflag or cobra was found from its main function",
  };
}
