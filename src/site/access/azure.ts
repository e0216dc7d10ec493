import { asArray, asObject, asStrings, asText } from "../../util/json.ts";
import { parseDocument, readProjectRules } from "./config-files.ts";
import { matchesAny, type Pattern, splatPattern } from "./patterns.ts";
import { redirectRules } from "./redirects.ts";
import { type AccessRule, type Deployment, headerRules } from "./rule.ts";

/** A route may end in a choice of endings, as in `/*.{html,md}`. */
function toPattern(route: unknown): Pattern {
  const [, start = String(route), endings = ""] = String(route).match(/^(.*)\{(.*)\}$/) ?? [];
  const patterns = endings.split(",").map((ending) => splatPattern(start + ending));
  return (path) => patterns.map((pattern) => pattern(path)).find(Boolean);
}

/** Azure Static Web Apps. */
export function readAzureRules(deployment: Deployment): AccessRule[] {
  return readProjectRules(deployment, ["staticwebapp.config.json"], (file) => {
    const routes = asArray(parseDocument(file).routes).map(asObject);
    const redirects = routes.map(({ route, allowedRoles, statusCode, redirect, rewrite, methods }) => ({
      from: toPattern(route),
      to: asText(redirect ?? rewrite),
      isClosed: Number(statusCode) >= 400 || !asStrings(allowedRoles ?? "anonymous").includes("anonymous"),
      isConditional: methods !== undefined,
    }));
    const headers = routes.flatMap(({ route, headers }) =>
      Object.entries(asObject(headers)).flatMap(([name, value]) =>
        headerRules(file.name, name, String(value), matchesAny(toPattern(route))),
      ),
    );
    return [...redirectRules(file.name, redirects), ...headers];
  });
}
