import { isPlaceholder } from "./placeholders.ts";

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

/** In prose, the word after a secret's name is mostly no secret, unless it mixes letters and digits. */
export const mayBeTyped = (value: string) => /^[^<{[(].*\d|^\d/.test(value) && /[a-z]/i.test(value);

/** What a secret is made with or of, as in "the password is base64" or "is 12-character". */
export const ENCODING = /^(base\d\d|sha-?\d|md5|utf-?\d|aes|argon2|bcrypt|pbkdf2|uuid|\d+-[a-z]+$)/i;

/** A value that switches something, or says how to sign in, or where a secret lies. */
export function isHarmlessValue(value: string): boolean {
  const isPath = (FILE_NAME.test(value) || value.endsWith("/")) && !/[A-Z].*\d|\d.*[A-Z]/.test(value);
  return isPath || SETTINGS.has(value.toLowerCase().replace(/\W+$/, "")) || isPlaceholder(value);
}

const SETTINGS = new Set([
  ...["true", "false", "yes", "no", "on", "off", "0", "1", "none", "null", "disabled", "value", "redacted"],
  ...["basic", "bearer", "trust", "oauth", "oidc", "saml", "ldap", "anonymous"],
]);

export const FILE_NAME = /^[\w.~/-]*\.(pem|key|crt|pub|json|txt|ya?ml|env)$|^[.~]?\/[\w./-]+$/;
