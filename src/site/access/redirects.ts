// A host's list of redirects and rewrites, as far as it keeps visitors from files that exist.
import { parseUrl } from "../../util/url.ts";
import { decodePath, type Pattern } from "./patterns.ts";
import { type AccessRule, protectedBy } from "./rule.ts";

export interface Redirect {
  from: Pattern;
  /** Where the visitor is sent instead. Without it the file is served, unless the rule `isClosed`. */
  to?: string;
  /** It refuses the request, or asks who the visitor is. */
  isClosed?: boolean;
  /** It holds for some visitors only, so the rules below it still count. */
  isConditional?: boolean;
}

/** The same for each address of one page. */
const pageKey = (path: string) =>
  path
    .toLowerCase()
    .replace(/\.html?$|\/+$/, "")
    .replace(/\/index$/, "");

/** A redirect that only tidies an address, or changes the domain, still leads to the page. */
function leadsElsewhere({ from, to }: Redirect, path: string): boolean {
  if (to === undefined) return false;
  const values = from(path) ?? {};
  const filled = to.replace(
    /:([A-Za-z]\w*)[*+]?|\$(\w+)/g,
    (_, name?: string, number?: string) => values[name ?? number ?? ""] ?? values.splat ?? "",
  );
  const destination = parseUrl(filled.replace(/^\/+/, "/"), "https://site.invalid/");
  return !destination || pageKey(decodePath(destination.pathname)) !== pageKey(path);
}

/** The first rule that matches decides, as on every host. */
export function redirectRules(file: string, redirects: Redirect[]): AccessRule[] {
  return redirects.flatMap((redirect, at): AccessRule[] => {
    const isReached = (path: string) =>
      redirect.from(path) !== undefined &&
      !redirects.slice(0, at).some(({ from, isConditional }) => !isConditional && from(path));
    if (redirect.isClosed) return [protectedBy(file, isReached)];
    if (redirect.isConditional) return [];
    return [{ reason: `redirected in ${file}`, covers: (path) => isReached(path) && leadsElsewhere(redirect, path) }];
  });
}
