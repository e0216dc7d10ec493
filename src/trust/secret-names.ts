import { wordsOfName } from "../util/text.ts";

const SECRET_WORD =
  /^(pass|pw|pwd|pin|pat|key|sig|jwt|dsn|otp|auth|authorization|bearer|cookie|creds?|credentials?|signature|salt|webhook)$|(token|secret|passw(or)?d|passphrase|passcode|(store|key|require|db|root|admin|smtp|ssh)pass|(api|access|private|license|app|auth|secret)key)$/;
/** A name that ends in one of these says something about a secret, and holds none. */
const ABOUT_A_SECRET =
  /^(file|path|dir|env|var|name|type|mode|method|ttl|length|size|limit|count|format|stdin|prompt|field|column|user|server|ring|algorithm)$/;

/** A name that starts with one of these is a switch, as `--skip-auth` is. */
const SWITCH_VERBS = new Set([
  "no",
  "skip",
  "use",
  "enable",
  "disable",
  "without",
  "ignore",
  "ask",
  "show",
  "generate",
]);
/** A key of one of these looks something up, and opens nothing. */
const LOOKUP_KEY = /(^| )(sort|primary|foreign|partition|cache|column|field|label|image|video|state|text) key$/;

const SECRET_HINT =
  /pass(?!e[ds]|ing)|pwd?\b|\bpin\b|key|jwt|dsn|\botp|auth(?!or\b|ors)|bearer|basic |cookie|cred|salt|webhook|token|secret|mysql|redis|valkey|identified|login| -u |--user|[-_]\w{16}(?<=[a-z]{2}.{17})|AKIA|AIza/i;

/** A quick look for text that is near a credential, or about one. */
export const mentionsSecret = (text: string) => SECRET_HINT.test(text);

/** Whether a flag, variable or field of this name holds a credential. */
export function isSecretName(name: string): boolean {
  if (!/pass|pw|pin|pat|key|sig|jwt|dsn|otp|auth|bearer|cookie|cred|salt|webhook|token|secret/i.test(name))
    return false;
  const words = wordsOfName(name);
  const telling = LOOKUP_KEY.test(words.slice(-2).join(" ")) ? words.slice(0, -1) : words;
  return (
    telling.some((word) => SECRET_WORD.test(word)) &&
    !ABOUT_A_SECRET.test(words.at(-1) ?? "") &&
    !SWITCH_VERBS.has(words[0] ?? "")
  );
}

/** Such as `--password-file` and `TOKEN_NAME`. */
export const isAboutSecret = (name: string) => ABOUT_A_SECRET.test(wordsOfName(name).at(-1) ?? "");

/** For a name inside a program, where `key` and `sig` are mostly something else. */
export const isCredentialName = (name: string) => /passw|secret|token|api_?key/i.test(name) && isSecretName(name);

/** For the word that stands for a value in a usage line, where `TOKEN` and `SECRET` are often something else. */
export const isPasswordName = (name: string) => /^(\w+_)?(pass(word|wd|phrase)?|api_?key)$/i.test(name);
