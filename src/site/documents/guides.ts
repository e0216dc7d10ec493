import { count } from "../../util/text.ts";
import { escaped } from "../pages/markdown.ts";
import { BLANK_SEAL } from "../seal.ts";
import { type Article, PATHS } from "../tools/site.ts";
import type { Facts } from "./facts.ts";
import { titleOf } from "./sections.ts";

const link = (title: string, url: string, note?: string) =>
  `- [${escaped(title)}](${url.replace(/[()]/g, (mark) => (mark === "(" ? "%28" : "%29"))})${note ? `: ${escaped(note)}` : ""}`;
const section = (title: string, lines: (string | undefined)[]) =>
  lines.length ? `## ${title}\n\n${lines.filter(Boolean).join("\n")}\n` : "";
const document = (...blocks: string[]) => blocks.filter(Boolean).join("\n");

export const headOf = ({ name, description, articles, terms }: Facts) =>
  `# ${escaped(name)}\n\n> ${escaped(description)}\n\nThis site has ${count(articles.length, "article")}. ${escaped(terms)}\n\nChecksum: ${BLANK_SEAL}\n`;

const extras = ({ url, data, skills }: Facts) => [
  section(
    "Data sets",
    data.map(({ name, records }) => link(name, url + PATHS.data(name), count(records, "record"))),
  ),
  section(
    "Skills",
    skills.map((skill) => link(skill.name, skill.url, skill.description)),
  ),
];

const articleLink = ({ title, markdownUrl, description }: Article) => link(title, markdownUrl, description);

export const llmsText = (facts: Facts) =>
  document(
    headOf(facts),
    section("For agents", [
      link("How to use this site", facts.links.guide),
      link("Every article in one file", `${facts.url}llms-full.txt`),
    ]),
    ...facts.sections.map((each) => section(escaped(titleOf(each)), each.articles.map(articleLink))),
    ...extras(facts),
    section("Optional: tags, archives and other lists", facts.listings.map(articleLink)),
  );

export const agentsGuide = (facts: Facts) =>
  document(
    headOf(facts),
    section(
      "With tools",
      !facts.links.mcp && !facts.hasScript
        ? []
        : [
            `The tools are ${facts.tools.map((name) => `\`${name}\``).join(", ")}. All are read-only.`,
            "Call `search_articles` with the question, then `get_article` with the best result's slug.\n",
            facts.links.mcp && `- MCP, over Streamable HTTP with no login: <${facts.links.mcp}>`,
            facts.hasScript ? "- WebMCP: open any page in a browser that has it." : undefined,
          ],
    ),
    section("With plain HTTP", [
      "Read the index, choose by title and description, then fetch that article's `markdownUrl`. Cite its `url`.\n",
      link("Index of the articles", facts.url + PATHS.articles),
      link("OpenAPI", facts.links.openapi),
      link("ARD catalog", facts.links.catalog),
      link("Every article in one file", `${facts.url}llms-full.txt`),
    ]),
    ...extras(facts),
  );

export const articleIndex = ({ name, description, url, license, citation, articles }: Facts) => ({
  site: { name, description, url },
  license,
  citation,
  count: articles.length,
  articles,
});
