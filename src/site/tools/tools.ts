import type { Tool } from "../../mcp/server.ts";
import { type ArdError, usageError } from "../../util/errors.ts";
import { asObject, asText, isObject, type JsonObject } from "../../util/json.ts";
import { checkQuery } from "../../util/limits.ts";
import { nearest } from "../../util/text.ts";
import type { Library } from "./library.ts";
import { PATHS, type Site } from "./site.ts";

const MOST_ROWS = 200;
const PART_CHARACTERS = 16_000;

/** Clients send -1, 0 and 1000, and mean no harm by them. */
const clamp = (value: unknown, fallback: number, most = MOST_ROWS) =>
  Math.min(Math.max(Math.trunc(Number(value)) || fallback, 1), most);
const skipped = (value: unknown) => Math.max(Math.trunc(Number(value)) || 0, 0);

const limitOf = (fallback: number) => ({
  type: "integer",
  minimum: 1,
  maximum: MOST_ROWS,
  description: `How many. Default: ${fallback}.`,
});
const language = { type: "string", description: "Only this language, such as en. Default: all." };
const offset = { type: "integer", minimum: 0, description: "How many to skip. Default: 0." };

function pageOf<Row>(rows: Row[], input: JsonObject): { total: number; nextOffset?: number; rows: Row[] } {
  const from = skipped(input.offset);
  const to = from + clamp(input.limit, 20);
  return { total: rows.length, nextOffset: to < rows.length ? to : undefined, rows: rows.slice(from, to) };
}

function unknown(name: string, given: string, known: string[]): ArdError {
  const near = nearest(given, known.slice(0, 500));
  const valid = `Valid ones${known.length > 30 ? " include" : ""}: ${known.slice(0, 30).join(", ")}`;
  return usageError(given ? `unknown ${name}` : `${name} is missing`, near ? `Did you mean ${near}? ${valid}` : valid);
}

/** Cuts between paragraphs where it can. The parts add up to the whole. */
function partsOf(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > PART_CHARACTERS) {
    const head = rest.slice(0, PART_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
    const ends = ["\n\n", "\n", " "].map((mark) => head.lastIndexOf(mark) + mark.length);
    const end = ends.find((each) => each > PART_CHARACTERS / 2) ?? head.length;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...parts, rest];
}

function articleTools({ name, terms }: Site, library: Library): Tool[] {
  return [
    {
      name: "list_articles",
      title: "List articles",
      description: `List the articles of ${name}, newest first, each with its slug, title, summary and address. To find one on a subject, prefer search_articles.`,
      inputSchema: { type: "object", properties: { limit: limitOf(20), offset, language } },
      async run(input) {
        const all = [...(await library.directory()).slugs.keys()];
        const { rows, ...page } = pageOf(all.filter(await library.inLanguage(asText(input.language))), input);
        return { ...page, articles: await library.articlesAt(rows) };
      },
    },
    {
      name: "search_articles",
      title: "Search articles",
      description: `Search the whole text of ${name} with a question or keywords, in the site's language. Returns the best articles first, each with the heading and a snippet that match; read one with get_article. With weak: true the site probably has no answer.`,
      inputSchema: {
        type: "object",
        properties: { query: { type: "string", description: "A question or keywords." }, limit: limitOf(10), language },
        required: ["query"],
      },
      run: async (input) => library.search(checkQuery(input.query), clamp(input.limit, 10), asText(input.language)),
    },
    {
      name: "get_article",
      title: "Read an article",
      description: `Read one article of ${name} as Markdown. A long one comes in parts: ask again with nextPart.`,
      inputSchema: {
        type: "object",
        properties: {
          slug: { type: "string", description: "From list_articles or search_articles." },
          part: { type: "integer", minimum: 1, description: "Default: 1." },
        },
        required: ["slug"],
      },
      async run(input) {
        const [slug, { slugs }] = [asText(input.slug ?? input.id) ?? "", await library.directory()];
        // An address is built only from a slug that the index holds.
        if (!slugs.includes(slug)) throw unknown("slug", slug, slugs);
        const [[article], text] = await Promise.all([
          library.articlesAt([slugs.indexOf(slug)]),
          library.text(PATHS.article(encodeURIComponent(slug))),
        ]);
        const [parts, part] = [partsOf(text), clamp(input.part, 1, Infinity)];
        if (part > parts.length) throw usageError(`there is no part ${part}`, `The last is ${parts.length}.`);
        return {
          ...article,
          terms,
          part,
          parts: parts.length,
          nextPart: part < parts.length ? part + 1 : undefined,
          markdown: parts[part - 1],
        };
      },
    },
  ];
}

/** A data set is a list, an object around one list of records, or an object of values by their keys. */
export function rowsOf(data: unknown): { rows: [id: string, row: unknown][]; about?: JsonObject } {
  const fields = Object.entries(asObject(data));
  const lists = fields.filter(([, value]) => Array.isArray(value) && value.some(isObject));
  const [name, list] = (lists.length === 1 && lists[0]) || [undefined, data];
  if (!Array.isArray(list)) return { rows: fields.map(([id, value]) => [id, { id, value }]) };
  const key = ["id", "slug", "key", "name"].find(
    (each) =>
      new Set(list.map((row) => asObject(row)[each]).filter((id) => id !== undefined && typeof id !== "object"))
        .size === list.length,
  );
  return {
    rows: list.map((row, index) =>
      key ? [String(row[key]), row] : [String(index), { id: String(index), value: row }],
    ),
    about: name === undefined ? undefined : Object.fromEntries(fields.filter(([field]) => field !== name)),
  };
}

function dataTools(name: string, site: Site, library: Library): Tool[] {
  const load = async () => rowsOf(await library.json(PATHS.data(name)));
  const query = { type: "string", description: "Only records that hold all of these words. Default: all." };
  return [
    {
      name: `list_${name}`,
      title: `List ${name}`,
      description: `List the records of the data set "${name}" of ${site.name}.`,
      inputSchema: { type: "object", properties: { query, limit: limitOf(20), offset } },
      async run(input) {
        const { rows, about } = await load();
        const words = asText(input.query)?.toLowerCase().split(/\s+/, 50) ?? [];
        const holds = (text: string) => words.every((word) => text.includes(word));
        const { rows: records, ...page } = pageOf(
          rows.map(([, row]) => row).filter((row) => !words.length || holds(JSON.stringify(row).toLowerCase())),
          input,
        );
        return { ...page, about, records };
      },
    },
    {
      name: `get_${name}`,
      title: `Get one record of ${name}`,
      description: `Get one record of the data set "${name}" of ${site.name}.`,
      inputSchema: {
        type: "object",
        properties: { id: { type: "string", description: "The record's id, or else its slug, key or name." } },
        required: ["id"],
      },
      async run(input) {
        const [{ rows, about }, id] = [await load(), String(input.id ?? input.slug ?? "")];
        const found = rows.find(([each]) => each === id);
        if (!found)
          throw unknown(
            "id",
            id,
            rows.map(([each]) => each),
          );
        return { about, record: found[1] };
      },
    },
  ];
}

/** The one definition of a site's tools, for WebMCP and for the remote function. */
export const toolsOf = (site: Site, library: Library): Tool[] => [
  ...articleTools(site, library),
  ...site.dataSets.flatMap((name) => dataTools(name, site, library)),
];
