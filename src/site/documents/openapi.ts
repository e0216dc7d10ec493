import { asObject, isObject, type JsonObject, unique } from "../../util/json.ts";
import { BLANK_SEAL } from "../seal.ts";
import { PATHS } from "../tools/site.ts";
import type { Facts } from "./facts.ts";

const MOST_PROPERTIES = 60;
const typeOf = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** A schema that all of these values fit. */
function schemaOf(values: unknown[], depth = 0): JsonObject {
  if (!values.length || depth > 4) return {};
  const types = unique(values.map(typeOf)).sort();
  const objects = values.filter(isObject);
  const keys = unique(objects.flatMap(Object.keys)).filter((key) => !key.startsWith("$"));
  const properties =
    keys.length <= MOST_PROPERTIES
      ? keys.map((key) => [
          key,
          schemaOf(
            objects.filter((each) => Object.hasOwn(each, key)).map((each) => each[key]),
            depth + 1,
          ),
        ])
      : [];
  return {
    type: types.length === 1 ? types[0] : types,
    items: types.includes("array") ? schemaOf(values.filter(Array.isArray).flat(), depth + 1) : undefined,
    properties: properties.length ? Object.fromEntries(properties) : undefined,
  };
}

const [text, address] = [{ type: "string" }, { type: "string", format: "uri" }];
const INDEX = {
  type: "object",
  required: ["site", "citation", "count", "articles"],
  properties: {
    site: { type: "object", properties: { name: text, description: text, url: address } },
    license: text,
    citation: text,
    count: { type: "integer" },
    articles: {
      type: "array",
      items: {
        type: "object",
        required: ["slug", "title", "description", "url", "markdownUrl"],
        properties: {
          slug: text,
          title: text,
          description: text,
          url: address,
          markdownUrl: address,
          publishedAt: { type: "string", format: "date-time" },
          language: text,
        },
      },
    },
  },
};

function operation(operationId: string, summary: string, mediaType: string, schema: object, parameters?: object[]) {
  const responses = {
    200: { description: summary, content: { [mediaType]: { schema } } },
    404: { description: "There is no such file." },
  };
  return { get: { operationId, summary, parameters, responses } };
}

export function openApi({ name, description, url, terms, license, articles, data }: Facts) {
  const slug = {
    name: "slug",
    in: "path",
    required: true,
    description: "From listArticles.",
    schema: text,
    example: articles[0]?.slug,
  };
  const pascalCase = (words: string) => words.replace(/(?:^|[-_])([a-z])/g, (_, letter) => letter.toUpperCase());
  return {
    openapi: "3.1.0",
    info: {
      title: name,
      version: "1.0.0",
      description: `${description} ${terms}`.replaceAll("<", "&lt;"),
      license: { name: license ?? "No licence is stated", url },
      "x-generator": BLANK_SEAL,
    },
    servers: [{ url: url.slice(0, -1) }],
    security: [],
    paths: {
      [`/${PATHS.articles}`]: operation(
        "listArticles",
        "Every article, newest first, without its text",
        "application/json",
        INDEX,
      ),
      [`/${PATHS.article("{slug}")}`]: operation("getArticle", "One article as Markdown", "text/markdown", text, [
        slug,
      ]),
      ...Object.fromEntries(
        data.map((set) => [
          `/${PATHS.data(set.name)}`,
          operation(
            `get${pascalCase(set.name)}Data`,
            `The data set ${set.name}`,
            "application/json",
            schemaOf([set.value]),
          ),
        ]),
      ),
    },
  };
}

/** Every operation of anybody's OpenAPI file. */
export const operationsIn = (document: unknown) =>
  Object.entries(asObject(asObject(document).paths)).flatMap(([path, item]) =>
    Object.entries(asObject(item))
      .filter(([, each]) => asObject(each).responses)
      .map(([method, each]) => ({ path, method, operation: asObject(each) })),
  );
