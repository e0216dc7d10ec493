/** A word of a shell command, quotes and all, with where it starts. */
interface Word {
  text: string;
  start: number;
}

/** Separators are words too. An unclosed quote, as prose has, is an ordinary character. */
const WORD = /&&|\|\||[;|\n]|(?:"(?:\\.|[^"\\\n]){0,500}"|'[^'\n]{0,500}'|[^\s;|])+/g;
const SEPARATOR = /^(&&|\|\||[;|\n])$/;
/** After one of these, a name and its value follow as two words. */
const SETTER = /^(set|config|setx|setenv)$/;
const USER_FLAG = /^(-u|-U|--user(name)?)$/;
/** A port, a pair of ports or a path: what `-p` takes in most programs. */
const NO_PASSWORD = /^[\d:.]+(\/\w+)?$|[/]|^-/;

function commandsIn(text: string): Word[][] {
  const commands: Word[][] = [[]];
  for (const { 0: word, index } of text.matchAll(WORD))
    if (SEPARATOR.test(word)) commands.push([]);
    else commands.at(-1)?.push({ text: word, start: index });
  return commands;
}

/** The places in a command line that hold a credential, judged by the words before them. */
export function secretSpans(text: string, isSecretName: (name: string) => boolean): [start: number, end: number][] {
  return commandsIn(text).flatMap((words) => {
    const hasUser = words.some((word) => USER_FLAG.test(word.text));
    return words.flatMap(({ text: word, start }, at): [number, number][] => {
      const [before = "", earlier = ""] = [words[at - 1]?.text, words[at - 2]?.text];
      const [assignment, name = ""] = word.match(/^(-{0,2}[A-Za-z_][\w.-]*)=(?=.)/) ?? [];
      if (assignment && isSecretName(name)) return [[start + assignment.length, start + word.length]];
      const isValue =
        (/^--?[A-Za-z][\w-]+$/.test(before) && isSecretName(before) && !word.startsWith("-")) ||
        (SETTER.test(earlier) && !before.includes("=") && isSecretName(before.replace(/.*[/:]/, ""))) ||
        (before === "-p" && hasUser && !NO_PASSWORD.test(word));
      return isValue ? [[start, start + word.length]] : [];
    });
  });
}
