import { parse } from "parse5";
import { contentOf } from "../../src/site/pages/content.ts";
import { readHtmlPage } from "../../src/site/pages/html/html-page.ts";
import { themeOf } from "../../src/site/pages/html/theme.ts";
import { withoutTheme } from "../../src/site/pages/html/without-theme.ts";

export const ADDRESSES = { page: "https://notes.example/post/", site: "https://notes.example/" };

/** What is published of a site's only page. */
export function contentOfHtml(source) {
  const draft = readHtmlPage(parse(source), ADDRESSES.page, { drop: [] });
  const { title = "File", blocks } = withoutTheme(draft, themeOf([draft]), ADDRESSES);
  return contentOf(draft, title, blocks, ADDRESSES);
}

/** Below the title and the two addresses. */
export const bodyOf = ({ markdown }) => markdown.split("\n").slice(4).join("\n").trim();
