import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { join, posix } from "node:path";
import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { ArdError, errorCode, reasonOf } from "../../util/errors.ts";
import { decodeText } from "../../util/files.ts";
import { LIMITS, MIB } from "../../util/limits.ts";
import { spellOut } from "../../util/text.ts";
import { encodePath } from "../../util/url.ts";
import { TextShards } from "../documents/text-shards.ts";
import type { Output } from "../output.ts";
import type { Settings } from "../settings.ts";
import { type Article, PATHS } from "../tools/site.ts";
import { type Addresses, type Content, contentOf, type Draft } from "./content.ts";
import type { Candidates } from "./descriptions.ts";
import { routeOf, slugsOf, stemOf } from "./files.ts";
import { type HtmlDraft, readHtmlPage } from "./html/html-page.ts";
import { MARK, pointerTo, tag, withTags } from "./html/own-tags.ts";
import { type Theme, themeOf } from "./html/theme.ts";
import { withoutTheme } from "./html/without-theme.ts";
import { inheritedFieldsReader } from "./inherited-fields.ts";
import { readMarkdownPage } from "./markdown-page.ts";
import type { Selection } from "./selection.ts";

export interface Page {
  path: string;
  article: Article;
  headings: string;
  /** The shard that holds its text, for snippets. */
  textShard?: string;
  isHome: boolean;
  isListing: boolean;
}

/** So many pages, spread over the site, tell what its theme repeats. */
const SAMPLE = 60;
export const NO_TEXT = "no text";

const isHome = (path: string) => /^(index|readme)\.\w+$/i.test(path);

/** Why one page cannot be published. Any other error stops the run. */
export function faultOf(error: unknown): string {
  if (errorCode(error) === "ENAMETOOLONG") return "its name is too long";
  if (error instanceof RangeError) return "it is nested too deeply";
  if (error instanceof ArdError && error.kind !== "usage") return reasonOf(error);
  throw error;
}

/** Reads each page, writes its Markdown, and links that and `sharedTags` from its head. Keeps no page's text in memory. */
export class PageWriter {
  readonly found: (Page & Candidates)[] = [];
  readonly matched = new Set<string>();
  /** The lines that were taken for the theme's because many pages have them. */
  readonly dropped = new Set<string>();
  readonly texts: TextShards;
  theme: Theme = themeOf([]);
  home: Pick<HtmlDraft, "siteName" | "tabTitle" | "declared"> = { declared: undefined };
  private readonly settings: Settings;
  private readonly output: Output;
  private readonly sharedTags: string;
  private readonly slugs: Map<string, string>;
  private readonly unwanted: Selection["unwanted"];
  private readonly inheritedFields: ReturnType<typeof inheritedFieldsReader>;

  constructor(settings: Settings, output: Output, sharedTags: string, { paths, unwanted }: Selection) {
    this.settings = settings;
    this.output = output;
    this.sharedTags = sharedTags;
    this.slugs = slugsOf(paths);
    this.unwanted = unwanted;
    this.inheritedFields = inheritedFieldsReader(settings.folder);
    this.texts = new TextShards(output);
  }

  private urlOf(path: string): string {
    return this.settings.url + encodePath(routeOf(path));
  }

  private addressesOf(path: string): Addresses {
    return { page: this.urlOf(path), site: this.settings.url };
  }

  private bytesOf(path: string): Buffer {
    const place = join(this.settings.folder, path);
    if (fs.statSync(place).size > LIMITS.pageBytes)
      throw new ArdError(`larger than the limit of ${LIMITS.pageBytes / MIB} MiB`);
    return fs.readFileSync(place);
  }

  learnTheme(paths: string[]): void {
    const wanted = paths.filter((path) => !this.unwanted.has(path));
    const step = Math.max(wanted.length / SAMPLE, 1);
    const sample = wanted.filter((_, at) => at % step < 1);
    this.theme = themeOf(
      sample.flatMap((path) => {
        try {
          const draft = readHtmlPage(parse(decodeText(this.bytesOf(path))), this.urlOf(path), this.settings.selectors);
          return typeof draft === "string" ? [] : draft;
        } catch (error) {
          // It is reported in its turn.
          faultOf(error);
          return [];
        }
      }),
    );
  }

  private contentOf(path: string, draft: Draft, title: string | undefined, blocks = draft.body.children): Content {
    const fallback =
      isHome(path) && this.theme.names[0] ? this.theme.names[0] : spellOut(posix.basename(stemOf(path) || "index"));
    return contentOf(draft, title || fallback, blocks, this.addressesOf(path));
  }

  private keep(path: string, draft: Draft, { markdown, title, sections, ...content }: Content, twin?: string): string {
    const slug = this.slugs.get(path) ?? "";
    if (!this.output.write(PATHS.article(slug), markdown))
      throw new ArdError(`${PATHS.article(slug)} is not ours to replace`);
    const place = twin ?? PATHS.article(slug);
    const article = {
      slug,
      title,
      description: "",
      url: this.urlOf(path),
      markdownUrl: this.settings.url + encodePath(place),
      // A list's date is that of a post on it.
      publishedAt: content.isListing ? undefined : draft.publishedAt,
      language: draft.language,
    };
    const headings = sections
      .flatMap(({ heading }) => heading ?? [])
      .join(" ")
      .slice(0, 2000);
    // A copy, because a slice of a string keeps the whole page in memory.
    const page = structuredClone({ ...content, path, article, headings, isHome: isHome(path) });
    this.found.push(page);
    this.texts.add(page, sections);
    return place;
  }

  /** Gives the reason if the page is skipped, as does `html`. */
  markdown(path: string): string | undefined {
    const unwanted = this.unwanted.get(path);
    const draft = unwanted ?? readMarkdownPage(path, textIn(this.bytesOf(path)), this.inheritedFields(path));
    if (typeof draft === "string") return draft;
    this.keep(path, draft, this.contentOf(path, draft, draft.title), path);
    return undefined;
  }

  html(path: string): string | undefined {
    const [unwanted, bytes] = [this.unwanted.get(path), this.bytesOf(path)];
    if (unwanted && !bytes.includes(MARK)) return unwanted;
    const source = textIn(bytes);
    // Some generators copy their own templates into the site.
    if (/^\s*(?:<!--[^>]*>\s*|\{#[^#]*#\}\s*)*\{%-? *(extends|macro)\b/.test(source)) return "template";
    const document = parse(source, { sourceCodeLocationInfo: true });
    const draft = unwanted ?? readHtmlPage(document, this.urlOf(path), this.settings.selectors);
    const twin = typeof draft === "string" ? undefined : this.writeTwin(path, draft);
    const html = typeof draft === "string" ? withTags(source, document, "", "") : this.linked(source, document, twin);
    const byteOrderMark = bytes.subarray(0, bytes.length - Buffer.byteLength(source));
    if (html !== source) this.output.edit(path, Buffer.concat([byteOrderMark, Buffer.from(html)]));
    return typeof draft === "string" ? draft : twin ? undefined : NO_TEXT;
  }

  /** Gives the path of the page's Markdown, unless it has no text. */
  private writeTwin(path: string, draft: HtmlDraft): string | undefined {
    const { siteName, tabTitle, declared } = draft;
    if (isHome(path)) this.home = { siteName, tabTitle, declared };
    for (const selector of draft.matched) this.matched.add(selector);
    const { title, blocks, dropped } = withoutTheme(draft, this.theme, this.addressesOf(path));
    for (const line of dropped) this.dropped.add(line);
    if (!blocks.length) return undefined;
    const content = this.contentOf(path, draft, title, blocks);
    const names = [path.replace(/\.\w+$/, ".md"), `${path}.md`].filter((name) => name.toLowerCase() !== "agents.md");
    return this.keep(
      path,
      draft,
      content,
      names.find((name) => this.output.write(name, content.markdown)),
    );
  }

  private linked(source: string, document: DefaultTreeAdapterTypes.Document, twin: string | undefined): string {
    const prefix = new URL(this.settings.url).pathname;
    const href = twin && prefix + encodePath(twin);
    const tags = this.sharedTags + (href ? tag("link", { rel: "alternate", type: "text/markdown", href }) : "");
    return withTags(source, document, tags, this.settings.htmlPointer ? pointerTo(`${prefix}llms.txt`, href) : "");
  }
}

function textIn(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new ArdError("not UTF-8 text");
  return decodeText(bytes);
}
