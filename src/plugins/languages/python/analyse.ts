import type { Analysis } from "../../../analysis/analysis.ts";
import { readDeclared } from "../../../analysis/command/read-interface.ts";
import { mentions } from "../../../analysis/command/run.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import {
  type EffectPatterns,
  findEffects,
  findSpawnedEffects,
  namesInCode,
  toEffects,
} from "../../../analysis/text/effects.ts";
import { documentsFlags, findUsage } from "../../../analysis/text/usage.ts";
import type { Job } from "../../language.ts";
import { PythonFile, withParser } from "./file.ts";
import { importsIn } from "./imports.ts";
import { semantics } from "./semantics.ts";

const EFFECTS: EffectPatterns = {
  "deletes-files": /\bos\.(?:remove|removedirs)\(|\b(?:rmtree|unlink|rmdir)\(/g,
  "uses-network":
    /\b(?:requests|httpx)\.(?:get|post|put|patch|delete|head|request|stream|Session|(?:Async)?Client)\(|\b(?:urlopen|urlretrieve|HTTPS?Connection|ClientSession|SSHClient|create_connection|PoolManager|SMTP(?:_SSL)?|FTP)\(|\bboto3\.(?:client|resource)\(/g,
  "needs-root": /\bgete?uid\(\) *(?:[!=]=|>) *0|\bif (?:not )?os\.gete?uid\(\) *:/g,
};
const SPAWN = /\b(?:subprocess\.\w+|os\.(?:system|popen)|check_call|check_output|Popen|run(?:_command|_cmd)?|sh)\(/g;
const ENV = /\b(?:environ(?:\.get\(|\.pop\(|\[(?![^\]]*\] *=[^=]))|getenv\()\s*["']([A-Za-z_]\w*)["']/g;
const OTHER_PARSERS =
  /^[ \t]*(?:import|from) +(argh|baker|begin|cement|cleo|cliff|clize|cmd2|defopt|fileinput|hydra|invoke|knack|plac|plumbum|pydantic_settings|sacred|tap|traitlets)\b/m;
/** Something that may be a program, or its parser, is called. */
const MAY_HAND_OVER = /__name__|\b\w*(main|arg|pars|opt)\w*\(|\b(cli|app|run)\(/i;

const usageOf = (file: LoadedFile) => findUsage(file.text, PythonFile.of(file).outline.passages);

export async function analysePython({ file, host, entry, libraries, starter, warn }: Job): Promise<Analysis> {
  const { text } = file;
  const source = PythonFile.of(file);
  const { code, passages, isBroken } = source.outline;
  const usage = usageOf(file);
  const mayDeclare =
    starter !== undefined ||
    libraries.some((library) => mentions(file, library)) ||
    ((entry !== undefined || MAY_HAND_OVER.test(code)) && importsIn(code).length > 0);
  const program = {
    file,
    host,
    entry,
    starter,
    semantics,
    argv: { path: "sys.argv", skipped: 1 },
    usageOf: (each: LoadedFile) => (each === file ? usage : usageOf(each)),
  };
  const declared =
    mayDeclare || /\bargv\b/.test(code)
      ? await withParser(() => readDeclared(program, mayDeclare ? libraries : []))
      : undefined;
  if (isBroken || declared?.isBroken) warn("it has a syntax error, so it may be read only in part");
  if (isBroken) declared?.root?.miss("it has a syntax error");

  const other = code.match(OTHER_PARSERS)?.[1];
  const gaps = [
    isBroken && "it has a syntax error",
    other && `it uses ${other}, whose arguments are not read`,
    declared?.gap,
    documentsFlags(usage) && "its usage text names options that were not found in its code",
    /\b(argv|parse_args|ArgumentParser|OptionParser)\b/.test(code) &&
      "it reads its command line in a way that could not be followed",
  ];
  return {
    code,
    passages,
    docstring: source.docstring,
    mainDocstring: source.docstringOf(entry ?? "main"),
    usage,
    declared,
    root: declared?.root,
    gap: gaps.find((gap) => typeof gap === "string"),
    env: [...namesInCode(text, code, ENV), ...(declared?.env ?? [])],
    effects: toEffects(text, [...findEffects(code, EFFECTS), ...findSpawnedEffects(code, passages, SPAWN)]),
  };
}
