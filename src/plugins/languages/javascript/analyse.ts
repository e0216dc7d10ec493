import type { Analysis, Behaviour } from "../../../analysis/analysis.ts";
import { behaviourByHandler } from "../../../analysis/command/handlers.ts";
import { readDeclared } from "../../../analysis/command/read-interface.ts";
import { mentions } from "../../../analysis/command/run.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import type { EffectSigns } from "../../../analysis/text/effects.ts";
import { findBehaviour, namesInCode } from "../../../analysis/text/effects.ts";
import { documentsFlags, findUsage } from "../../../analysis/text/usage.ts";
import type { ReadRequest } from "../../language.ts";
import { importsIn } from "./imports.ts";
import { partsOf } from "./modules.ts";
import { semantics } from "./semantics.ts";

/** Libraries that we do not describe, and that fetch the command line by themselves. */
const OTHER_PARSERS =
  /\b(?:from|require\()\s*["'](?:npm:|jsr:)?(arg|args|@cliffy\/command|@stricli\/core|gunshi|nest-commander|argparse|caporal|citty|cleye|clipanion|cmd-ts|command-line-args|dashdash|docopt|nopt|nomnom|optimist|type-flag|@oclif\/\w+)["']/;

const REMOVALS = ["rm", "rmdir", "unlink", "rimraf", "emptyDir", "fs.remove", "fse.remove", "Deno.remove"];
const EFFECTS: EffectSigns = {
  calls: {
    "deletes-files": REMOVALS.flatMap((name) => [name, `${name}Sync`]),
    "destroys-data": [".dropDatabase", ".dropSchema", ".flushall", ".flushAll", ".flushDb", ".deleteBucket"],
    "keeps-running": ["Deno.serve", "Bun.serve", "chokidar.watch", "app.listen"],
    "uses-network": [
      "http.get",
      "http.request",
      "https.get",
      "https.request",
      "new WebSocket",
      "new Octokit",
      "net.connect",
    ],
  },
  patterns: {
    "uses-network": /(?<![\w$.])(?:fetch|axios|got)(?:\.\w+)?\(/g,
    "needs-root": /\bprocess\.gete?uid(?:\?\.)?\(\) *[!=]==? *0/g,
  },
  spawn: /\b(?:exec|execFile|spawn|execa|execaCommand|run)(?:Sync)?\(|(?<![\w$])\$(?= {2})/g,
};
function behaviourIn(file: LoadedFile): Behaviour {
  const { code, passages } = partsOf(file).parsed();
  return findBehaviour({ text: file.text, code, passages }, EFFECTS);
}
const ENV = /\bprocess\.env(?:\.([A-Za-z_]\w*)\b|\[["'](\w+)["']\])(?! *=[^=])|\bDeno\.env\.get\(["'](\w+)/g;
const ENV_TAKEN_APART = /\{([^{}]{1,500})\} *= *process\.env\b/g;

const usageOf = (file: LoadedFile) => findUsage(file.text, partsOf(file).parsed().passages);

export function analyseJavaScript({ file, host, entry, libraries, starter, warn }: ReadRequest): Analysis {
  const { text } = file;
  const { code, passages, isBroken } = partsOf(file).parsed();
  const usage = usageOf(file);
  const mayDeclare =
    libraries.some((library) => mentions(file, library)) ||
    importsIn(text).length > 0 ||
    /\b(require|import)\([^"' ]/.test(code);
  const program = {
    file,
    host,
    entry,
    starter,
    semantics,
    argv: { path: "process.argv", skipped: 2 },
    usageOf: (each: LoadedFile) => (each === file ? usage : usageOf(each)),
  };
  const declared = mayDeclare || /\bargv\b/.test(code) ? readDeclared(program, mayDeclare ? libraries : []) : undefined;
  if (isBroken) warn("it has a syntax error, so it may be read only in part");
  if (isBroken) declared?.root?.miss("it has a syntax error");

  const entered = (declared?.entered ?? []).map((path) => host.load(path)?.text ?? "");
  const other = [text, ...entered].map((each) => each.match(OTHER_PARSERS)?.[1]).find(Boolean);
  if (other && declared?.root?.parser === "argv") declared.root.miss(`it uses ${other}, whose arguments are not read`);
  const gaps = [
    isBroken && "it has a syntax error",
    other && `it uses ${other}, whose arguments are not read`,
    declared?.gap,
    documentsFlags(usage) && "its usage text names options that were not found in its code",
    [code, ...entered].some((each) => /\b(argv|Deno\.args|runMain|parseArgs)\b/.test(each)) &&
      "it reads its command line in a way that could not be followed",
  ];
  const takenApart = [...code.matchAll(ENV_TAKEN_APART)].flatMap(
    ([, names = ""]) => names.match(/(?<=(?:^|,)\s*)[A-Za-z_]\w*/g) ?? [],
  );
  return {
    code,
    passages,
    usage,
    declared,
    root: declared?.root,
    gap: gaps.find((gap) => typeof gap === "string"),
    env: [...namesInCode(text, code, ENV), ...takenApart, ...(declared?.env ?? [])],
    behaviour: behaviourIn(file),
    behaviourByCommand: behaviourByHandler(declared?.root, file, behaviourIn),
  };
}
