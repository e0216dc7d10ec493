import type { Analysis } from "../../analysis/analysis.ts";
import { summaryOf, toInterface } from "../../analysis/command/command.ts";
import { GiveUp } from "../../analysis/evaluate/syntax.ts";
import { bodyWords } from "../../analysis/text/body.ts";
import { describeFrom } from "../../analysis/text/description.ts";
import { headerOf } from "../../analysis/text/passages.ts";
import { analyseHeader } from "../../analysis/text/plain.ts";
import type { InspectRecord, Interface } from "../../catalog/record.ts";
import { type LanguageName, languageOfName, languageOfShebang, readShebang } from "../../languages/languages.ts";
import type { SourceFile } from "../../plugins/plugin.ts";
import { redactArguments, redactText } from "../../trust/redact.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import { shorten } from "../../util/text.ts";

const LONGEST_USAGE_TEXT = 4000;

/** What a script says about itself. It holds no secret. */
export interface Program {
  interpreter: string[];
  hasShebang: boolean;
  hasInlineDependencies?: boolean;
  /** Running the file does something. */
  starts: boolean;
  declaresInterface: boolean;
  description: string | undefined;
  imports?: string[];
  details: Partial<InspectRecord>;
  /** Further programs in the same module, by the name of their function. */
  entryPoints?: { name: string; description: string | undefined; interface: Interface }[];
}

/** A cheap look that spares most library files the parser. */
const MAY_BE_A_PROGRAM: Record<LanguageName, RegExp | undefined> = {
  python: /__main__|argparse|ArgumentParser|add_argument|optparse|OptionParser|click|typer|docopt|getopt/,
  shell: /getopt/,
  javascript:
    /require\.main|module\.parent|import\.meta\.main|process\.argv|parseArgs|["'](npm:)?(commander|@commander-js\/|yargs|cac|sade|meow|minimist|mri)[\w/-]*["']/,
  other: undefined,
};

/** Each parser is loaded by the first file that needs it. */
async function analyse(language: LanguageName, file: SourceFile): Promise<Analysis> {
  if (file.truncated || language === "other") return analyseHeader(file.text);
  try {
    if (language === "python") return await (await import("../../languages/python/analyse.ts")).analysePython(file);
    if (language === "shell") return await (await import("../../languages/shell/analyse.ts")).analyseShell(file);
    return (await import("../../languages/javascript/analyse.ts")).analyseJavaScript(file);
  } catch (error) {
    if (!(error instanceof GiveUp || error instanceof RangeError)) throw error;
    file.warn(`only its comments were read: ${error instanceof GiveUp ? error.message : "it is nested too deeply"}`);
    return analyseHeader(file.text);
  }
}

/** Reads a script. Unless `isWanted` anyway, it must show that it is meant to be run. */
export async function readProgram(file: SourceFile, isWanted: boolean): Promise<Program | undefined> {
  const { name, text } = file;
  const shebang = readShebang(text);
  const byName = languageOfName(name);
  const interpreter = shebang ?? byName?.interpreter;
  if (!interpreter) return undefined;
  const language = (shebang && languageOfShebang(shebang)) ?? byName?.language ?? "other";
  const hasInlineDependencies = language === "python" && /^# \/\/\/ script\s*$/m.test(text);
  const isMarked = isWanted || shebang !== undefined || hasInlineDependencies || name === "__main__.py";
  if (!isMarked && !MAY_BE_A_PROGRAM[language]?.test(text)) return undefined;

  const analysis = await analyse(language, file);
  const { root, usage, docstring, passages } = analysis;
  if (!isMarked && !analysis.hasMainGuard && !analysis.isDeclared) return undefined;
  // Source trees are full of modules that only look like programs, such as those in `src/tools`.
  const isModule = file.reach === "found" && !shebang && !analysis.starts;
  if (isModule && ((analysis.isFragment && !isWanted) || (!analysis.isDeclared && /(^|\/)(src|lib)\//.test(file.path))))
    return undefined;

  const header = headerOf(text, passages);
  const description = describeFrom([docstring, header.join("\n\n"), root?.description, usage?.summary], name);
  const found: Interface = root ? toInterface(root) : { arguments: [], complete: !analysis.readsArguments };
  const usageAddsSomething = !found.complete || !found.arguments.some(({ help }) => help);
  return {
    interpreter: redactArguments(interpreter),
    hasShebang: shebang !== undefined,
    hasInlineDependencies,
    starts: analysis.starts,
    declaresInterface: analysis.isDeclared === true,
    description: description && redactText(description),
    imports: unlessEmpty(unique(analysis.imports ?? [])),
    details: {
      ...found,
      doubleDash: analysis.doubleDash || undefined,
      usageText: usage && usageAddsSomething ? shorten(redactText(usage.text), LONGEST_USAGE_TEXT) : undefined,
      env: unlessEmpty(unique(analysis.env).sort()),
      effects: unlessEmpty(analysis.effects),
      terms: bodyWords(text, analysis, found),
    },
    entryPoints: unlessEmpty(
      [...(analysis.entryPoints ?? [])].slice(0, 20).map(([entry, command]) => ({
        name: entry,
        description: summaryOf(command.description) || undefined,
        interface: toInterface(command),
      })),
    ),
  };
}
