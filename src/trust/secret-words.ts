import type { ToolTable } from "../tools/table.ts";
import { spellings } from "../tools/table.ts";
import { isSecretName } from "./secret-names.ts";
import { isHarmlessValue } from "./secret-shapes.ts";

/** A secret in a command: the word's place, and how much of that word stands before the secret. */
export interface SecretWord {
  at: number;
  prefix: string;
}

/** After one of these and its flags, a name and its value follow as two words. */
const SETTERS = new Set(["set", "config", "setx", "setenv"]);
const READS_SECRET = new Set(["--password-stdin", "--token-stdin", "--with-token"]);
const USER_FLAG = /^(-u|-U|--user(name)?(=.+)?)$/;
/** A setting such as `http-basic.HOST`, whose last value is a password or a token. */
const LOGIN_SETTING = /^(http-basic|bearer|[a-z]+-(oauth|token))\./;
const NAMED_VALUE = /^(?:--(?:env|build-arg|set)=)?(-{0,2}[A-Za-z_][\w.-]*)=(?=.)/;
/** A port, a pair of ports or a path: what `-p` takes in most programs. */
const NO_PASSWORD = /^[\d:.]+(\/\w+)?$|[/]|^-/;

/** Whether the word at this place is the name that a setter is given. Flags may stand between, each with a value. */
function isBeingSet(words: string[], at: number): boolean {
  for (let back = at - 1; back >= Math.max(at - 6, 0); back--) {
    if (SETTERS.has(words[back] ?? "")) return true;
    if (!words[back]?.startsWith("-") && !words[back - 1]?.startsWith("-")) break;
  }
  return false;
}

function setsLogin(words: string[]): boolean {
  const setting = words.findIndex((word) => LOGIN_SETTING.test(word));
  return setting > 0 && setting < words.length - 1 && isBeingSet(words, setting);
}

/** As `fly secrets set` and `kubectl create secret generic` do. Each value that follows is a secret, whatever its name. */
const storesSecrets = (word: string, next = "") => /^secrets?$/.test(word) && (next === "set" || next === "generic");

/** What the table says of the secrets of each tool among the words. A tool is looked for anywhere, as in `docker exec db mysql`. */
function secretsByTable(words: string[], tools: ToolTable): { secrets: SecretWord[]; harmless: Set<number> } {
  const secrets: SecretWord[] = [];
  const harmless = new Set<number>();
  for (const start of words.keys()) {
    const use = tools.hasSecrets(words[start] ?? "") ? tools.lookUp(words.slice(start)) : undefined;
    if (!use) continue;
    const {
      flags = [],
      joinedFlags = [],
      harmlessFlags = [],
      lastOperand,
    } = { ...use.tool.secrets, ...use.action.secrets };
    const end = use.action.wraps ? words.indexOf(use.operands[use.action.wraps.operands ?? 0] ?? "", start) : -1;
    for (let at = start + 1; at < (end === -1 ? words.length : end); at++) {
      const word = words[at] ?? "";
      const joined = [...joinedFlags, ...flags].find((flag) => word.startsWith(flag) && word !== flag);
      if (harmlessFlags.includes(word)) harmless.add(at + 1);
      else if (flags.includes(word)) secrets.push({ at: at + 1, prefix: "" });
      else if (joined && (joinedFlags.includes(joined) || /^-.[^a-z-]|^-.\w*\d/.test(word)))
        secrets.push({ at, prefix: word.charAt(joined.length) === "=" ? `${joined}=` : joined });
    }
    const takesOperand = lastOperand === true || (lastOperand && spellings(words).has(lastOperand.onlyWith));
    if (takesOperand && use.operands.length)
      secrets.push({ at: words.lastIndexOf(use.operands.at(-1) ?? ""), prefix: "" });
  }
  return { secrets, harmless };
}

/** The words of a command that hold a credential. `reader` is the command that gets its output. */
export function findSecretWords(words: string[], tools: ToolTable, reader: string[] = []): SecretWord[] {
  const { secrets, harmless } = secretsByTable(words, tools);
  const hasUser = words.some((word, at) => USER_FLAG.test(word) && !harmless.has(at + 1));
  const pipesSecret = /^@?(echo|printf)$/.test(words[0] ?? "") && reader.some((word) => READS_SECRET.has(word));
  const endsInSecret = words.length > 1 && (setsLogin(words) || pipesSecret);
  const storeAt = words.findIndex((word, at) => storesSecrets(word, words[at + 1]));
  const byName = words.flatMap((word, at): SecretWord | [] => {
    const before = words[at - 1] ?? "";
    if (harmless.has(at)) return [];
    const [assignment, name = ""] = word.match(NAMED_VALUE) ?? [];
    // Quotes may hold a command of their own, as for `sh -c`, which is judged word by word.
    const mayBeCommand = at > 0 && /\s/.test(word) && !/^(-e|--(env|build-arg|set))$|^export$|=/.test(before);
    if (assignment && isSecretName(name) && !mayBeCommand) return { at, prefix: assignment };
    const isStored = storeAt > 0 && at > storeAt && before !== "--from-file";
    const stored = isStored ? word.match(/^(?:--from-literal=)?\w[\w.-]*=(?=.)/)?.[0] : undefined;
    if (stored) return { at, prefix: stored };
    // Samba's tools join the user and the password with a `%`.
    const login = (
      USER_FLAG.test(before) ? word.match(/^[\w.@$-]+[:%]/) : word.match(/^(?:-u|--user=)[\w.@$-]+:/)
    )?.[0];
    if (login && !/^(\d+$|\/\/)/.test(word.slice(login.length))) return { at, prefix: login };
    const isValue =
      (/^--?[A-Za-z][\w-]+$/.test(before) && isSecretName(before) && !word.startsWith("-")) ||
      (isBeingSet(words, at - 1) &&
        !before.includes("=") &&
        !/^(--[a-z-]+|-[A-Za-z])$/.test(word) &&
        isSecretName(before.replace(/.*[/:]/, ""))) ||
      (/^-[pP]$/.test(before) && hasUser && !NO_PASSWORD.test(word)) ||
      (at === words.length - 1 && endsInSecret);
    return isValue ? { at, prefix: "" } : [];
  });
  const all = new Map([...secrets, ...byName].map((secret) => [secret.at, secret]));
  return [...all.values()].filter(({ at, prefix }) => !isHarmlessValue(words[at]?.slice(prefix.length) ?? ""));
}
