import { isSecretName } from "../../trust/secret-names.ts";
import { Dict, Unknown, type Value } from "./values.ts";

/** In tables of options these words hold names, and no credentials. */
const ORDINARY =
  /^(\w+_)?(keys?|sig|signature|pat|auth)$|^[A-Z_]*_(FLAG|OPT|OPTION|ARG|HELP|DEST)$|^(FLAG|OPT|OPTION|ARG|ARGUMENT)_/;

/** Go names the flag `--token` with a constant such as `flagToken = "token"`, and Python with `TOKEN = "--token"`. */
export function holdsSecret(name: string, value: string): boolean {
  if (/^(--?[a-z][\w-]*)?$/.test(value) || !isSecretName(name)) return false;
  if (/flag|opt|help|usage/i.test(name) && /^[a-z]/.test(name) && /^[a-z-]+$| /.test(value)) return false;
  return !ORDINARY.test(name) || /(api|secret|access|private)_key$/.test(name);
}

/** A table's `KEYS` are none of these. Nor are a lexer's `TOKENS`, which do not all mix letters with digits. */
const MANY_SECRETS = /(passwords|secrets|credentials|(api|access|auth)_?(keys|tokens))$|^(\w+_)?auth$/i;

function isSecret(name: string, value: Value): boolean {
  if (typeof value === "string") return holdsSecret(name, value);
  if (!(Array.isArray(value) || value instanceof Dict)) return false;
  const shape = MANY_SECRETS.test(name) ? /^(?!-)/ : /^tokens$/i.test(name) && /^$|^(?=\w.{5})(?=.*\d).*[a-z]/i;
  if (!shape) return false;
  const items = Array.isArray(value) ? value : [...value.entries.values()];
  return items.length > 0 && items.every((item) => typeof item === "string" && shape.test(item));
}

/** What is stored under a secret's name is forgotten, so that it reaches no default and no help text. */
export const withoutSecret = (name: Value, value: Value, isExempt = false): Value =>
  !isExempt && typeof name === "string" && isSecret(name, value) ? new Unknown() : value;
