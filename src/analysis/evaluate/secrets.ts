import { isSecretName } from "../../trust/redact.ts";
import { Unknown, type Value } from "./values.ts";

/** In tables of options these words hold names, and no credentials. */
const ORDINARY =
  /^(\w+_)?(keys?|sig|signature|pat|auth)$|^[A-Z_]*_(FLAG|OPT|OPTION|ARG|HELP|DEST)$|^(FLAG|OPT|OPTION|ARG|ARGUMENT)_/;

/** Go names the flag `--token` with a constant such as `flagToken = "token"`, and Python with `TOKEN = "--token"`. */
export function holdsSecret(name: string, value: string): boolean {
  if (/^(--?[a-z][\w-]*)?$/.test(value) || !isSecretName(name)) return false;
  if (/flag|opt|help|usage/i.test(name) && /^[a-z]/.test(name) && /^[a-z-]+$| /.test(value)) return false;
  return !ORDINARY.test(name) || /(api|secret|access|private)_key$/.test(name);
}

/** What is stored under a secret's name is forgotten, so that it reaches no default and no help text. */
export const withoutSecret = (name: Value, value: Value, isExempt = false): Value =>
  !isExempt && typeof name === "string" && typeof value === "string" && holdsSecret(name, value)
    ? new Unknown()
    : value;
