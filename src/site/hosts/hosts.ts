import fs from "node:fs";
import { join, resolve } from "node:path";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { WELL_KNOWN } from "../../catalog/entry.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { decodeText, replaceFile, statOf } from "../../util/files.ts";
import { asArray, asObject, asStrings, type JsonObject } from "../../util/json.ts";
import { realPath, relativePath, resolveInside } from "../../util/paths.ts";
import type { Output } from "../output.ts";
import { PATHS, type Site } from "../tools/site.ts";
import { type HeaderRule, headerLines, setLines } from "./shared-files.ts";

interface Context {
  folder: string;
  projectDir: string;
  /** The site's path, with a slash at both ends. */
  prefix: string;
}

export interface Host {
  /** `exports` ends the file, given the `handler` above it. */
  function?: { file: string; endpoint: string; exports(path: string): string };
  /** It reads `_headers` in the built folder. */
  hasHeadersFile?: boolean;
  /** Its config in the project, and the values that we need there. */
  config?: { file: string; changes(document: JsonObject, context: Context): [JSONPath, unknown][] };
  /** Dot-folders may be dropped on the way there, so pages link to a copy of the catalog outside one. */
  dropsDotFolders?: boolean;
  note?: string;
}

const CORS = { key: "Access-Control-Allow-Origin", value: "*" };
const OPEN_FILES = [
  ...WELL_KNOWN,
  PATHS.serverCard,
  `${PATHS.skills}/*`,
  "ard/*",
  "openapi.json",
  "agents.md",
  "llms.txt",
  "llms-full.txt",
];

const rulesUnder = (prefix: string): HeaderRule[] => [
  ...OPEN_FILES.map((path) => ({ path: prefix + path, header: CORS.key, value: CORS.value })),
  { path: `${prefix}*.md`, header: "Content-Type", value: "text/markdown; charset=utf-8" },
  {
    path: prefix,
    header: "Link",
    value: `<${prefix}${WELL_KNOWN[0]}>; rel="ard", <${prefix}${WELL_KNOWN[1]}>; rel="ai-catalog"`,
  },
];

/** Our one rule in a list of header rules: where it is, or else the end. Its pattern tells it from the owner's. */
function ruleIn(list: unknown, key: string, prefix: string): [number, JsonObject] {
  const pattern = `${prefix}(${OPEN_FILES.join("|").replaceAll("*", ".*")})`;
  const at = asArray(list).findIndex((rule) => String(asObject(rule)[key]).includes(WELL_KNOWN.join("|")));
  return [at, { [key]: pattern, headers: [CORS] }];
}

function firebaseChanges({ hosting }: JsonObject, { folder, projectDir, prefix }: Context): [JSONPath, unknown][] {
  const sites = [hosting ?? []].flat().map(asObject);
  const index = Array.isArray(hosting)
    ? sites.findIndex((site) => realPath(resolve(projectDir, String(site.public))) === folder)
    : 0;
  if (index === -1) throw new ArdError(`none of its sites is served from ${relativePath(projectDir, folder)}`);
  const [path, site = {}] = [Array.isArray(hosting) ? ["hosting", index] : ["hosting"], sites[index]];
  const [at, rule] = ruleIn(site.headers, "regex", prefix);
  const hidesDotFolders = asStrings(site.ignore).indexOf("**/.*");
  const changes: [JSONPath, unknown][] = [[[...path, "headers", at], rule]];
  if (!hosting) changes.unshift([[...path, "public"], relativePath(projectDir, folder)]);
  if (hidesDotFolders !== -1) changes.push([[...path, "ignore", hidesDotFolders], "**/.!(well-known)"]);
  return changes;
}

export const HOSTS: Record<string, Host> = {
  cloudflare: {
    function: {
      file: "functions/mcp.js",
      endpoint: "mcp",
      exports: () => `// For Pages.
export const onRequest = ({ request, env }) => handler(request, env);
// For a Worker with static assets, whose "main" is this file and whose assets binding is ASSETS.
export default {
  fetch: (request, env) => (/\\/mcp$/.test(new URL(request.url).pathname) ? handler(request, env) : env.ASSETS.fetch(request)),
};`,
    },
    hasHeadersFile: true,
  },
  netlify: {
    function: {
      file: "netlify/functions/mcp.mjs",
      endpoint: "mcp",
      exports: (path) =>
        `export default (request) => handler(request);\nexport const config = { path: ${JSON.stringify(path === "/mcp" ? path : ["/mcp", path])} };`,
    },
    hasHeadersFile: true,
  },
  vercel: {
    function: {
      // A .js file would need "type": "module" in a package.json, which a Hugo or Jekyll site lacks.
      file: "api/mcp.mjs",
      endpoint: "api/mcp",
      exports: () => "export default { fetch: (request) => handler(request) };",
    },
    config: {
      file: "vercel.json",
      changes({ headers }, { prefix }) {
        const [at, rule] = ruleIn(headers, "source", prefix);
        return [[["headers", at], rule]];
      },
    },
    note: "Vercel looks for functions and vercel.json before it builds, so commit both.",
  },
  firebase: { config: { file: "firebase.json", changes: firebaseChanges } },
  "github-pages": {
    dropsDotFolders: true,
    note: "actions/upload-pages-artifact drops .well-known unless it is given include-hidden-files: true.",
  },
  none: {},
};

const STAMP = "// Written by `ard publish`, which replaces it on each run.";

function textAt(projectDir: string, file: string): string | undefined {
  const path = resolveInside(projectDir, file);
  if (!path) throw new ArdError(`${file} is a link that leads out of the project`);
  return statOf(path) && decodeText(fs.readFileSync(path));
}

function configured(config: NonNullable<Host["config"]>, context: Context): string {
  const old = textAt(context.projectDir, config.file) ?? "{}\n";
  const indent = old.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  try {
    const changes = config.changes(parseConfig(config.file, old), context);
    return changes.reduce(
      (text, [path, value]) => applyEdits(text, modify(text, path, value, { formattingOptions })),
      old,
    );
  } catch (error) {
    throw new ArdError(`cannot edit ${config.file}: ${reasonOf(error)}`, "Mend it first. Nothing was written.");
  }
}

/** Checks that the host's files can be written. The function that it gives writes them, and lists those outside the built folder. */
export function prepareHost(host: Host, context: Context): (output: Output, site: Site) => string[] {
  const { projectDir, prefix } = context;
  const isOurs = (file: string) => textAt(projectDir, file)?.startsWith(STAMP);
  if (host.function && isOurs(host.function.file) === false)
    throw new ArdError(
      `the project has its own ${host.function.file}`,
      "Move it away, or choose another --project-dir.",
    );
  const files = new Map(host.config ? [[host.config.file, configured(host.config, context)]] : []);

  return (output, site) => {
    // Whether a proxy takes a sub-path's prefix off cannot be known, so there are rules for both.
    const rules = host.hasHeadersFile
      ? [...rulesUnder(prefix), ...(prefix === "/" ? [] : rulesUnder("/").filter(({ header }) => header === CORS.key))]
      : [];
    setLines(output, "_headers", (owners) => headerLines(owners, rules));
    if (host.function) {
      const bundle = fs.readFileSync(new URL("./site/function.js", import.meta.url), "utf8");
      const code = [
        STAMP,
        bundle,
        `const handler = ard.handlerFor(${JSON.stringify(site)});`,
        host.function.exports(prefix + host.function.endpoint),
      ];
      files.set(host.function.file, `${code.join("\n")}\n`);
    }
    for (const { function: other } of Object.values(HOSTS)) {
      const isLeftOver = other && !files.has(other.file) && resolveInside(projectDir, other.file) && isOurs(other.file);
      if (isLeftOver) fs.rmSync(join(projectDir, other.file));
    }
    for (const [file, text] of files)
      if (text !== textAt(projectDir, file)) replaceFile(realPath(join(projectDir, file)), text);
    return [...files.keys()].map((file) => join(projectDir, file));
  };
}
