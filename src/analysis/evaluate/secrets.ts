import { isSecretName } from "../../trust/redact.ts";
import { Unknown, type Value } from "./values.ts";

/** In tables of options these words hold names, and no credentials. */
const ORDINARY = /^(\w+_)?(keys?|sig|signature|pat|auth)$|^[A-Z_]*_(FLAG|OPT|OPTION|ARG|HELP|DEST)$/;

/** What is stored under a secret's name is forgotten, so that it reaches no default and no help text. */
export function withoutSecret(name: Value, value: Value, isExempt = false): Value {
  if (isExempt || typeof name !== "string" || typeof value !== "string" || /^(--?[a-z][\w-]*)?$/.test(value))
    return value;
  return isSecretName(name) && (!ORDINARY.test(name) || /(api|secret|access|private)_key$/.test(name))
    ? new Unknown()
    : value;
}
