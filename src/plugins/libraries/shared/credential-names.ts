import type { Args } from "../../../analysis/evaluate/values.ts";
import { isCredentialName, isPasswordName } from "../../../trust/secret-names.ts";
import { asStrings } from "../../../util/json.ts";

/** The names beside its flags that a Python option gives to its value, where they say that it is a credential. */
export const credentialNamesIn = (settings: Args) => [
  ...asStrings([settings.get("dest")]).filter(isCredentialName),
  ...asStrings([settings.get("metavar")].flat()).filter(isPasswordName),
];
