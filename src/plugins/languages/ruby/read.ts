import type { Analysis } from "../../../analysis/analysis.ts";
import { Command } from "../../../analysis/command/command.ts";
import type { Host, LoadedFile } from "../../../analysis/host.ts";
import { findUsage } from "../../../analysis/text/usage.ts";
import type { ReadRequest } from "../../language.ts";
import { analyseText, codeOf, type Lexicon } from "../shared/outline.ts";
import { operandsOfArgv } from "./operands.ts";
import { readOptionParser } from "./option-parser.ts";
import { resolveRequire } from "./summarise.ts";
import { withRuby } from "./syntax.ts";
import { readThor } from "./thor.ts";

const RUBY: Lexicon = {
  texts: /(#.*|^=begin[\s\S]*?(?:^=end|$(?![\s\S])))|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/gm,
  env: /\bENV(?:\[|\.fetch\()["'](\w+)["'](?!\] *(?:\|\|)?=[^=])/g,
  effects: {
    calls: {
      "deletes-files": [
        "FileUtils.rm",
        "FileUtils.rm_f",
        "FileUtils.rm_r",
        "FileUtils.rm_rf",
        "File.delete",
        "File.unlink",
      ],
      "destroys-data": [".destroy_all", ".delete_all", "drop_table", ".flushall", ".flushdb"],
    },
    patterns: { "uses-network": /\b(Net::(HTTP|SSH|FTP)|URI\.open|Faraday|HTTParty)\b/g },
    spawn: /\b(system!?|exec|sh)\b\(?/g,
  },
};
const MOST_FILES = 40;
const MAKES_PARSER = /\bOpt(ionParser|Parse)\.new\b/;

/** The script and the project's files that it requires, nearest first. */
function requiredBy(script: LoadedFile, host: Host): LoadedFile[] {
  const files = new Set([script]);
  for (const { path, text } of files)
    for (const [, relative, name = ""] of text.matchAll(
      /^[ \t]*(?:require(_relative)?|autoload[ (]:\w+,)[ (]+["']([\w./-]+)["']/gm,
    )) {
      const found = files.size < MOST_FILES ? resolveRequire(relative ? `./${name}` : name, path, host) : undefined;
      const file = found && !/(^|\/)config\//.test(found) && host.load(found);
      if (file) files.add(file);
    }
  return [...files];
}

export async function readRuby({ file, host }: ReadRequest): Promise<Analysis> {
  const stubbed = file.text.match(/^# The application '([\w-]+)' is installed as part of a gem/m)?.[1];
  const plain = analyseText(file.text, RUBY);
  const { code, passages } = plain;

  const analysis = {
    ...plain,
    docstring: stubbed && `Run ${stubbed}, in the version that Bundler has locked.`,
    usage: findUsage(file.text, passages),
  };
  const files = MAKES_PARSER.test(code) ? [file] : requiredBy(file, host);
  const started = code.match(/\b([A-Z]\w*)\.start\b/)?.[1];
  if (started && files.some(({ text }) => /< *(::)?Thor\b/.test(text))) {
    const declaring = files.filter(({ text }) => /^[ \t]*(desc|class_option)\b|< *(::)?Thor\b/m.test(text));
    const root = await withRuby((forest) =>
      readThor(
        declaring.map(({ text }) => forest.parse(text)),
        started,
      ),
    );
    if (root) return { ...analysis, root };
  }
  const [parsing, another] = files.filter(({ text }) => MAKES_PARSER.test(text));
  const root =
    parsing && (await withRuby((forest) => readOptionParser(forest.parse(parsing.text), codeOf(parsing.text, RUBY))));
  if (another) root?.miss("it has more than one OptionParser");
  if (root) return { ...analysis, root };

  const byHand = new Command("OptionParser").miss("it reads ARGV by hand");
  for (const [, flag = ""] of file.text.matchAll(/\bARGV\.(?:include\?|delete)[ (]+["'](--?\w[\w-]*)["']/g))
    byHand.add({ flags: [flag], takesValue: false, type: "boolean" });
  for (const draft of operandsOfArgv(code)) byHand.add(draft);
  const mayTakeWords = /\bARG[VF]\b|\$\*|^[ \t]*(require(_relative)?|load)\b/m.test(file.text);
  return {
    ...analysis,
    root: byHand.size ? byHand : undefined,
    gap: mayTakeWords ? "no OptionParser or Thor class was found" : undefined,
  };
}
