import { builtInTools } from "../tools/built-in.ts";
import type { ToolTable } from "../tools/table.ts";
import { hideFallbacks } from "./fallbacks.ts";
import { hide, isPlaceholder, REDACTED } from "./placeholders.ts";
import { redactLooseWords, redactParsedWords } from "./redact-words.ts";
import { isSecretName } from "./secret-names.ts";
import { ENCODING, FILE_NAME, isHarmlessValue, isOpaque, mayBeTyped } from "./secret-shapes.ts";
import { findSecretWords } from "./secret-words.ts";

const VENDOR_TOKEN =
  /\b(?:gh[pousr]_\w{16,}|github_pat_\w{20,}|glpat-[\w-]{16,}|[srp]k[-_](?:live|test|proj|ant)[-_][\w-]{8,}|sk-[\w-]{16,}|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|(?:hf|npm)_[A-Za-z0-9]{24,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*/g;
const URL_IN_TEXT = /\b[a-z][a-z0-9+.-]{1,30}:\/\/[^\s"'<>`]+/gi;
const HARMLESS_PARAMETERS = new Set([
  ...["v", "version", "region", "format", "lang", "page", "limit", "type", "mode", "transport", "sslmode", "ref"],
  ...["branch", "readonly", "read_only", "features", "tools", "toolsets", "q"],
]);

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
    return HARMLESS_PARAMETERS.has(name.toLowerCase()) && !isOpaque(value) ? whole : `${mark}${name}=${hide(value)}`;
  });
  return `${scheme}${userInfo === undefined ? "" : `${login}@`}${host}${segments.join("/")}${query}`;
}

const VALUE = String.raw`"[^"\n]*"|'[^'\n]*'|[^\s"',;&)}\]]+\}*`;
const ASSIGNMENT = new RegExp(
  String.raw`(?<![\w.-])(-{0,2}[A-Za-z_][\w.-]{0,60})(["']?[ \t]*(?::?=|:-|:)[ \t]*)(?=(${VALUE}))`,
  "g",
);
const FLAG_AND_VALUE = new RegExp(String.raw`(?<![\w-])(--?[A-Za-z][\w-]{1,60})( {1,40})(?![- ])(?=(${VALUE}))`, "g");
export const mayHoldSecret = (text: string, tools = builtInTools()) =>
  SECRET_SIGN.test(text) || tools.mayTakeSecret(text);
const SECRET_SIGN =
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

const namesSecret = (word: string) => /^(-|[A-Z_]+$|passw|API key)/.test(word) && isSecretName(word);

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

const SENTENCE =
  /(\b(?:(?:pass(?:word|phrase|code)|api key)(?: for(?: \w{1,30}){1,4}?)? is(?::| set to)?|with (?:the )?password) ["'`]?)([^\s"'`$;]{5,99}[^\s"'`$;.,:)])/gi;
/** As in "the password is hunter2". */
const redactSentences = (text: string) =>
  text.replace(SENTENCE, (whole, lead, value) =>
    mayBeTyped(value) && !ENCODING.test(value) ? lead + hide(value) : whole,
  );

/** Removes the credentials that are written out: known token shapes, URLs' logins and keys, and values after a secret's name. */
function redactLiterals(text: string, isCommand: boolean, tools = builtInTools()): string {
  const byWords = isCommand ? redactParsedWords(text, tools) : redactLooseWords(text, tools, mayBeTyped);
  let clean = redactSentences(redactOtherSyntax(byWords))
    .replace(VENDOR_TOKEN, REDACTED)
    .replace(URL_IN_TEXT, redactUrl)
    .replace(/\b(Bearer|Basic|Authorization: *[Tt]oken) +([\w.~+/=-]{6,})/g, (whole, scheme, value) =>
      !isCommand && isProse(value, scheme) ? whole : `${scheme} ${REDACTED}`,
    );
  // As in a help line: "--password WORD  the password (default: hunter2)".
  clean = clean.replace(/^(.*)(\bdefaults?(?: is| to|:|=) *)([^\s)\]]+)/gim, (whole, before, label, value) =>
    (before.match(/API key|[\w-]+/g) ?? []).some(namesSecret) &&
    !/^(the|none|from|a|\$.*)$/i.test(value) &&
    !FILE_NAME.test(value)
      ? before + label + REDACTED
      : whole,
  );
  clean = redactNamed(clean, ASSIGNMENT, (value, name, mark) => {
    if (isHarmlessValue(value.replace(/^["']|["']$/g, ""))) return false;
    // A task's name, such as `key:generate`.
    if (mark === ":" && /^[a-z]+$/.test(name) && /^[a-z][a-z:_-]*$/.test(value)) return false;
    const isTight = !/[ \t]/.test(mark) && mark !== ":" && !/^[A-Z_]{1,8}$/.test(value);
    return isCommand || isTight || !isProse(value, name);
  });
  if (isCommand) return clean;
  // In a help page, a wide gap leads to the flag's description.
  return redactNamed(clean, FLAG_AND_VALUE, (value, name, gap) =>
    gap.length > 1 ? /\d/.test(value) && /[a-z]/i.test(value) : !isProse(value, name) && !isHarmlessValue(value),
  );
}

/** Whether a value would be a secret in place of this part of a text: the line then loses it, as it would a literal. */
export function isSecretAt(text: string, value: string, start: number, end: number): boolean {
  if (value.length < 4 || FILE_NAME.test(value)) return false;
  const before = text.slice(Math.max(start - 200, 0), start).replace(/^.*\n/s, "");
  const after = text.slice(end, end + 100).split("\n")[0];
  // An address loses its user and nearly every parameter, to be safe, so there the place tells nothing.
  if (before.endsWith("://")) return isOpaque(value);
  const parameter = before.match(/[?&]([\w-]+)=$/)?.[1];
  if (parameter) return isSecretName(parameter);
  const lineWith = (word: string) => redactLiterals(before + word + after, true).replace(/["']/g, "");
  return mayHoldSecret(before + after) && lineWith(value.replace(/\s/g, "_")) === lineWith(REDACTED);
}

function redact(text: string, isCommand: boolean, tools: ToolTable): string {
  if (!mayHoldSecret(text, tools)) return text;
  const withoutFallbacks = hideFallbacks(text, (...place) => isSecretAt(text, ...place));
  return redactLiterals(withoutFallbacks, isCommand, tools);
}

export const redactText = (text: string) => redact(text, false, builtInTools());

/** The same for shell code, where no word is prose. */
export const redactCommand = (code: string, tools = builtInTools()) => redact(code, true, tools);

const HEADER_FLAG = /^(-H|--headers?)$/;
const ENV_FLAG = /^(-e|--env)$/;

/** Removes credentials from a command's words. Header and environment values go whatever their names. */
export function redactArguments(words: string[]): string[] {
  const secrets = findSecretWords(words, builtInTools());
  return words.map((word, index) => {
    const secret = secrets.find(({ at }) => at === index);
    if (secret) return secret.prefix + REDACTED;
    const [, flag, joined] = word.match(/^(--?[\w-]+)=(.*)$/s) ?? [];
    if (flag !== undefined) return `${flag}=${redactValue(joined ?? "", flag)}`;
    const before = words[index - 1] ?? "";
    return word.startsWith("-") && !isOpaque(word) ? word : redactValue(word, /^--?[\w-]+$/.test(before) ? before : "");
  });
}

export function redactValue(value: string, flag: string): string {
  if (isPlaceholder(value)) return hideFallbacks(value, () => isSecretName(flag));
  if ((isSecretName(flag) && !isHarmlessValue(value)) || (flag === "-p" && !/^[\d:.]+$|[/@]/.test(value)))
    return REDACTED;
  const [, name, mark, rest = ""] = value.match(/^([\w-]+)(=|: *(?!\/\/))(.*)$/s) ?? [];
  if (name && (HEADER_FLAG.test(flag) || ENV_FLAG.test(flag) || isSecretName(name)))
    return `${name}${mark}${hide(rest)}`;
  if (HEADER_FLAG.test(flag)) return REDACTED;
  return redactCommand(value).replace(/(?<!sha256:|[\w+=~-])[\w+=~-]{16,}/g, (part) =>
    isOpaque(part) ? REDACTED : part,
  );
}
