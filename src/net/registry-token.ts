import { parseUrl } from "../util/url.ts";

/** The token goes to no other registry than the one that `ARD_REGISTRY_URL` names, if that is set. */
export function tokenFor(base: URL): string | undefined {
  const { ARD_REGISTRY_URL, ARD_REGISTRY_TOKEN } = process.env;
  const isOther = ARD_REGISTRY_URL && parseUrl(ARD_REGISTRY_URL)?.origin !== base.origin;
  return isOther ? undefined : ARD_REGISTRY_TOKEN?.trim() || undefined;
}
