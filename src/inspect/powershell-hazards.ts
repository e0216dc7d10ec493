import { shorten } from "../util/text.ts";
import { splitVariables } from "./posix.ts";

/** Any other program may be a batch file on Windows, as npm, Gradle, Composer and Bundler are. */
const REAL_PROGRAM =
  /^(py|python[\d.]*|uvx?|poetry|pdm|pipenv|hatch|nox|tox|pytest|node|deno|go|cargo|ruby|perl|php|pwsh|dotnet|java|git|docker|c?make|just|task|mise|(ba|da|z)?sh)$|\.exe$/i;
/** A path with no extension, but for those that have a twin for Windows beside them. */
const BARE_SCRIPT = /^(?!.*(vendor\/bin\/|\.bin\/|\/Scripts\/|gradlew$|mvnw$)).*\/[^./]+$/;
const POSIX_SHELL = /^(ba|da|z)?sh$/;

/** Before 7.3, and for a batch file ever since, PowerShell only puts quotes around a word that holds a space. */
const isLostByOldQuoting = (word: string) => word === "" || word.includes('"') || /\s.*\\$/s.test(word);
const isReadByCmd = (word: string) => /[%&|<>^\r\n]|!.*!/.test(word) || (/[()]/.test(word) && !word.includes(" "));
/** WSL's `bash` and Git's each split and expand the Windows command line in a way of their own. */
const isReadByBash = (word: string) => /[$`"';&|<>()*?[{\r\n]|^[~@]|\\\\/.test(word);

const show = (word: string) => shorten(JSON.stringify(word), 80);

/** The words that would not arrive as they are, however they are quoted. `given` are those that the caller chose. */
export function powerShellHazards(
  argv: string[],
  given: string[],
  isWindows: boolean,
): { problems: string[]; warnings: string[] } {
  const [program = "", ...words] = splitVariables(argv).command;
  const mayBeBatch = !REAL_PROGRAM.test(program.replace(/.*\//, "")) && !/venv\/(bin|Scripts)\/[\w-]+$/.test(program);
  const isShell = POSIX_SHELL.test(program);
  const problems = words.flatMap((word) => {
    if (word === "--%") return `${show(word)} makes PowerShell stop parsing, even in quotes`;
    if (mayBeBatch && (isReadByCmd(word) || isLostByOldQuoting(word)))
      return `${show(word)} cannot be passed safely: ${program} may be a batch file, whose words cmd.exe parses again`;
    if (isWindows && isShell && given.includes(word) && isReadByBash(word))
      return `${show(word)} cannot be passed safely: on Windows, ${program} parses its words again`;
    return [];
  });
  const warnings = words
    .filter(isLostByOldQuoting)
    .map((word) => `${show(word)} needs PowerShell 7.3 or newer: an older one drops it, or splits it into other words`);
  if (isShell) warnings.push(`it needs ${program} on the PATH, which Windows does not come with`);
  if (isWindows && BARE_SCRIPT.test(program))
    warnings.push(`Windows reads no shebang: if ${program} is a script, put its interpreter before it`);
  return { problems, warnings };
}
