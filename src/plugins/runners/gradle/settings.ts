import { parseConfig } from "../../../util/config-formats.ts";
import { asObject, asText } from "../../../util/json.ts";
import { strings, tokenize } from "../shared/tokens.ts";
import { literal, statements } from "./statements.ts";

export interface Settings {
  kind: "settings";
  /** Each project's path, such as `:libs:core`, with its folder. */
  projects: [path: string, folder: string][];
  /** The paths of those that it includes under a condition. */
  optional: string[];
  /** It includes projects, or moves or renames them, by code that cannot be read. */
  isComputed: boolean;
  /** The included builds that hold its plugins. Any other included build is a build like this one. */
  pluginBuilds: string[];
}

/** A version catalog. */
export interface Catalog {
  kind: "catalog";
  /** By alias. */
  plugins: [alias: string, plugin: string][];
}

const absolute = (path: string) => (path.startsWith(":") ? path : `:${path}`);
export const withoutRootVariable = (path: string) =>
  path.replace(/^\$\{?(rootDir|settingsDir|rootProject\.\w+|project\.rootDir)\}?\//, "");

export function readSettings(text: string): Settings {
  const all = statements(tokenize(text, "slashes"));
  const folders = new Map<string, string>();
  const optional: string[] = [];
  let isComputed = false;
  let isRenamed = false;
  for (const { name, args, after, scopes } of all) {
    if (name === "include") {
      const paths = args.flatMap((token) => literal(token) ?? []).map(absolute);
      for (const path of paths) folders.set(path, path.slice(1).replaceAll(":", "/"));
      if (scopes.includes("if") || scopes.includes("else")) optional.push(...paths);
      isComputed ||= args.some((token) => token.kind !== "mark" && !literal(token));
    } else if (name === "project" && after[2]?.text === "projectDir") {
      const path = literal(args[0]);
      const folder = withoutRootVariable(strings(after.slice(3)).at(-1) ?? "$");
      if (path && !folder.includes("$")) folders.set(absolute(path), folder);
      else isComputed = true;
    } else if (name === "project") isRenamed ||= after[2]?.text === "name";
    else isComputed ||= /^(apply|includeFlat|rootProject\.children.*)$/.test(name);
  }
  const pluginBuilds = all.filter(({ name, scopes }) => name === "includeBuild" && scopes.includes("pluginManagement"));
  return {
    kind: "settings",
    projects: isRenamed ? [] : [...folders],
    optional,
    isComputed: isComputed || isRenamed,
    pluginBuilds: pluginBuilds.flatMap(({ args }) => literal(args[0]) ?? []),
  };
}

export function readCatalog(path: string, text: string): Catalog {
  const plugins = Object.entries(asObject(parseConfig(path, text).plugins));
  return {
    kind: "catalog",
    plugins: plugins.map(([alias, given]) => [alias, asText(asObject(given).id) ?? asText(given)?.split(":")[0] ?? ""]),
  };
}
