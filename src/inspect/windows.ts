import { splitVariables } from "./posix.ts";

/** Windows reads no shebang. */
const INTERPRETERS: [RegExp, string][] = [
  [/\.(ba)?sh$/, "bash"],
  [/\.zsh$/, "zsh"],
  [/\.py$/, "python"],
  [/\.[cm]?js$/, "node"],
  [/\.rb$|^(\.\/)?bin\/(rails|rake|rspec)$/, "ruby"],
  [/\.php$/, "php"],
  [/\.pl$/, "perl"],
];

function programOnWindows(program: string): string[] {
  const inEnvironment = program.replace(/((?:^|\/)\.?venv)\/bin\/(?=[^/]+$)/, "$1/Scripts/");
  if (inEnvironment !== program) return [inEnvironment.replace(/\/python3[\d.]*$/, "/python")];
  // There `python3` is mostly a stub that opens the Store, and a version is chosen through the launcher.
  const version = program.match(/^(?:\/usr(?:\/local)?\/bin\/)?python(3[\d.]*)$/)?.[1];
  if (version) return version === "3" ? ["python"] : ["py", `-${version}`];
  const interpreter = INTERPRETERS.find(([ending]) => ending.test(program))?.[1];
  return interpreter ? [interpreter, program] : [program];
}

/** The same command, by the names that its program has on Windows. */
export function argvOnWindows(argv: string[]): string[] {
  const { command } = splitVariables(argv);
  const [program, ...words] = command;
  if (!program) return argv;
  if (/^(uv|poetry|pdm|pipenv|hatch)$/.test(program) && words[0] === "run" && words[1] === "python3")
    words[1] = "python";
  return [...argv.slice(0, -command.length), ...programOnWindows(program), ...words];
}
