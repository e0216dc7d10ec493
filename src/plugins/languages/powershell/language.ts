import type { Language } from "../../language.ts";

export const powerShell: Language = {
  name: "powershell",
  extensions: { ".ps1": ["pwsh"] },
  interpreters: /^pwsh$/,
  glance(text) {
    const code = text.replace(/<#[\s\S]*?(#>|$)/g, "");
    // A function's own `param` is indented, or comes after the function's name.
    const parameters = code.search(/^(\[CmdletBinding.*\]\s*)?param\s*\(/im);
    const hasParameters = parameters !== -1 && !/^function\b/im.test(code.slice(0, parameters));
    return {
      acts:
        hasParameters ||
        /^(?![\s#{}]|function\b|filter\b|class\b|using\b|Export-ModuleMember|Set-StrictMode)./im.test(code),
      guard: hasParameters ? "other" : undefined,
    };
  },
};
