import { wordsOfName } from "../util/text.ts";

const SECRET_WORDS = new Set([
  ...["pass", "pw", "pwd", "pin", "pat", "key", "sig", "jwt", "dsn", "otp", "auth", "authorization", "bearer"],
  ...["cookie", "cred", "creds", "credential", "credentials", "signature", "salt", "webhook"],
]);
/** These count at the end of a longer word too, as in `PGPASSWORD`. */
const SECRET_ENDINGS = [
  ...["token", "secret", "passwd", "password", "passphrase", "passcode"],
  ...["store", "key", "require", "db", "root", "admin", "smtp", "ssh"].map((start) => `${start}pass`),
  ...["api", "access", "private", "license", "app", "auth", "secret"].map((start) => `${start}key`),
];
const isSecretWord = (word: string) => SECRET_WORDS.has(word) || SECRET_ENDINGS.some((ending) => word.endsWith(ending));

/** A name that ends in one of these says something about a secret, and holds none. */
const ABOUT_A_SECRET = new Set([
  ...["file", "path", "dir", "env", "var", "name", "type", "mode", "method", "ttl", "length", "size", "limit"],
  ...["count", "format", "stdin", "prompt", "field", "column", "user", "server", "ring", "algorithm"],
]);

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
const LOOKUP_KEYS = new Set([
  ...["sort", "primary", "foreign", "partition", "cache", "column", "field", "label", "image", "video", "state"],
  ...["text", "recv", "idempotency"],
]);

const SECRET_HINT =
  /pass(?!e[ds]|ing)|pwd?\b|\bpin\b|key|jwt|dsn|\botp|auth(?!or\b|ors)|bearer|basic |cookie|cred|salt|webhook|token|secret|mysql|redis|valkey|identified|login| -u |--user|[-_]\w{16}(?<=[a-z]{2}.{17})|AKIA|AIza/i;

/** A quick look for text that is near a credential, or about one. */
export const mentionsSecret = (text: string) => SECRET_HINT.test(text);

/** Whether a flag, variable or field of this name holds a credential. */
export function isSecretName(name: string): boolean {
  if (!/pass|pw|pin|pat|key|sig|jwt|dsn|otp|auth|bearer|cookie|cred|salt|webhook|token|secret/i.test(name))
    return false;
  const words = wordsOfName(name);
  const isLookupKey =
    words.at(-1) === "key" && (LOOKUP_KEYS.has(words.at(-2) ?? "") || name.endsWith("sonar.projectKey"));
  const telling = isLookupKey ? words.slice(0, -1) : words;
  return telling.some(isSecretWord) && !ABOUT_A_SECRET.has(words.at(-1) ?? "") && !SWITCH_VERBS.has(words[0] ?? "");
}

/** Such as `--password-file` and `TOKEN_NAME`. */
export const isAboutSecret = (name: string) => ABOUT_A_SECRET.has(wordsOfName(name).at(-1) ?? "");

/** For a name inside a program, where `key` and `sig` are mostly something else. */
export const isCredentialName = (name: string) => /passw|secret|token|api_?key/i.test(name) && isSecretName(name);

/** For the word that stands for a value in a usage line, where `TOKEN` and `SECRET` are often something else. */
export const isPasswordName = (name: string) => /^(\w+_)?(pass(word|wd|phrase)?|api_?key)$/i.test(name);
