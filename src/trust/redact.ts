import { wordsOfName } from "../util/text.ts";
import { hide, isPlaceholder, REDACTED } from "./placeholders.ts";
import { secretSpans } from "./secret-words.ts";

const SECRET_WORD =
  /^(pass|pw|pwd|pin|pat|key|sig|jwt|dsn|otp|auth|authorization|bearer|cookie|creds?|credentials?|signature|salt|webhook)$|(token|secret|passw(or)?d|passphrase|passcode|(store|key|require|db|root|admin|smtp)pass|(api|access|private|license|app|auth|secret)key)$/;
/** A name that ends in one of these says something about a secret, and holds none. */
const ABOUT_A_SECRET =
  /^(file|path|dir|env|var|name|type|mode|method|ttl|length|size|limit|count|format|stdin|prompt|field|column|user|server|ring|algorithm)$/;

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
    telling.some((word) => SECRET_WORD.test(word)) && !ABOUT_A_SECRET.test(words.at(-1) ?? "") && words[0] !== "no"
  );
}

/** For a name inside a program, where `key` and `sig` are mostly something else. */
export const isCredentialName = (name: string) => /passw|secret|token|api_?key/i.test(name) && isSecretName(name);

/** Whether a word looks generated rather than written: long, with letters and digits well mixed. */
export function isOpaque(word: string): boolean {
  if (word.length < 16) return false;
  if (/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(word)) return true;
  return word.split(/[-_./]/).some((part) => {
    if (part.length < 16 || !/^[A-Za-z0-9+=~]+$/.test(part)) return false;
    const digitRuns = part.match(/\d+/g)?.length ?? 0;
    const capitalRuns = part.match(/[A-Z]+/g)?.length ?? 0;
    return digitRuns >= 3 || (digitRuns > 0 && part.length >= 24) || capitalRuns > part.length / 4;
  });
}

const VENDOR_TOKEN =
  /\b(?:gh[pousr]_\w{16,}|github_pat_\w{20,}|glpat-[\w-]{16,}|[srp]k[-_](?:live|test|proj|ant)[-_][\w-]{8,}|sk-[\w-]{16,}|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|(?:hf|npm)_[A-Za-z0-9]{24,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*/g;
const URL_IN_TEXT = /\b[a-z][a-z0-9+.-]{1,30}:\/\/[^\s"'<>`]+/gi;
const HARMLESS_PARAMETER =
  /^(v|version|region|format|lang|page|limit|type|mode|transport|sslmode|ref|branch|read_?only|features|tool(set)?s|q)$/i;

function redactUrl(url: string): string {
  const [, scheme = "", userInfo, host = "", path = "", rest = ""] =
    url.match(/^([^:]+:\/\/)(?:([^/?#]*|[^/:?#]*:(?!\d+[/?#]).*)@)?([^/?#]*)([^?#]*)(.*)$/s) ?? [];
  const [user = "", ...password] = userInfo?.split(":") ?? [];
  const keepsUser = password.length ? !/^https?:/i.test(scheme) && !isOpaque(user) : /^(git\+)?ssh:/.test(scheme);
  const login = [keepsUser ? user : hide(user), ...(password.length ? [hide(password.join(":"))] : [])].join(":");
  const segments = path
    .split("/")
    .map((part, at, parts) =>
      isOpaque(part) || /^(key|token|secret|apikey)$/i.test(parts[at - 1] ?? "") ? hide(part) : part,
    );
  // Any parameter may be a key, so only those known to be harmless keep their value.
  const query = rest.replace(/([?&;#])(?:([^=&;#]*)=)?([^&;#]*)/g, (whole, mark, name, value) => {
    if (name === undefined) return isOpaque(value) ? mark + REDACTED : whole;
    return HARMLESS_PARAMETER.test(name) && !isOpaque(value) ? whole : `${mark}${name}=${hide(value)}`;
  });
  return `${scheme}${userInfo === undefined ? "" : `${login}@`}${host}${segments.join("/")}${query}`;
}

const VALUE = String.raw`"[^"\n]*"|'[^'\n]*'|[^\s"',;&)}\]]+\}*`;
const ASSIGNMENT = new RegExp(
  String.raw`(?<![\w.-])(-{0,2}[A-Za-z_][\w.-]{0,60})(["']?[ \t]*(?::?=|:-|:)[ \t]*)(?=(${VALUE}))`,
  "g",
);
const FLAG_AND_VALUE = new RegExp(String.raw`(?<![\w-])(--?[A-Za-z][\w-]{1,60})( {1,40})(?![- ])(?=(${VALUE}))`, "g");
const MAY_HOLD_SECRET =
  /:\/\/|pass|pw|pin|pat\b|key|sig|jwt|dsn|otp|auth|bearer|basic|cookie|cred|salt|webhook|token|secret|[\w-]{16}| -[aup]|--user|identified|@(tcp|unix)\(/i;

/** Replaces the values that follow a secret's name. A value may itself hold the next name, so matches do not consume it. */
function redactNamed(
  text: string,
  pattern: RegExp,
  isValue: (value: string, name: string, mark: string) => boolean,
): string {
  let result = "";
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    const [whole, name = "", mark = "", value = ""] = match;
    const start = match.index + whole.length;
    if (start < done || !isSecretName(name) || isPlaceholder(value.replace(/^["']|["']$/g, ""))) continue;
    if (!isValue(value, name, mark)) continue;
    result += text.slice(done, start) + REDACTED;
    done = start + value.length;
  }
  return result + text.slice(done);
}

const namesSecret = (word: string) => /^(-|[A-Z_]+$|passw)/.test(word) && isSecretName(word);

/** In prose, "token: the one to use" and "--token TOKEN" name no secret. */
const isProse = (value: string, name: string) =>
  /^[A-Za-z]?[a-z]*[.:]?$/.test(value) ||
  (/^[A-Z_]+$/.test(value) && (value.length < 9 || isSecretName(value) || name.toUpperCase().includes(value)));

/** Secrets that a language other than the shell's marks. The first group of each is what stands before the value. */
const IN_OTHER_SYNTAX = [
  /(\b(?:PASSWORD|IDENTIFIED(?: WITH \w+)? BY) +\\?['"])([^'"\\\n]+)/g,
  /(\b(?:(?:with|encrypted|login|(?:user|role) \S{1,64}) password|identified(?: with \w+)? by|set password(?: for \S{1,99})? ?=) +\\?['"])([^'"\\\n]+)/gi,
  /(\bIDENTIFIED BY +)(?!PASSWORD\b|RANDOM\b)(\w+)/g,
  /((?<![\w.-])[\w.-]{1,64}:)([^\s@"']{1,200})(?=@(?:tcp|unix)\()/g,
];
/** A name and its value: in JSON inside a string, and as the fallback of a template's or the environment's variable. */
const NAMED_IN_OTHER_SYNTAX = [
  /(?<=\\"(?<name>[\w-]{1,60})\\" {0,9}: {0,9}\\")[^"\\\n]+/g,
  /(?<=(?:\.|env ")(?<name>\w{1,60})"? {0,9}\| {0,9}default[ (]{1,9}(?:value=)?["'`])[^"'`\n]+/g,
  /(?<=\benv(?:\[["']|\.|:)(?<name>\w{1,60})(?:["']\])? {0,9}(?:\|\||\?\?) {0,9}["'])[^"'\n]+/gi,
  /(?<=\$\(or \$[({](?<name>\w{1,60})[)}], {0,9})[^\s$(),]+/g,
  /(?<=\$\{(?<name>\w{1,60})-)[^{}\n]+/g,
  /(?<=\bdefault {1,9}["'`])[^"'`\n]{1,200}(?=["'`] {1,9}\.(?<name>\w{1,60}))/g,
  /(?<=(?:env\w{0,20}|get|fetch)\(["'](?<name>\w{1,60})["'], {0,9}["'])[^"'\n]+/gi,
  /(?<=\{env:(?<name>\w{1,60}):)[^{}\n]+/g,
];

function redactOtherSyntax(text: string): string {
  const plain = IN_OTHER_SYNTAX.reduce(
    (all, pattern) => all.replace(pattern, (_, lead, value) => lead + hide(value)),
    text,
  );
  return NAMED_IN_OTHER_SYNTAX.reduce(
    (all, pattern) => all.replace(pattern, (value, name) => (isSecretName(name) ? hide(value) : value)),
    plain,
  );
}

/** In prose, the word after a secret's name is mostly no secret, unless it mixes letters and digits. */
const mayBeTyped = (value: string) => /^[^<{[(].*\d|^\d/.test(value) && /[a-z]/i.test(value);

function redactWords(command: string, isCommand: boolean): string {
  return secretSpans(command, isSecretName).reduceRight((all, [start, end]) => {
    const value = all.slice(start, end).replace(/^["']|["')]+$/g, "");
    const isHarmless =
      (!isCommand && !mayBeTyped(value)) ||
      isPlaceholder(value) ||
      isPlaceholder(`${value})`) ||
      /^((REDACTED|value)\W*|true|false|none|null)$/i.test(value);
    return isHarmless ? all : all.slice(0, start) + REDACTED + all.slice(end);
  }, command);
}

/**
 * Removes credentials from free text: known token shapes, URLs' logins and keys, and values that
 * follow a secret's name. `isCommand` says that the text is a command line, where no word is prose.
 */
export function redactText(text: string, { isCommand = false } = {}): string {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  let clean = redactOtherSyntax(redactWords(text, isCommand))
    .replace(VENDOR_TOKEN, REDACTED)
    .replace(URL_IN_TEXT, redactUrl)
    .replace(/\b(Bearer|Basic|Authorization: *[Tt]oken) +([\w.~+/=-]{6,})/g, (whole, scheme, value) =>
      !isCommand && isProse(value, scheme) ? whole : `${scheme} ${REDACTED}`,
    )
    .replace(/((?: -u|--user)[ =]?["']?[\w.@$-]+:)(?!\/\/)([^\s"']+)/g, (_, login, password) => login + hide(password))
    .replace(
      /(\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p|\bsshpass -p ?|\b(?:docker|podman) login\b[^\n|;&]{0,200}? -p )("[^"]*"|'[^']*'|\S+)/g,
      (_, flag, password) => flag + hide(password.replace(/^["']|["']$/g, "")),
    );
  // As in a help line: "--password WORD  the password (default: hunter2)".
  clean = clean.replace(/^(.*)(\bdefaults?(?: is| to|:|=) *)([^\s)\]]+)/gim, (whole, before, label, value) =>
    (before.match(/[\w-]+/g) ?? []).some(namesSecret) && !/^(the|none|from|a|\$.*)$/i.test(value)
      ? before + label + REDACTED
      : whole,
  );
  clean = redactNamed(clean, ASSIGNMENT, (value, name, mark) => {
    if (/^(Bearer|Basic|true|false|none|null|value\W*)$/i.test(value)) return false;
    const isTight = !/[ \t]/.test(mark) && mark !== ":" && !/^[A-Z_]{1,8}$/.test(value);
    return isCommand || isTight || !isProse(value, name);
  });
  return redactNamed(
    clean,
    FLAG_AND_VALUE,
    (value, name, gap) =>
      // In a help page, a wide gap leads to the flag's description.
      isCommand || (gap.length > 1 ? /\d/.test(value) && /[a-z]/i.test(value) : !isProse(value, name)),
  );
}

/** A list of words as one line. A secret with a space in it has to go while it is still one word. */
export const joinRedacted = (words: string[]) =>
  words
    .map((word, at) => {
      const before = words[at - 1] ?? "";
      return /\s/.test(word) && /^--?[\w-]+$/.test(before) && isSecretName(before) ? hide(word) : word;
    })
    .join(" ");

const HEADER_FLAG = /^(-H|--headers?)$/;
const ENV_FLAG = /^(-e|--env)$/;

/** Removes credentials from a command's words. Header and environment values go whatever their names. */
export function redactArguments(words: string[]): string[] {
  return words.map((word, index) => {
    const [, flag, joined] = word.match(/^(--?[\w-]+)=(.*)$/s) ?? [];
    if (flag !== undefined) return `${flag}=${redactValue(joined ?? "", flag)}`;
    const before = words[index - 1] ?? "";
    return word.startsWith("-") && !isOpaque(word) ? word : redactValue(word, /^--?[\w-]+$/.test(before) ? before : "");
  });
}

function redactValue(value: string, flag: string): string {
  if (isPlaceholder(value)) return value;
  if (isSecretName(flag) || (flag === "-p" && !/^[\d:.]+$|[/@]/.test(value))) return REDACTED;
  const [, name, mark, rest = ""] = value.match(/^([\w-]+)(=|: *(?!\/\/))(.*)$/s) ?? [];
  if (name && (HEADER_FLAG.test(flag) || ENV_FLAG.test(flag) || isSecretName(name)))
    return `${name}${mark}${hide(rest)}`;
  if (HEADER_FLAG.test(flag)) return REDACTED;
  return redactText(value, { isCommand: true }).replace(/(?<!sha256:|[\w+=~-])[\w+=~-]{16,}/g, (part) =>
    isOpaque(part) ? REDACTED : part,
  );
}

/** A default that may be shown: none of a secret's, and none that holds one. */
export function isSafeDefault(name: string, value: unknown): boolean {
  if (typeof value === "boolean" || value === "") return true;
  if (Array.isArray(value)) return value.every((item) => isSafeDefault(name, item));
  if (isSecretName(name)) return false;
  return typeof value !== "string" || redactValue(value, "") === value;
}
