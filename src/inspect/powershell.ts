import { splitVariables } from "./posix.ts";

/** PowerShell takes typographic quotes for plain ones. */
const literal = (text: string) => `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`;

/** A script gets a bare `1.10`, `007` or `1kb` as a number. Only a plain integer turns back into the same text. */
const mayChangeAsNumber = (word: string) => /^[+-]?\.?\d[\w.+-]*$/.test(word) && !/^(0|-?[1-9]\d{0,8})$/.test(word);

/** A bare `-a.b` or `-a:b` is cut in two, and a script such as `npm.ps1` never sees a bare `--`. */
const isBare = (word: string) => /^[\w/.:=+-]+$/.test(word) && !/^-.*[.:]|^--$/.test(word) && !mayChangeAsNumber(word);

export const quoteForPowerShell = (word: string) => (isBare(word) ? word : literal(word));

const KEYWORD =
  /^(begin|break|catch|class|clean|configuration|continue|data|define|do|dynamicparam|else|elseif|end|enum|exit|filter|finally|for|foreach|from|function|if|in|inlinescript|parallel|param|process|return|sequence|switch|throw|trap|try|until|using|var|while|workflow)$/i;

/** Without `&`, a first word that is quoted or reads as a number would only be printed. */
function call([program = "", ...words]: string[]): string {
  const isName = isBare(program) && /^(\.*\/|\.?[A-Za-z_])/.test(program) && !KEYWORD.test(program);
  return [isName ? program : `& ${literal(program)}`, ...words.map(quoteForPowerShell)].join(" ");
}

const nameOf = (variable: string) => `$env:${variable.slice(0, variable.indexOf("="))}`;
const settingsOf = (variables: string[]) =>
  variables.map((each) => `${nameOf(each)} = ${literal(each.slice(each.indexOf("=") + 1))}; `).join("");

/** A command that further words may follow. Its variables stay set. */
export function startForPowerShell(argv: string[]): string {
  const { variables, command } = splitVariables(argv);
  return settingsOf(variables) + call(command);
}

/** A whole command, which puts its variables back as they were. */
export function lineForPowerShell(argv: string[]): string {
  const { variables, command } = splitVariables(argv);
  if (!variables.length) return call(command);
  const names = variables.map(nameOf).join(", ");
  // Putting them back would otherwise count as the line's success.
  const check = 'if (-not $?) { throw "Exit code $LASTEXITCODE" }';
  return `& { $saved = ${names}; try { ${startForPowerShell(argv)}; ${check} } finally { ${names} = $saved } }`;
}

/** Windows PowerShell has no `&&`. `cd` gives `~`, `-` and `+` a meaning however they are quoted. */
export function inFolderForPowerShell(folder: string, line: string): string {
  const path = folder.replace(/^[~+-]/, "./$&");
  const isPlain = /^[A-Za-z_./][\w./-]*$/.test(path) && !/^\.\d/.test(path);
  return `cd ${isPlain ? path : `-LiteralPath ${literal(path)}`} -ErrorAction Stop; ${line}`;
}

/** Undoes `inFolderForPowerShell`. */
export function splitPowerShellFolder(line: string): { folder: string; command: string } | undefined {
  const [, bare, quoted = "", command] = line.match(/^cd (?:(\S+)|-LiteralPath '(.+?)') -ErrorAction Stop; (.*)/) ?? [];
  return command ? { folder: bare ?? quoted.replace(/(['‘’‚‛])\1/g, "$1"), command } : undefined;
}
