/** Programs and flags that read one of their words as code, so that it is unquoted a second time. */
const RUNS_ITS_WORDS =
  /(^|[\s;&|(])(\S*\/)?(eval|ssh|su|watch|xargs|parallel|trap|alias|(ba|da|z|k)?sh(?! +[^\s-]*\.\w+)|nix-shell|flock|script|tmux|screen|envsubst|awk|sed|find|g?make|just|task|mise|let|declare|typeset|printf(?! +["']?%s)|concurrently|nodemon|npx(?= +-)|-[a-z]*[ce]|--(command|eval|exec|run))(?=\s|$)/;

/** A command whose program is a variable or a template, which may stand for any of those. */
const UNKNOWN_PROGRAM =
  /(^|[\n;&|(])[ \t]*(?:(?:\w+=\S{0,200}|sudo|env|exec|time|then|do|else)[ \t]+){0,9}"?(\{\{[^\n}]{0,200}\}\}|\$\w+|\$\{[^\n}]{0,200}\})"?(?=\s|$)/;

/** Whether the code may treat a word as code, however well that word is quoted. */
export const runsItsWords = (code: string) =>
  RUNS_ITS_WORDS.test(code) || UNKNOWN_PROGRAM.test(code) || /<<|\(\(|\[\[|`/.test(code);

/** The quote that is open at an offset of shell code. A comment, a substitution or an escape counts as `?`. */
export function quoteAt(code: string, offset: number): "" | '"' | "'" | "?" {
  let quote: "" | '"' | "'" = "";
  let depth = 0;
  for (let at = 0; at < offset; at++) {
    const letter = code[at];
    if (quote === "'") quote = letter === "'" ? "" : quote;
    else if (letter === "\\") {
      if (++at === offset) return "?";
    } else if (letter === "$" && /[({']/.test(code[at + 1] ?? "")) depth++;
    else if (depth && (letter === ")" || letter === "}")) depth--;
    else if (letter === '"' || (letter === "'" && !quote)) quote = quote ? "" : letter;
    else if (letter === "#" && !quote && /\s/.test(code[at - 1] ?? " ")) {
      at = code.indexOf("\n", at);
      if (at === -1 || at >= offset) return "?";
    }
  }
  return depth || code[offset - 1] === "$" ? "?" : quote;
}

/**
 * Whether a value reaches its program as it is, from each place that `pattern` matches. A runner's own quoting holds
 * only outside other quotes, and a variable only inside double ones.
 */
export function staysText(code: string, pattern: RegExp, needs: "" | '"'): boolean {
  const places = [...code.matchAll(pattern)];
  // A variable is inherited, so a task or a shell that is started may still paste it.
  if (!places.length) return !needs || !runsItsWords(code);
  const bare = code.replace(pattern, "x");
  const isWord = (index: number) => {
    const before =
      code
        .slice(0, index)
        .match(/[^\n;&|(]*$/)?.[0]
        .replace(/"$/, "") ?? "";
    // In a variable it goes who knows where, and as a first word it is the program. A template may open a quote.
    return (
      !before.endsWith("}}") &&
      /\S\s/.test(before) &&
      !/(^|\s)\w+=\S*$|[<>]\s*$|^\s*((\w+=\S*|sudo|env|exec|time|command|then|do|else|if|!)\s+)*$/.test(before)
    );
  };
  // Templates hold quotes of their own, which the shell never sees.
  const shell = code.replace(/\{\{.*?\}\}/g, (template) => "x".repeat(template.length));
  return (
    code.length < 20_000 &&
    !runsItsWords(bare) &&
    places.every(({ index }) => quoteAt(shell, index) === needs && isWord(index))
  );
}

const CALLS_A_TASK =
  /(^|[\s;&|(])((npm|bun|pdm|hatch) +(run|test|start)\S*|deno +task|pnpm|yarn|composer|poe|rake|tox|nox|inv(oke)?)(?=\s)/;

/** The same for a task's own parameter. Only words that a task hands on are followed into the tasks that it calls. */
export const parameterStaysText = (code: string, pattern: RegExp, needs: "" | '"') =>
  staysText(code, pattern, needs) &&
  !code.split("\n").some((line) => CALLS_A_TASK.test(line) && line.search(pattern) !== -1);

/** Whether words that a runner quotes and adds to the end of a command reach its last program as they are. */
export function takesWordsSafely(code: string): boolean {
  const last = code.match(/[^;&|\n]*$/)?.[0] ?? "";
  // `-c` and `-e` mostly name a config here, and words after a script's text are its arguments.
  return (
    quoteAt(code, code.length) === "" &&
    /\S/.test(last) &&
    !/\s-[ce]\s*$/.test(last) &&
    !runsItsWords(last.replace(/\s-[a-z]*[ce](?=\s)/g, ""))
  );
}
