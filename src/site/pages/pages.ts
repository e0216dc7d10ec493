import { compareText, shorten } from "../../util/text.ts";
import type { Output } from "../output.ts";
import type { Settings } from "../settings.ts";
import { descriptionsOf } from "./descriptions.ts";
import { someOf } from "./files.ts";
import { faultOf, NO_TEXT, type Page, PageWriter } from "./page-writer.ts";
import { selectPages } from "./selection.ts";

export interface Skip {
  path: string;
  reason: string;
}

/** Publishes every page. They come back newest first, with the lists of other pages last. */
export function publishPages(
  settings: Settings,
  output: Output,
  sharedTags: string,
  onProgress?: (done: number, total: number) => void,
) {
  const selection = selectPages(settings, output);
  const { paths, isBuilt, warnings } = selection;
  const skipped: Skip[] = [];
  const writer = new PageWriter(settings, output, sharedTags, selection);
  if (isBuilt) writer.learnTheme(paths);
  for (const [index, path] of paths.entries()) {
    try {
      const reason = isBuilt ? writer.html(path) : writer.markdown(path);
      if (reason) skipped.push({ path, reason });
    } catch (error) {
      warnings.push(`${path}: skipped: ${faultOf(error)}`);
    }
    onProgress?.(index + 1, paths.length);
  }
  writer.texts.flush();

  const { found, matched, theme, home } = writer;
  const { descriptions, warning } = descriptionsOf(found);
  for (const [at, { article }] of found.entries()) article.description = descriptions[at] ?? "";
  const empty = skipped.flatMap(({ path, reason }) => (reason === NO_TEXT ? path : []));
  const advice = isBuilt ? " If it is there, name it with --content SELECTOR." : "";
  if (empty.length) warnings.push(`${someOf(empty)}: no text was found, so there is no Markdown.${advice}`);
  if (warning) warnings.push(warning);
  const { content, drop } = settings.selectors;
  for (const selector of [content, ...drop])
    if (selector && !matched.has(selector))
      warnings.push(`the selector ${JSON.stringify(selector)} matches on no page`);
  const pages: Page[] = found.sort(
    (a, b) =>
      Number(a.isListing) - Number(b.isListing) ||
      compareText(b.article.publishedAt ?? "", a.article.publishedAt ?? "") ||
      compareText(a.article.url, b.article.url),
  );
  const name = home.siteName ?? theme.names[0] ?? home.tabTitle;
  const lines = [...writer.dropped].slice(0, 8).map((line) => JSON.stringify(shorten(line, 40)));
  const note = lines.length
    ? `Many pages repeat ${lines.join(", ")}, which the Markdown leaves out as the theme's. --content SELECTOR keeps all that it names.`
    : undefined;
  const hasUnpublished = pages.length < paths.length;
  return { pages, skipped, warnings, note, name, motto: home.declared, isMarkdownFolder: !isBuilt, hasUnpublished };
}
