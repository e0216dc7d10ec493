import type { Analysis } from "../../../analysis/analysis.ts";
import { behaviourByHandler } from "../../../analysis/command/handlers.ts";
import { readDeclared } from "../../../analysis/command/read-interface.ts";
import { mentions } from "../../../analysis/command/run.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import type { EffectSigns } from "../../../analysis/text/effects.ts";
import { findBehaviour, namesInCode } from "../../../analysis/text/effects.ts";
import { documentsFlags, findUsage } from "../../../analysis/text/usage.ts";
import type { ReadRequest } from "../../language.ts";
import { PythonFile, withParser } from "./file.ts";
import { importsIn } from "./imports.ts";
import { semantics } from "./semantics.ts";

const HTTP_VERBS = ["get", "post", "put", "patch", "delete", "head", "request", "stream"];
const CLOUD_DELETIONS = [
  ...["bucket", "objects", "server", "volume", "stack", "table", "cluster", "db_instance", "repo"].map(
    (thing) => `.delete_${thing}`,
  ),
  ".terminate_instances",
];
const EFFECTS: EffectSigns = {
  calls: {
    "deletes-files": ["os.remove", "os.removedirs", "rmtree", "unlink", "rmdir"],
    "destroys-data": [
      ".drop_all",
      "drop_database",
      ".flushall",
      ".flushdb",
      "objects.all().delete",
      ...CLOUD_DELETIONS,
    ],
    "keeps-running": [
      ".serve_forever",
      ".run_forever",
      ".wait_for_termination",
      "uvicorn.run",
      "web.run_app",
      "code.interact",
      "IPython.embed",
    ],
    "pushes-or-deploys": [".push_to_hub", ".upload_folder"],
    "uses-network": [
      ...HTTP_VERBS.flatMap((verb) => [`requests.${verb}`, `httpx.${verb}`]),
      ...["requests.Session", "httpx.Client", "httpx.AsyncClient", "urlopen", "urlretrieve", "ClientSession"],
      ...["HTTPConnection", "HTTPSConnection", "SSHClient", "create_connection", "PoolManager", "SMTP", "SMTP_SSL"],
      ...["FTP", "boto3.client", "boto3.resource"],
    ],
  },
  patterns: { "needs-root": /\bgete?uid\(\) *(?:[!=]=|>) *0|\bif (?:not )?os\.gete?uid\(\) *:/g },
  spawn: /\b(?:subprocess\.\w+|os\.(?:system|popen)|check_call|check_output|Popen|run(?:_command|_cmd)?|sh)\(/g,
};
const behaviourIn = (file: LoadedFile) => findBehaviour({ text: file.text, ...PythonFile.of(file).outline }, EFFECTS);
const ENV = /\b(?:environ(?:\.get\(|\.pop\(|\[(?![^\]]*\] *=[^=]))|getenv\()\s*["']([A-Za-z_]\w*)["']/g;
const OTHER_PARSERS =
  /^[ \t]*(?:import|from) +(argh|baker|begin|cement|cleo|cliff|clize|cmd2|defopt|fileinput|hydra|invoke|knack|plac|plumbum|pydantic_settings|sacred|tap|traitlets)\b/m;
/** Something that may be a program, or its parser, is called. */
const MAY_HAND_OVER = /__name__|\b\w*(main|arg|pars|opt)\w*\(|\b(cli|app|run)\(/i;

const usageOf = (file: LoadedFile) => findUsage(file.text, PythonFile.of(file).outline.passages);

export async function analysePython({ file, host, entry, libraries, starter, warn }: ReadRequest): Promise<Analysis> {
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
    behaviour: behaviourIn(file),
    behaviourByCommand: behaviourByHandler(declared?.root, file, behaviourIn),
  };
}
