import type { ScriptSummary } from "../../language.ts";
import type { LanguagePlugin } from "../../plugin.ts";

/** A line at the top level that does more than define something. */
const ACTION = /^(?![\s#{}]|function\b|filter\b|class\b|using\b|Export-ModuleMember|Set-StrictMode)./im;

function summarise(text: string): ScriptSummary {
  const code = text.replace(/<#[\s\S]*?(#>|$)/g, "");
  // A function's own `param` is indented, or comes after the function's name.
  const parameters = code.search(/^(\[CmdletBinding.*\]\s*)?param\s*\(/im);
  const hasParameters = parameters !== -1 && !/^function\b/im.test(code.slice(0, parameters));
  return { acts: hasParameters || ACTION.test(code), guard: hasParameters ? "other" : undefined };
}

export const powerShell: LanguagePlugin = {
  name: "powershell",
  about: { group: "Other languages", title: "PowerShell", reads: "`param` blocks and comment-based help" },
  dialect: { joinsWithColon: true },
  language: {
    scripting: { extensions: { ".ps1": ["pwsh"] }, interpreters: /^pwsh$/, summarise },
    read: async (request) => (await import("./read.ts")).readPowerShell(request),
  },
};
