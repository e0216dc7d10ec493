/** A word of a shell command, quotes and all, with where it starts. */
interface Word {
  text: string;
  start: number;
}

/** Separators are words too. An unclosed quote, as prose has, is an ordinary character. */
const WORD = /&&|\|\||[;|\n]|(?:"(?:\\.|[^"\\\n]){0,500}"|'[^'\n]{0,500}'|[^\s;|])+/g;
const SEPARATOR = /^(&&|\|\||[;|\n])$/;
/** After one of these and its flags, a name and its value follow as two words. */
const SETTER = /^(set|config|setx|setenv)$/;
const USER_FLAG = /^(-u|-U|--user(name)?(=.+)?)$/;
/** A setting such as `http-basic.HOST`, whose last value is a password or a token. */
const LOGIN_SETTING = /^(http-basic|bearer|[a-z]+-(oauth|token))\./;
const DEEPEST_QUOTE = 3;
const QUOTED = /^(["']).*\1$/;
/** A port, a pair of ports or a path: what `-p` takes in most programs. */
const NO_PASSWORD = /^[\d:.]+(\/\w+)?$|[/]|^-/;

function commandsIn(text: string): Word[][] {
  const commands: Word[][] = [[]];
  for (const { 0: word, index } of text.matchAll(WORD))
    if (SEPARATOR.test(word)) commands.push([]);
    else commands.at(-1)?.push({ text: word, start: index });
  return commands;
}

const unquoted = (word: string) => (QUOTED.test(word) ? word.slice(1, -1) : word);

/** Whether the word at this place is the name that a setter is given. Flags may stand between, each with a value. */
function isBeingSet(words: string[], at: number): boolean {
  for (let back = at - 1; back >= Math.max(at - 6, 0); back--) {
    if (SETTER.test(words[back] ?? "")) return true;
    if (!words[back]?.startsWith("-") && !words[back - 1]?.startsWith("-")) break;
  }
  return false;
}

function setsLogin(words: string[]): boolean {
  const setting = words.findIndex((word) => LOGIN_SETTING.test(word));
  return setting > 0 && setting < words.length - 1 && isBeingSet(words, setting);
}

/** As in `echo X | docker login --password-stdin`. */
const pipesSecret = (words: string[], next: Word[] = []) =>
  words.length > 1 &&
  /^@?(echo|printf)$/.test(words[0] ?? "") &&
  next.some(({ text }) => /^--((password|token)-stdin|with-token)$/.test(text));

/** Whether the `-p` at this place is Compose's own, with only its flags between. */
const namesProject = (words: string[], at: number) =>
  /compose( -[\w-]+ \S+)*$/.test(words.slice(Math.max(at - 7, 0), at).join(" "));

type Span = [start: number, end: number];

/** The places in a command line that hold a credential, judged by the words before them. */
export function secretSpans(text: string, isSecretName: (name: string) => boolean, depth = 0): Span[] {
  return commandsIn(text).flatMap((words, place, commands) => {
    const bare = words.map((word) => unquoted(word.text));
    const hasUser = bare.some((word) => USER_FLAG.test(word));
    const isRedis = bare.some((word) => /^(redis|valkey)-cli$/.test(word));
    const endsInSecret = setsLogin(bare) || pipesSecret(bare, commands[place + 1]);
    const setsSecret = bare.some((word, at) => word === "set" && bare[at - 1] === "secret");
    return words.flatMap(({ text: word, start }, at): Span[] => {
      const [inner = "", before = ""] = [bare[at], bare[at - 1]];
      const quote = inner === word ? 0 : 1;
      // Quotes hold a command of its own, as for `sh -c`, unless they hold one variable.
      const isCommand = quote && /\s/.test(inner) && !/^(-e|--(env|build-arg|set))$/.test(before);
      const [assignment, name = ""] = inner.match(/^(?:--(?:env|build-arg|set)=)?(-{0,2}[A-Za-z_][\w.-]*)=(?=.)/) ?? [];
      if (assignment && isSecretName(name) && !isCommand)
        return [[start + quote + assignment.length, start + word.length - quote]];
      const isValue =
        (/^--?[A-Za-z][\w-]+$/.test(before) && isSecretName(before) && !inner.startsWith("-")) ||
        (isBeingSet(bare, at - 1) &&
          !before.includes("=") &&
          !/^--[a-z-]+$/.test(inner) &&
          isSecretName(before.replace(/.*[/:]/, ""))) ||
        (/^-[pP]$/.test(before) && hasUser && !NO_PASSWORD.test(word) && !namesProject(bare, at - 1)) ||
        (before === "-a" && isRedis) ||
        (/^(-b|--body)$/.test(before) && setsSecret) ||
        (at === words.length - 1 && endsInSecret);
      if (isValue) return [[start, start + word.length]];
      return isCommand && depth < DEEPEST_QUOTE
        ? secretSpans(inner, isSecretName, depth + 1).map(([from, to]) => [start + 1 + from, start + 1 + to])
        : [];
    });
  });
}
