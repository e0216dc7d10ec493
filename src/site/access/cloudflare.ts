import { join, resolve } from "node:path";
import { parseConfig } from "../../util/config-formats.ts";
import { decodeText, readText, statOf } from "../../util/files.ts";
import { asObject, asStrings, asText } from "../../util/json.ts";
import { LIMITS } from "../../util/limits.ts";
import { listPagesFunctions } from "../hosts/pages-functions.ts";
import { isOurCode } from "../hosts/stamp.ts";
import type { Output } from "../output.ts";
import { type ConfigFile, ignoreFileRules, parseDocument, readProjectRules, readRules } from "./config-files.ts";
import { matchesAny, splatPattern } from "./patterns.ts";
import { type AccessRule, type Covers, type Deployment, everything, opaqueRule } from "./rule.ts";

function matchesRoutes(included: string[], excluded: string[]): Covers {
  const isIncluded = matchesAny(...included.map(splatPattern));
  const isExcluded = matchesAny(...excluded.map(splatPattern));
  return (path) => isIncluded(path) && !isExcluded(path);
}

/** The addresses that the owner's `_routes.json` lets Pages run any code for. */
function invokedRoutes(output: Output): Covers {
  const bytes = output.isOurs("_routes.json") ? undefined : output.bytesOf("_routes.json");
  try {
    const { include, exclude } = parseConfig("_routes.json", bytes ? decodeText(bytes) : "");
    return include ? matchesRoutes(asStrings(include), asStrings(exclude)) : everything;
  } catch {
    return everything;
  }
}

/** A Worker's assets are served before its code runs, unless it has `run_worker_first` or is a Workers Site. */
function workerRules(file: ConfigFile): AccessRule[] {
  const config = parseDocument(file);
  const environments = [
    config,
    ...Object.values(asObject(config.env)).map((each) => ({ ...config, ...asObject(each) })),
  ];
  return environments.flatMap(({ main, assets, site }) => {
    const script = resolve(file.folder, asText(main) ?? ".");
    if (statOf(script)?.isFile() && isOurCode(readText(script, LIMITS.manifestBytes))) return [];
    const name = `the Worker in ${file.name}`;
    const { run_worker_first: first, experimental_serve_directly: servesDirectly } = asObject(assets);
    if (site || first === true || servesDirectly === false) return [opaqueRule(name)];
    const included = asStrings(first).filter((route) => !route.startsWith("!"));
    const excluded = asStrings(first).flatMap((route) => (route.startsWith("!") ? route.slice(1) : []));
    return [opaqueRule(name, matchesRoutes(included, excluded))];
  });
}

export function readCloudflareRules(deployment: Deployment): AccessRule[] {
  const { output, roots, show } = deployment;
  const isInvoked = invokedRoutes(output);
  const functions = roots.flatMap(listPagesFunctions).filter(({ answersGet }) => answersGet);
  return [
    ...(statOf(join(output.folder, "_worker.js")) ? [opaqueRule("_worker.js", isInvoked)] : []),
    ...functions.map(({ file, route }) => {
      const isOnRoute = matchesAny(splatPattern(route));
      return opaqueRule(show(file), (path) => isOnRoute(path) && isInvoked(path));
    }),
    ...readProjectRules(deployment, ["wrangler.toml", "wrangler.json", "wrangler.jsonc"], workerRules),
    ...readRules(deployment, join(output.folder, ".assetsignore"), (file) => ignoreFileRules(deployment, file)),
  ];
}
