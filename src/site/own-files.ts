// Tells our files by what they hold, for when the record of them is lost or behind.
import fs from "node:fs";
import { join } from "node:path";
import { sha256 } from "../util/hash.ts";
import { encodePath } from "../util/url.ts";
import { filesIn, stemOf } from "./pages/files.ts";
import { hasBrokenSeal } from "./seal.ts";
import { PATHS } from "./tools/site.ts";

const PAGE_HEAD = /^# .*\r?\n\r?\nSource: <(\S+)>\r?\nIndex of this site: </;
const GUIDE_HEAD = /^# .*\r?\n\r?\n> .*\r?\n\r?\nThis site has \d+ articles?\. /;
const SEARCH_FILE = /^ard\/search\/(index|text\/[\da-f]{12}|[\da-f]{10}\/(terms|articles)-\d+)\.json$/;

/** The files that describe the whole site, and what each of ours holds. */
const SITE_FILES = new Map([
  ["llms.txt", GUIDE_HEAD],
  ["llms-full.txt", GUIDE_HEAD],
  ["agents.md", GUIDE_HEAD],
  ["ard/agents.md", GUIDE_HEAD],
  ["openapi.json", /"\/ard\/articles\.json": \{/],
  ["ard/openapi.json", /"\/ard\/articles\.json": \{/],
  [PATHS.articles, /^\{\s*"site": \{/],
  [PATHS.script, /\bard\.register\(\{/],
]);

/** A page's Markdown names the page that it lies beside. A copy of it elsewhere is the owner's. */
function isBesideItsPage(path: string, text: string): boolean {
  const source = text.match(PAGE_HEAD)?.[1]?.replace(/\/$|\.html?$/i, "");
  const page = path.replace(/(\.html?)?\.md$/i, ".html");
  return source?.endsWith(encodePath(stemOf(page))) === true;
}

/** The addresses of the pages whose Markdown a text holds. */
export const pagesCopiedIn = (text: string) =>
  [...text.matchAll(new RegExp(PAGE_HEAD, "gm"))].flatMap(([, address]) => address ?? []);

/**
 * The articles and the search index in `ard/` are ours even after a formatter has been over them, and so is the same
 * article beside its page. If the record lacks some of those in `ard/`, the guides are told by their seals.
 */
export function findOwnFiles(folder: string, recorded: Set<string>): string[] {
  const read = (path: string) => fs.readFileSync(join(folder, path), "utf8").replaceAll("\r\n", "\n");
  const files = filesIn(folder);
  const articles = files.filter((path) => path.startsWith("ard/articles/") && PAGE_HEAD.test(read(path)));
  const generated = [...articles, ...files.filter((path) => SEARCH_FILE.test(path))];
  if (!generated.length) return [];
  const articleHashes = new Set(articles.map((path) => sha256(read(path))));
  const isUneditedTwin = (path: string, text: string) => isBesideItsPage(path, text) && articleHashes.has(sha256(text));
  const twins = files.filter((path) => path.endsWith(".md") && isUneditedTwin(path, read(path)));
  const isRecordBehind = generated.some((path) => !recorded.has(path));
  const guides = files.filter(
    (path) => isRecordBehind && SITE_FILES.get(path)?.test(read(path)) && !hasBrokenSeal(read(path)),
  );
  return [...generated, ...twins, ...guides];
}
