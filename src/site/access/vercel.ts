import { join } from "node:path";
import { statOf } from "../../util/files.ts";
import { asArray, asObject, asStrings, asText, type JsonObject } from "../../util/json.ts";
import { isOurCode } from "../hosts/stamp.ts";
import { type ConfigFile, ignoreFileRules, parseDocument, readProjectRules, readRules } from "./config-files.ts";
import { readExportedConfig } from "./exported-config.ts";
import { matchesAny, type Pattern, urlPattern, wholeRegexPattern } from "./patterns.ts";
import { type Redirect, redirectRules } from "./redirects.ts";
import { type AccessRule, type Deployment, headerRules, opaqueRule } from "./rule.ts";

const withEndings = (name: string) => ["js", "ts", "mjs", "mts"].map((ending) => `${name}.${ending}`);

/** Without a matcher it runs for every request. */
function matcherRule(file: string, matcher: unknown): AccessRule {
  const sources = asStrings([matcher].flat().map((each) => asObject(each).source ?? each));
  return opaqueRule(file, sources.length ? matchesAny(...sources.map(urlPattern)) : undefined);
}

const middlewareRules = ({ name, text }: ConfigFile) =>
  isOurCode(text) ? [] : [matcherRule(name, readExportedConfig(name, text).matcher)];

/** False for a rule that is about another of the project's domains. */
function holdsForSite({ has, missing }: JsonObject, site: URL): boolean {
  const namesSite = ({ value }: JsonObject) => typeof value !== "string" || wholeRegexPattern(value)(site.hostname);
  const hosts = (conditions: unknown) =>
    asArray(conditions)
      .map(asObject)
      .filter(({ type }) => type === "host");
  return (
    hosts(has).every(namesSite) && !hosts(missing).some((host) => typeof host.value === "string" && namesSite(host))
  );
}

function toRedirect(row: JsonObject, from: Pattern): Redirect {
  const aboutVisitor = (conditions: unknown) => asArray(conditions).filter((each) => asObject(each).type !== "host");
  const to = asText(row.destination ?? row.dest ?? asObject(row.headers).Location);
  const refuses = Number(row.status ?? row.statusCode) >= 400 || row.mitigate !== undefined;
  // Whoever lacks the cookie or the header is turned away.
  const asksForLogin = aboutVisitor(row.missing).length > 0 && to !== undefined;
  const isForSome = aboutVisitor(row.has).length > 0 || aboutVisitor(row.missing).length > 0;
  const isForOtherMethods = row.methods !== undefined && !asStrings(row.methods).includes("GET");
  const isConditional = isForSome || isForOtherMethods || row.continue === true;
  return { from, to, isClosed: !isForOtherMethods && (refuses || asksForLogin), isConditional };
}

/** `rewrites`, and the routes after a `handle`, come after the static files, and so hide none. */
function configRules(deployment: Deployment, file: ConfigFile): AccessRule[] {
  const config = parseDocument(file);
  const rows = (key: string) =>
    asArray(config[key])
      .map(asObject)
      .filter((row) => holdsForSite(row, deployment.url));
  const allRoutes = rows("routes");
  const end = allRoutes.findIndex(({ handle }) => handle);
  const routes = end === -1 ? allRoutes : allRoutes.slice(0, end);
  const routePattern = ({ src, source }: JsonObject) =>
    src === undefined ? urlPattern(String(source)) : wholeRegexPattern(String(src));

  const headers = [...rows("headers"), ...allRoutes].flatMap((row) => {
    const pairs = Array.isArray(row.headers)
      ? row.headers.map(asObject).map(({ key, value }) => [key, value])
      : Object.entries(asObject(row.headers));
    // Compiled only when needed, so that an odd pattern of a harmless header does not stop the run.
    const restrictive = pairs.filter(([key]) => /^(x-robots-tag|www-authenticate)$/i.test(String(key)));
    return restrictive.flatMap(([key, value]) =>
      headerRules(file.name, String(key), String(value), matchesAny(routePattern(row))),
    );
  });
  const redirects = [...rows("redirects"), ...routes].map((row) => toRedirect(row, routePattern(row)));
  const middleware = routes
    .filter(({ middlewarePath }) => middlewarePath)
    .map((row) => opaqueRule(`${row.middlewarePath} in ${file.name}`, matchesAny(routePattern(row))));
  const { entrypoint, matcher } = asObject(config.proxy);
  const proxy = asStrings(entrypoint).flatMap((script) =>
    matcher ? matcherRule(script, matcher) : readRules(deployment, join(file.folder, script), middlewareRules),
  );
  return [...headers, ...redirectRules(file.name, redirects), ...middleware, ...proxy];
}

export function readVercelRules(deployment: Deployment): AccessRule[] {
  // Elsewhere a proxy.js is more likely a tool for development.
  const isVercel = deployment.target === "vercel" || deployment.roots.some((root) => statOf(join(root, "vercel.json")));
  const scripts = [...withEndings("middleware"), ...(isVercel ? withEndings("proxy") : [])];
  return [
    ...readProjectRules(deployment, scripts, middlewareRules),
    ...readProjectRules(deployment, ["vercel.json", ".vercel/output/config.json"], (file) =>
      configRules(deployment, file),
    ),
    ...readProjectRules(deployment, withEndings("vercel"), ({ name }) => [opaqueRule(name)]),
    ...readProjectRules(deployment, [".vercelignore"], (file) => ignoreFileRules(deployment, file)),
  ];
}
