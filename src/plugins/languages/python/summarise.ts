import type { ScriptSummary } from "../../language.ts";
import { importsIn } from "./imports.ts";

const LONG_STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''/g;
const MAIN_GUARD = /^if\b.*(?:__name__.*__main__|__main__.*__name__).*(?:\n(?:[ \t#].*)?)*/m;
/** The top-level statements that are no definitions, with their blocks. */
const STATEMENT =
  /^(?!def |class |async def |import |from |[\w, ]+(?::[^=\n]+)? *=[^=])[A-Za-z_].*(?:\n(?:[ \t].*)?)*/gm;
const WORK = /^[ \t]*(?:(?:for|while|with|await|raise SystemExit|print|exec) |[\w.]+\()/gm;
/** Calls that a library makes as it is imported. */
const SETS_UP =
  /^\s*(sys\.path|os\.environ|warnings\.|logg|log\.|load_dotenv|__all__|\w+\.(register|append|extend|update|add)\w*\(|register)/;

function acts(code: string): boolean {
  if (/^\w[\w, ]* = .*\b(parse_(known_)?args|getopt|docopt)\(/m.test(code)) return true;
  if (/^\w.*; *\w+\.parse_args\(/m.test(code)) return true;
  for (const [statement] of code.matchAll(STATEMENT)) {
    if (/^if .*(TYPE_CHECKING|__main__)/.test(statement)) continue;
    const own = statement
      .replace(/^([ \t]+)(def|class) .*(\n(\1[ \t].*)?)*/gm, "")
      // A block may start on the line of its `if`.
      .replace(/^((?:if|elif|else|try)\b.*?:) +(?=[\w.]+\()/gm, "$1\n ");
    const lines = /^(if|elif|else|try|except|finally)\b/.test(own) ? own : own.split("\n", 1).join();
    for (const { index } of lines.matchAll(WORK)) if (!SETS_UP.test(lines.slice(index, index + 80))) return true;
  }
  return false;
}

const PACKAGE_ROLES = new Map([
  ["__main__.py", "main"],
  ["__init__.py", "init"],
] as const);

export function summarisePython(text: string, name: string): ScriptSummary {
  const code = text.replace(LONG_STRING, '""');
  const written = code.includes("__main__") ? code.match(MAIN_GUARD)?.[0] : undefined;
  // Some guards are there to refuse.
  const guard = /^.*\n\s*(pass\b|raise (?!SystemExit))/.test(written ?? "") ? undefined : written;
  const imports = importsIn(code);
  const readsArguments = code.includes("sys.argv[") && /^(?!def |class |#)\S.*\bsys\.argv\[[1-9]/m.test(code);
  return {
    readsArguments: readsArguments || undefined,
    acts: guard !== undefined || readsArguments || acts(code),
    guard:
      guard === undefined
        ? undefined
        : /main\w*\(|cli|app|run|arg|fire|exit/i.test(guard.replace(/^.*?:/, ""))
          ? "main"
          : "other",
    isLauncher:
      imports.length > 0 && !/^[ \t]*(def|class) |add_argument/m.test(code) && code.replace(/#.*/g, "").length < 1200,
    imports,
    packageRole: PACKAGE_ROLES.get(name as "__main__.py"),
    hasInlineDependencies: /^# \/\/\/ script\s*$/m.test(text),
  };
}
