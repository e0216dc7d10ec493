import type { ScriptSummary } from "../../language.ts";
import { importsIn } from "./imports.ts";

export const MAIN_GUARD =
  /\brequire\.main *===? *module\b|\bmodule *===? *require\.main\b|! *module\.parent\b|(?<![\w"'`])import\.meta\.main\b/;

const COMPARES_OWN_PATH =
  /\bimport\.meta\.(url|filename)\b[^;]{0,120}\bprocess\.argv\[1\]|\bprocess\.argv\[1\][^;]{0,120}\b(import\.meta\.(url|filename)|__filename)\b/;
/** A line at the top level that does something, and does not only define or export. */
const ACTION =
  /^(?:(?:await|void|new) |(?:if|for|while|try|switch|do)\b|;?\((async|function|\()|!function|;?\[.*\]\.|import ["']|\$`|(?:const|let|var) [^=\n]+= (?:await |.*\b(?:parse\w*|meow|minimist|mri)\(|.*\.argv\b)|(?!module\.exports|exports\b|Object\.defineProperty|function\b|async\b|export\b|describe\b)[\w$.]+\s*[(`]|(?!module|exports)[\w$.]+\s+\.\w+\()/m;

export function summariseJavaScript(text: string): ScriptSummary {
  const code = text.replace(/^\/\*[\s\S]*?\*\/|^[ \t]*\/\/.*/gm, "");
  const hasGuard = MAIN_GUARD.test(code) || (code.includes("argv[1]") && COMPARES_OWN_PATH.test(code));
  const imports = importsIn(code).filter((specifier) => /^[.@~#]|^src\//.test(specifier));
  return {
    acts: hasGuard || ACTION.test(code),
    guard: hasGuard ? "main" : undefined,
    readsArguments: /^(const|let|var) .*\bprocess\.argv(\[[2-9]|\.slice\(2)/m.test(code) || undefined,
    isLauncher: imports.length > 0 && code.length < 600,
    imports,
  };
}
