// Keeps assets from the middleware, since a host counts each request that it runs for.
import { posix } from "node:path";
import { toFileText } from "../../catalog/write.ts";
import { groupBy, unique } from "../../util/json.ts";
import { encodePath } from "../../util/url.ts";

/** Cloudflare takes 100 rules of 100 characters, and one of them is our `include`. */
const MOST_EXCLUDED = 99;
const LONGEST_RULE = 100;
/** The host reads these, and does not serve them. */
const HOST_FILES = new Set(["_headers", "_redirects", "_routes.json"]);

const isPage = (path: string) => /\.html?$/i.test(path);

/** The endings of the files that are not pages, each with its dot. */
export const listAssetEndings = (files: string[]) =>
  unique(files.filter((path) => !isPage(path)).map((path) => posix.extname(path)))
    .filter((ending) => /^\.\w+$/.test(ending))
    .sort();

/**
 * The rules for the files under one folder. `reserved` holds the starts of the addresses of the owner's functions, which
 * may guard assets too and so must still run for them.
 */
function excludeAssets(folder: string, files: string[], reserved: string[]): string[] {
  if (reserved.some((start) => folder.startsWith(start))) return [];
  const isClear = !reserved.some((start) => start.startsWith(folder));
  if (isClear && !files.some(isPage)) return [`${folder}*`];
  const byFolder = groupBy(files, (path) => path.slice(0, path.indexOf("/", folder.length) + 1));
  const loose = (byFolder.get("") ?? []).filter((path) => !isPage(path));
  byFolder.delete("");
  const inner = [...byFolder].flatMap(([name, own]) => excludeAssets(name, own, reserved));
  if (!isClear) return [...inner, ...loose.filter((path) => !reserved.some((start) => path.startsWith(start)))];
  const endings = listAssetEndings(files);
  const isLeft = (rule: string) => !endings.includes(posix.extname(rule));
  return [...endings.map((ending) => `${folder}*${ending}`), ...inner.filter(isLeft), ...loose.filter(isLeft)];
}

/** Cloudflare's `_routes.json`. `ownersRoutes` are those of the owner's functions. */
export function cloudflareRoutes(files: string[], prefix: string, ownersRoutes: string[]): string {
  const served = [".well-known/ard.json", ...files.filter((path) => !HOST_FILES.has(path))];
  const reserved = ownersRoutes.filter((route) => route !== "/").map((route) => route.replace(/[*:].*/, ""));
  const addresses = served.map((path) => prefix + encodePath(path));
  const rules = excludeAssets(prefix, addresses, reserved.map(encodePath));
  const exclude = rules.filter(({ length }) => length <= LONGEST_RULE).slice(0, MOST_EXCLUDED);
  return toFileText({ version: 1, include: ["/*"], exclude });
}
