import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { join, posix } from "node:path";
import { parse } from "parse5";
import { globMatcher } from "../../scan/walk/rules.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { decodeText } from "../../util/files.ts";
import { sha256 } from "../../util/hash.ts";
import { groupBy } from "../../util/json.ts";
import { LIMITS, MIB } from "../../util/limits.ts";
import { compareText, spellOut } from "../../util/text.ts";
import { encodePath } from "../../util/url.ts";
import type { Output } from "../output.ts";
import type { Settings } from "../settings.ts";
import { type Article, PATHS } from "../tools/site.ts";
import { readHtmlPage } from "./html/html-page.ts";
import { MARK, tag, withTags } from "./html/own-tags.ts";
import type { Content } from "./markdown.ts";
import { readMarkdownPage } from "./markdown-page.ts";
import { disallowedBy } from "./robots.ts";

export interface Page {
  article: Article;
  headings: string;
  siteName?: string;
  /** Its `<title>`, which often ends in the site's name. */
  tabTitle?: string;
  isHome: boolean;
}

export interface Skip {
  path: string;
  reason: string;
}

/** The regular files under a folder, sorted. Links are not followed, so nothing from outside is published. */
export function filesIn(folder: string, below = ""): string[] {
  const entries = fs
    .readdirSync(join(folder, below), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  return entries
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(folder, `${below}${entry.name}/`) : entry.isFile() ? below + entry.name : [],
    );
}

const routeOf = (path: string) => path.replace(/(^|\/)index\.html?$/i, "$1");
const stemOf = (path: string) => path.replace(/(^|\/)index\.\w+$|\.\w+$/i, "");

/** One path segment, since an OpenAPI parameter cannot hold a slash. The shortest path of namesakes keeps the plain slug. */
function slugsOf(paths: string[]): Map<string, string> {
  // At most 180 bytes, to fit in a file's name.
  const plain = (path: string) =>
    [
      ...stemOf(path)
        .normalize("NFC")
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N}_.]+/gu, "-")
        .replace(/^[-.]+|[-.]+$/g, ""),
    ]
      .slice(0, /[^\0-\uffff]/u.test(path) ? 45 : 60)
      .join("") || "index";
  return new Map(
    [...groupBy(paths, plain)].flatMap(([slug, own]) =>
      own
        .sort((a, b) => a.length - b.length)
        .map((path, index) => [path, index ? `${slug}-${sha256(path).slice(0, 8)}` : slug] as const),
    ),
  );
}

/** The built pages, or else the Markdown. A stray HTML file does not make a folder of Markdown a built site. */
function sourcesIn(output: Output, warnings: string[]): { paths: string[]; isBuilt: boolean } {
  const files = filesIn(output.folder);
  const built = files.filter((path) => /\.html?$/i.test(path));
  const stems = new Set(built.flatMap((path) => [path, stemOf(path)]));
  const markdown = files.filter(
    (path) =>
      /\.(md|markdown)$/i.test(path) &&
      !path.startsWith("ard/articles/") &&
      !stems.has(stemOf(path)) &&
      !output.isOurs(path),
  );
  const isMostlyMarkdown = markdown.length > built.length;
  const isBuilt = built.length > 0 && (!isMostlyMarkdown || stems.has(""));
  const mdx = files.filter((path) => /\.mdx$/i.test(path));
  const leave = (paths: string[], reason: string) =>
    paths.length &&
    warnings.push(`${paths[0]}${paths.length > 1 ? ` and ${paths.length - 1} more` : ""}: skipped: ${reason}`);
  if (isBuilt && isMostlyMarkdown) leave(markdown, "a folder with an index.html is read as a built site");
  if (!isBuilt) {
    leave(built, "a folder that is mostly Markdown is read as Markdown");
    leave(mdx, "MDX must be built first");
  }
  return { paths: isBuilt ? built : markdown, isBuilt };
}

/** Reads each page, writes its Markdown, and links that and `sharedTags` from its head. Keeps no page's text in memory. */
export function publishPages(
  settings: Settings,
  output: Output,
  sharedTags: string,
  onProgress?: (done: number, total: number) => void,
) {
  const { folder, url: root } = settings;
  const warnings: string[] = [];
  const { paths, isBuilt } = sourcesIn(output, warnings);
  const prefix = new URL(root).pathname;
  const isDisallowed = disallowedBy(String(output.bytesOf("robots.txt") ?? ""));
  // A rule that closes our copies too, as on a staging site, is not got around by them.
  const areCopiesOpen = !isDisallowed(prefix + PATHS.article("x"));
  const isExcluded = globMatcher(settings.exclude);
  for (const glob of settings.exclude) {
    const matches = globMatcher([glob]);
    if (!paths.some((path) => matches(path) || matches(stemOf(path) || path)))
      warnings.push(`--exclude ${glob} matches no page: paths start inside the published folder`);
  }
  const slugs = slugsOf(paths);
  const found: (Page & Pick<Content, "declared">)[] = [];
  const skipped: Skip[] = [];

  function keep(
    path: string,
    { markdown, title, opening, publishedAt, language, ...rest }: Content,
    twin: string,
  ): void {
    const slug = slugs.get(path) ?? "";
    if (!output.write(PATHS.article(slug), markdown))
      throw new ArdError(`${PATHS.article(slug)} is not ours to replace`);
    const article = {
      slug,
      title,
      description: opening,
      url: root + encodePath(routeOf(path)),
      markdownUrl: root + encodePath(twin),
      publishedAt,
      language,
    };
    // A copy, because a slice of a string keeps the whole page in memory.
    found.push(structuredClone({ ...rest, article, isHome: /^(index|readme)\.\w+$/i.test(path) }));
  }

  /** Gives the reason if the page is skipped. */
  function publish(path: string): string | undefined {
    const unwanted = /(^|\/)404$/.test(stemOf(path))
      ? "404 page"
      : isExcluded(path) || isExcluded(stemOf(path) || path)
        ? "excluded"
        : areCopiesOpen && isDisallowed(prefix + encodePath(routeOf(path)))
          ? "disallowed in robots.txt"
          : undefined;
    if (fs.statSync(join(folder, path)).size > LIMITS.pageBytes)
      throw new ArdError(`larger than the limit of ${LIMITS.pageBytes / MIB} MiB`);
    const bytes = fs.readFileSync(join(folder, path));
    if (unwanted && !bytes.includes(MARK)) return unwanted;
    if (!isUtf8(bytes)) throw new ArdError("not UTF-8 text");
    const [source, url] = [decodeText(bytes), root + encodePath(routeOf(path))];
    const document = isBuilt ? parse(source, { sourceCodeLocationInfo: true }) : undefined;
    const fileTitle = spellOut(posix.basename(stemOf(path) || "index"));
    const content =
      unwanted ?? (document ? readHtmlPage(document, url, fileTitle) : readMarkdownPage(path, source, url, fileTitle));
    let tags = "";
    if (typeof content !== "string") {
      const names = [path.replace(/\.\w+$/, ".md"), `${path}.md`].filter((name) => name.toLowerCase() !== "agents.md");
      const twin = document
        ? (names.find((name) => output.write(name, content.markdown)) ?? PATHS.article(slugs.get(path) ?? ""))
        : path;
      keep(path, content, twin);
      tags = sharedTags + tag("link", { rel: "alternate", type: "text/markdown", href: prefix + encodePath(twin) });
    }
    const html = document ? withTags(source, document, tags) : source;
    const byteOrderMark = bytes.subarray(0, bytes.length - Buffer.byteLength(source));
    if (html !== source) output.edit(path, Buffer.concat([byteOrderMark, Buffer.from(html)]));
    return typeof content === "string" ? content : undefined;
  }

  for (const [index, path] of paths.entries()) {
    try {
      const reason = publish(path);
      if (reason) skipped.push({ path, reason });
    } catch (error) {
      const isTooLong = (error as NodeJS.ErrnoException).code === "ENAMETOOLONG";
      if (!(isTooLong || error instanceof ArdError || error instanceof RangeError)) throw error;
      const reason = isTooLong
        ? "its name is too long"
        : error instanceof RangeError
          ? "it is nested too deeply"
          : reasonOf(error);
      warnings.push(`${path}: skipped: ${reason}`);
    }
    onProgress?.(index + 1, paths.length);
  }
  // A description that several pages share is the site's, and says nothing of any one.
  const sharing = groupBy(found, ({ declared }) => declared);
  for (const { article, declared, isHome } of found)
    if (declared && (isHome || sharing.get(declared)?.length === 1)) article.description = declared;
  const pages: Page[] = found.sort(
    (a, b) =>
      compareText(b.article.publishedAt ?? "", a.article.publishedAt ?? "") ||
      compareText(a.article.url, b.article.url),
  );
  return { pages, skipped, warnings, isMarkdownFolder: !isBuilt };
}
