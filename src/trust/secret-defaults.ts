import { EXPRESSION } from "./fallbacks.ts";
import { isSecretAt, mayHoldSecret, redactValue } from "./redact.ts";
import { isAboutSecret, isSecretName } from "./secret-names.ts";
import { ENCODING, mayBeTyped } from "./secret-shapes.ts";

/** A default that may be shown: none of a secret's, and none that holds one. */
export function isSafeDefault(name: string, value: unknown): boolean {
  if (typeof value === "boolean" || value === "") return true;
  if (Array.isArray(value)) return value.every((item) => isSafeDefault(name, item));
  if (isSecretName(name)) return false;
  return typeof value !== "string" || redactValue(value, "") === value;
}

/** A credential ends the first few words: "The database password", "API key for the shop", but not "Password length". */
const CREDENTIAL_AS_SUBJECT =
  /^([\w'-]+ ){0,3}(pass(word|phrase)|token|secret|(api|access|secret) key)($|[.,:;]| [([]| (for|of|to|used)\b(?! this))/i;

/** Whether only an argument's help says that its default is a credential. As in any prose, the value must look like one. */
export const isSecretByHelp = (name: string, help: string, value: unknown) =>
  typeof value === "string" &&
  /^[^\s/\\]{6,}$/.test(value) &&
  mayBeTyped(value) &&
  !ENCODING.test(value) &&
  !isAboutSecret(name) &&
  CREDENTIAL_AS_SUBJECT.test(help);

/** The variables whose default these commands use as a secret, as `--password $(WORD)` does. */
export function usedAsSecrets(commands: string, defaultOf: (name: string) => unknown): Set<string> {
  const names = new Set<string>();
  if (!mayHoldSecret(commands)) return names;
  for (const { 0: expression, index } of commands.matchAll(EXPRESSION))
    for (const name of expression.match(/\w+/g) ?? []) {
      const value = names.has(name) || isAboutSecret(name) ? "" : defaultOf(name);
      if (value && typeof value === "string" && isSecretAt(commands, value, index, index + expression.length))
        names.add(name);
    }
  return names;
}
