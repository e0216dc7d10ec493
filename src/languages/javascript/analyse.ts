import type { Analysis } from "../../analysis/analysis.ts";
import { rawArguments } from "../../analysis/command/raw-arguments.ts";
import { readDeclared } from "../../analysis/command/read-interface.ts";
import {
  type EffectPatterns,
  findEffects,
  findSpawnedEffects,
  namesInCode,
  toEffects,
} from "../../analysis/text/effects.ts";
import { documentsFlags, findUsage } from "../../analysis/text/usage.ts";
import { cac } from "../../plugins/cac.ts";
import { commander } from "../../plugins/commander.ts";
import { meow } from "../../plugins/meow.ts";
import { minimist } from "../../plugins/minimist.ts";
import { parseArgs } from "../../plugins/parse-args.ts";
import type { SourceFile } from "../../plugins/plugin.ts";
import { sade } from "../../plugins/sade.ts";
import { yargs } from "../../plugins/yargs.ts";
import { once } from "../../util/memo.ts";
import { javaScript } from "./builtins.ts";
import { MAIN_GUARD } from "./lower.ts";
import { parseJavaScript } from "./parse.ts";
import { acts, statementsOf } from "./statements.ts";

const LIBRARIES = [commander, yargs, cac, sade, meow, minimist, parseArgs, rawArguments(/^process\.argv$/, 2)];

/** Libraries that we do not describe, and that fetch the command line by themselves. */
const OTHER_PARSERS =
  /\b(?:from|require\()\s*["'](?:arg|args|argparse|caporal|citty|cleye|clipanion|cmd-ts|command-line-args|dashdash|docopt|nopt|nomnom|optimist|type-flag|@oclif\/\w+)["']/;

const EFFECTS: EffectPatterns = {
  "deletes-files": /(?<![\w$])(?:rm|rmdir|unlink|rimraf|emptyDir)(?:Sync)?\(|\b(?:fs|fse|Deno)\.remove(?:Sync)?\(/g,
  "uses-network":
    /(?<![\w$.])(?:fetch|axios|got)(?:\.\w+)?\(|\bhttps?\.(?:get|request)\(|\bnew (?:WebSocket|Octokit)\(|\bnet\.(?:connect|createConnection)\(/g,
  "needs-root": /\bprocess\.gete?uid(?:\?\.)?\(\) *[!=]==? *0/g,
};
const SPAWN = /\b(?:exec|execFile|spawn|execa|execaCommand|run)(?:Sync)?\(|(?<![\w$])\$(?= {2})/g;
const ENV = /\bprocess\.env(?:\.([A-Za-z_]\w*)\b|\[["'](\w+)["']\])(?! *=[^=])|\bDeno\.env\.get\(["'](\w+)/g;
const ENV_TAKEN_APART = /\{([^{}]{1,500})\} *= *process\.env\b/g;
const LOCAL_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.{1,2}\/[^"']*)["']/g;
const COMPARES_OWN_PATH =
  /\bimport\.meta\.(url|filename)\b.*\bprocess\.argv\[1\]|\bprocess\.argv\[1\].*\b(import\.meta\.(url|filename)|__filename)\b/;

export function analyseJavaScript(file: SourceFile): Analysis {
  const { text } = file;
  const parsed = parseJavaScript(file.name, text);
  const { code, passages, isBroken } = parsed;
  const usage = findUsage(text, passages);
  const declared = readDeclared(
    { text, code, usage, statements: once(() => statementsOf(parsed)), warn: file.warn },
    javaScript,
    LIBRARIES,
  );
  if (isBroken) file.warn("it has a syntax error, so it may be read only in part");
  if (isBroken && declared?.root) declared.root.complete = false;

  const isDeclared = declared?.root !== undefined && declared.root.parser !== "argv";
  const hasMainGuard =
    MAIN_GUARD.test(code) || code.split("\n").some((line) => line.length < 300 && COMPARES_OWN_PATH.test(line));
  const imports = namesInCode(text, code, LOCAL_IMPORT);
  const takenApart = [...code.matchAll(ENV_TAKEN_APART)].flatMap(
    ([, names = ""]) => names.match(/(?<=(?:^|,)\s*)[A-Za-z_]\w*/g) ?? [],
  );
  return {
    code,
    passages,
    usage,
    root: declared?.root,
    isDeclared,
    isFragment: isDeclared && !declared?.root?.parses && !declared?.root?.complete,
    hasMainGuard,
    starts: hasMainGuard || declared?.parsesOnLoad === true || acts(parsed),
    // A launcher hands its command line to a module that we do not see.
    readsArguments:
      isBroken ||
      documentsFlags(usage) ||
      OTHER_PARSERS.test(text) ||
      /\b(argv|Deno\.args|runMain|parseArgs)\b/.test(code) ||
      imports.length > 0,
    imports,
    env: [...namesInCode(text, code, ENV), ...takenApart, ...(declared?.env ?? [])],
    effects: toEffects(text, [...findEffects(code, EFFECTS), ...findSpawnedEffects(code, passages, SPAWN)]),
  };
}
