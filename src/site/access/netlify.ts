import fs from "node:fs";
import { join, resolve } from "node:path";
import { statOf } from "../../util/files.ts";
import { asArray, asObject, asStrings, asText, type JsonObject } from "../../util/json.ts";
import { isOurCode } from "../hosts/stamp.ts";
import { type ConfigFile, parseDocument, readProjectRules, readRules } from "./config-files.ts";
import { readExportedConfig } from "./exported-config.ts";
import { matchesAny, urlPattern, wholeRegexPattern } from "./patterns.ts";
import { redirectRules } from "./redirects.ts";
import { type AccessRule, type Deployment, headerRules, opaqueRule } from "./rule.ts";
import { addressPattern, toRedirect } from "./underscore-files.ts";

const SCRIPT_ENDING = /\.[cm]?[jt]sx?$/;

/** https://docs.netlify.com/build/edge-functions/declarations/ */
function declarationRules(file: string, declaration: JsonObject): AccessRule[] {
  const matcher = (paths: unknown, expressions: unknown) =>
    matchesAny(...asStrings(paths).map(urlPattern), ...asStrings(expressions).map(wholeRegexPattern));
  const isIncluded = matcher(declaration.path, declaration.pattern);
  const isExcluded = matcher(declaration.excludedPath, declaration.excludedPattern);
  return declaration.preferStatic ? [] : [opaqueRule(file, (path) => isIncluded(path) && !isExcluded(path))];
}

/** A function is a file, or a folder with an index or a file of its own name. */
function listFunctions(folder: string): string[] {
  if (!statOf(folder)?.isDirectory()) return [];
  return fs.readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if (!statOf(path)?.isDirectory()) return SCRIPT_ENDING.test(name) ? [path] : [];
    const entries = fs.readdirSync(path).filter((inner) => SCRIPT_ENDING.test(inner));
    return entries
      .filter((inner) => ["index", name].includes(inner.replace(SCRIPT_ENDING, "")))
      .map((inner) => join(path, inner));
  });
}

/** Both kinds of function answer before the static files, at the paths that they declare. */
function functionRules(deployment: Deployment, folder: string): AccessRule[] {
  return listFunctions(folder).flatMap((path) =>
    readRules(deployment, path, ({ name, text }) =>
      isOurCode(text) ? [] : declarationRules(name, readExportedConfig(name, text)),
    ),
  );
}

function configRules(deployment: Deployment, file: ConfigFile): AccessRule[] {
  const config = parseDocument(file);
  const rows = (key: string) => asArray(config[key]).map(asObject);
  const headers = rows("headers").flatMap((row) => {
    const covers = matchesAny(addressPattern(String(row.for), deployment.url));
    return Object.entries(asObject(row.values)).flatMap(([name, value]) =>
      headerRules(file.name, name, String(value), covers),
    );
  });
  const redirects = rows("redirects").map(({ from, to, status = 301, force, conditions, query }) => {
    const written = {
      from: String(from),
      to: asText(to) ?? String(from).replace("*", ":splat"),
      status: Number(status),
      isForced: force === true,
      conditions: Object.keys({ ...asObject(conditions), ...asObject(query) }),
    };
    return toRedirect(written, { ...deployment, target: "netlify" });
  });
  const build = asObject(config.build);
  const base = resolve(file.folder, asText(build.base) ?? ".");
  const folders = asStrings([build.edge_functions, build.functions, asObject(config.functions).directory]);
  return [
    ...headers,
    ...redirectRules(file.name, redirects),
    ...rows("edge_functions").flatMap((row) => declarationRules(`${row.function} in ${file.name}`, row)),
    ...folders.flatMap((folder) => functionRules(deployment, join(base, folder))),
  ];
}

/** What the owner writes, and what a framework's adapter does. */
const CONFIGS = ["netlify.toml", ".netlify/v1/config.json"];
const FUNCTION_FOLDERS = ["netlify/edge-functions", "netlify/functions", ".netlify/v1/edge-functions"];

export function readNetlifyRules(deployment: Deployment): AccessRule[] {
  const folders = deployment.roots.flatMap((root) => FUNCTION_FOLDERS.map((folder) => join(root, folder)));
  return [
    ...readProjectRules(deployment, CONFIGS, (file) => configRules(deployment, file)),
    ...folders.flatMap((folder) => functionRules(deployment, folder)),
  ];
}
