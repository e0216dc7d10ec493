import type { Analysis } from "../../analysis/analysis.ts";
import { rawArguments } from "../../analysis/command/raw-arguments.ts";
import { readDeclared } from "../../analysis/command/read-interface.ts";
import { literal, named, type Statement } from "../../analysis/evaluate/syntax.ts";
import {
  type EffectPatterns,
  findEffects,
  findSpawnedEffects,
  namesInCode,
  toEffects,
} from "../../analysis/text/effects.ts";
import type { Outline } from "../../analysis/text/passages.ts";
import { documentsFlags, findUsage } from "../../analysis/text/usage.ts";
import { argparse } from "../../plugins/argparse.ts";
import { click } from "../../plugins/click.ts";
import { docopt } from "../../plugins/docopt.ts";
import { getopt } from "../../plugins/getopt.ts";
import { optparse } from "../../plugins/optparse.ts";
import type { SourceFile } from "../../plugins/plugin.ts";
import { typer } from "../../plugins/typer.ts";
import { once } from "../../util/memo.ts";
import { type Forest, grammar } from "../tree-sitter.ts";
import { python } from "./builtins.ts";
import { lowerPython } from "./lower.ts";
import { definedIn, outline, writtenIn } from "./outline.ts";
import { lowerPlainStatement } from "./plain-statement.ts";

const LIBRARIES = [argparse, optparse, typer, click, getopt, docopt, rawArguments(/^sys\.argv$/, 1)];

const EFFECTS: EffectPatterns = {
  "deletes-files": /\bos\.(?:remove|removedirs)\(|\b(?:rmtree|unlink|rmdir)\(/g,
  "uses-network":
    /\b(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request|stream|Session|(?:Async)?Client)\(|\b(?:urlopen|urlretrieve|HTTPS?Connection|ClientSession|SSHClient|create_connection|PoolManager|SMTP(?:_SSL)?|FTP)\(|\bboto3\.(?:client|resource)\(/g,
  "needs-root": /\bgete?uid\(\) *(?:[!=]=|>) *0|\bif (?:not )?os\.gete?uid\(\) *:/g,
};
const SPAWN = /\b(?:subprocess\.\w+|os\.(?:system|popen)|check_call|check_output|Popen|run(?:_command|_cmd)?|sh)\(/g;
const ENV = /\b(?:environ(?:\.get\(|\.pop\(|\[(?![^\]]*\] *=[^=]))|getenv\()\s*["']([A-Za-z_]\w*)["']/g;
/** A top-level statement that only defines things. */
const DEFINITION =
  /^(\s*$|@|(async +)?def |class |import |from |try\b|if (not )?(typing\.)?TYPE_CHECKING|[\w, ]+(:[^=\n]+)? *=[^=])/;

const READS_ARGUMENTS =
  /\b(argv|parse_args|ArgumentParser|OptionParser|fire|fileinput|absl|hydra|tyro|argh|cyclopts)\b/;

/** Whether it calls a `main` from another module, which may well read the command line. */
function handsOver(code: string): boolean {
  return [...code.matchAll(/(\.|\b)(\w*main|cli|app)\(/g)].some(
    ([, dot, name]) => dot || !code.includes(`def ${name}(`),
  );
}

const withParser = grammar("python");

export async function analysePython(file: SourceFile): Promise<Analysis> {
  const { text } = file;
  const found = outline(text);
  const { code, passages, spans } = found;
  const opening = spans.find(({ start }) => !code.startsWith("from __future__", start));
  const docstring = passages.find(({ kind, start }) => kind === "string" && start === opening?.start)?.text;
  const usage = findUsage(text, passages);

  let isBroken = found.isBroken;
  const readWith = (forest: Forest) => {
    const statements = once(() => statementsOf(text, found, docstring, forest, () => (isBroken = true)));
    return readDeclared({ text, code, usage, statements, warn: file.warn }, python, LIBRARIES);
  };
  const declared = LIBRARIES.some(({ mentions }) => mentions.test(text)) ? await withParser(readWith) : undefined;
  if (isBroken) file.warn("it has a syntax error, so it may be read only in part");
  if (isBroken && declared?.root) declared.root.complete = false;

  const hasMainGuard = /^if\b.*\b__name__\b/m.test(code) && text.includes("__main__");
  const acts = spans.some(({ start, end }) => !DEFINITION.test(code.slice(start, Math.min(end, start + 200))));
  const isDeclared = declared?.root !== undefined && declared.root.parser !== "argv";
  return {
    code,
    passages,
    docstring,
    usage,
    root: declared?.root,
    isDeclared,
    entryPoints: declared?.entryPoints,
    hasMainGuard,
    starts: hasMainGuard || (isDeclared ? declared.parsesOnLoad : acts),
    readsArguments: isBroken || documentsFlags(usage) || READS_ARGUMENTS.test(code) || handsOver(code),
    imports: importsOf(code),
    env: [...namesInCode(text, code, ENV), ...(declared?.env ?? [])],
    effects: toEffects(text, [...findEffects(code, EFFECTS), ...findSpawnedEffects(code, passages, SPAWN)]),
  };
}

function statementsOf(
  text: string,
  { code, spans }: Outline,
  docstring: string | undefined,
  forest: Forest,
  onError: () => void,
): Statement[] {
  const doc: Statement = {
    code: "",
    writes: ["__doc__"],
    load: () => ({ is: "assign", target: named("__doc__"), value: literal(docstring ?? null) }),
  };
  const written = spans.map(({ start, end }): Statement => {
    const own = code.slice(start, end);
    const load = once(() => {
      const plain = lowerPlainStatement(text.slice(start, end));
      if (plain) return plain;
      const root = forest.parse(text.slice(start, end));
      if (root.hasError) onError();
      return lowerPython(root, own);
    });
    const defines = definedIn(own);
    // Reading stops at the parser, so most statements are never asked.
    const writes = once(() => (defines ? [defines] : writtenIn(own)));
    return {
      code: own,
      defines,
      load,
      get writes() {
        return writes();
      },
    };
  });
  return [doc, ...written];
}

/** `from a import b` may name the module `a` or the module `a.b`. */
function importsOf(code: string): string[] {
  return [...code.matchAll(/^[ \t]*(?:from +([\w.]+) +import +\(?\s*(\w+)?|import +([\w.]+))/gm)].flatMap(
    ([, from, name, whole]) => (from ? [from, ...(name ? [`${from.replace(/\b$/, ".")}${name}`] : [])] : [whole ?? ""]),
  );
}
