import { join, resolve } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { WELL_KNOWN } from "../../catalog/entry.ts";
import { ArdError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { asArray, asObject, type JsonObject } from "../../util/json.ts";
import { realPath, relativePath } from "../../util/paths.ts";
import { PATHS } from "../tools/site.ts";
import type { HeaderRule } from "./shared-files.ts";

export interface Context {
  folder: string;
  projectDir: string;
  /** The site's path, with a slash at both ends. */
  prefix: string;
}

export interface Host {
  /** `exports` ends the file, given the `handler` above it. */
  function?: { file: string; endpoint: string; exports(path: string): string };
  /** What runs before the static files, to answer `Accept: text/markdown`. */
  middleware?: {
    file: string;
    /** The owner's files that stand in its place. */
    rivals: string[];
    /** Given the endings of the site's assets, which it is not to run for. */
    exports(assetEndings: string[]): string;
    /** It sees only requests for Markdown, so a rule must give the pages their `Vary`. */
    needsVaryRule?: boolean;
    /** It sees every request that `_routes.json` does not keep from it. */
    needsRoutes?: boolean;
  };
  /** It reads `_headers` in the built folder. */
  hasHeadersFile?: boolean;
  /** Its config in the project, and the values that we need there. */
  config?: { file: string; changes(document: JsonObject, context: Context): [JSONPath, unknown][] };
  /** Dot-folders may be dropped on the way there, so pages link to a copy of the catalog outside one. */
  dropsDotFolders?: boolean;
  note?: string;
}

export const CORS = { key: "Access-Control-Allow-Origin", value: "*" };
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

export const rulesUnder = (prefix: string): HeaderRule[] => [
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

// Its default `ignore` stays: `**/.*` drops a file whose own name starts with a dot, and none inside `.well-known`.
function firebaseChanges({ hosting }: JsonObject, { folder, projectDir, prefix }: Context): [JSONPath, unknown][] {
  const sites = [hosting ?? []].flat().map(asObject);
  const index = Array.isArray(hosting)
    ? sites.findIndex((site) => realPath(resolve(projectDir, String(site.public))) === folder)
    : 0;
  if (index === -1) throw new ArdError(`none of its sites is served from ${relativePath(projectDir, folder)}`);
  const [path, site = {}] = [Array.isArray(hosting) ? ["hosting", index] : ["hosting"], sites[index]];
  const [at, rule] = ruleIn(site.headers, "regex", prefix);
  const changes: [JSONPath, unknown][] = [[[...path, "headers", at], rule]];
  if (!hosting) changes.unshift([[...path, "public"], relativePath(projectDir, folder)]);
  return changes;
}

/** Any address that does not end as a file other than a page does. The middleware is committed, so it cannot list them. */
const VERCEL_PAGES = String.raw`/((?!api/|\.well-known/|.*\.(?!html?$)\d*[A-Za-z]\w*$).*)`;

export const HOSTS: Record<string, Host> = {
  cloudflare: {
    function: {
      file: "functions/mcp.js",
      endpoint: "mcp",
      exports: () => `// For Pages.
export const onRequest = ({ request, env }) => handler(request, env);
// For a Worker with static assets, whose "main" is this file and whose assets binding is ASSETS.
export default {
  async fetch(request, env) {
    if (/\\/mcp$/.test(new URL(request.url).pathname)) return handler(request, env);
    const get = (asked) => env.ASSETS.fetch(asked);
    return (await ard.negotiate(request, get, get)) ?? ard.varying(await get(request));
  },
};`,
    },
    middleware: {
      file: "functions/_middleware.js",
      rivals: ["ts", "mjs", "jsx", "tsx"].map((ending) => `functions/_middleware.${ending}`),
      needsRoutes: true,
      exports: () => `export const onRequest = async ({ request, env, next }) =>
  (await ard.negotiate(request, next, (asked) => env.ASSETS.fetch(asked))) ?? ard.varying(await next());`,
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
    middleware: {
      file: "netlify/edge-functions/ard-markdown.js",
      rivals: [],
      needsVaryRule: true,
      exports: (
        assetEndings,
      ) => `export default (request, context) => ard.negotiate(request, (asked) => context.next(asked), (asked) => fetch(asked));
export const config = {
  path: "/*",
  excludedPath: ${JSON.stringify(assetEndings.map((ending) => `/*${ending}`))},
  header: { accept: "text/markdown" },
  onError: "bypass",
};`,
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
    middleware: {
      file: "middleware.js",
      rivals: ["middleware.ts", "middleware.mjs", "proxy.js", "proxy.ts"],
      exports: () => `const get = (asked) => fetch(asked);
export default async (request) =>
  (await ard.negotiate(request, get, get).catch(() => undefined)) ??
  new Response(null, { headers: { "x-middleware-next": "1", vary: "Accept" } });
export const config = { runtime: "nodejs", matcher: ${JSON.stringify(VERCEL_PAGES)} };`,
    },
    config: {
      file: "vercel.json",
      changes({ headers }, { prefix }) {
        const [at, rule] = ruleIn(headers, "source", prefix);
        return [[["headers", at], rule]];
      },
    },
    note: "Vercel looks for functions and vercel.json before it builds, so commit the files above.",
  },
  firebase: { config: { file: "firebase.json", changes: firebaseChanges } },
  "github-pages": {
    dropsDotFolders: true,
    note: "actions/upload-pages-artifact drops .well-known unless it is given include-hidden-files: true.",
  },
  none: {},
};

/** The host as it will serve this folder. */
export function hostFor(target: string, folder: string): Host | undefined {
  if (target !== "cloudflare" || !statOf(join(folder, "_worker.js")))
    return Object.hasOwn(HOSTS, target) ? HOSTS[target] : undefined;
  return {
    hasHeadersFile: true,
    note: "The site has a _worker.js, so Cloudflare Pages would ignore functions/. There is no /mcp, and Accept: text/markdown is your worker's to answer.",
  };
}
