import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";
import { parse as parseYaml } from "yaml";
import type { Entry } from "../../catalog/entry.ts";
import { parseJson } from "../../catalog/parse.ts";
import { readPage } from "../../net/discover.ts";
import { ArdError } from "../../util/errors.ts";
import { asArray, asObject, asText, type JsonObject } from "../../util/json.ts";
import { count, shorten } from "../../util/text.ts";
import { parseUrl } from "../../util/url.ts";
import { operationsIn } from "../documents/openapi.ts";
import { demand, demandSame, REPUBLISH, sampleOf, type Visit } from "./visit.ts";

function parseOpenApi(text: string): JsonObject {
  try {
    return asObject(text.trimStart().startsWith("{") ? JSON.parse(text) : parseYaml(text));
  } catch {
    throw new ArdError("it is neither JSON nor YAML");
  }
}

function misfit(schema: unknown, components: unknown, value: unknown): string | undefined {
  try {
    return new CfWorkerJsonSchemaValidator().getValidator({ ...asObject(schema), components } as never)(value)
      .errorMessage;
  } catch {
    return "the schema cannot be used";
  }
}

function exampleOf({ example, schema }: JsonObject): unknown {
  const { examples, enum: choices, ...others } = asObject(schema);
  return example ?? others.example ?? asArray(examples)[0] ?? asArray(choices)[0] ?? others.default;
}

/** From the index of articles to each one's Markdown and page, as an agent would go. */
async function checkArticles(visit: Visit, index: JsonObject, base: URL, guide: unknown): Promise<void> {
  const articles = asArray(index.articles).map(asObject);
  await visit.check("articles", REPUBLISH, async () => {
    const sample = sampleOf(articles);
    for (const { url, markdownUrl } of sample) {
      if (markdownUrl) await visit.resolve(markdownUrl, base);
      const page = url ? await visit.resolve(url, base, { mayBeAPage: true }) : undefined;
      if (!page?.headers["content-type"]?.includes("html")) continue;
      const { links } = readPage(page);
      demand(
        links.some(({ rels }) => rels.includes("ard") || rels.includes("ai-catalog")),
        `${url} does not link to the catalog`,
      );
      demand(
        !markdownUrl || links.some(({ type }) => type === "text/markdown"),
        `${url} does not link to its Markdown`,
      );
    }
    return `${sample.length} of ${articles.length} have their page, links and Markdown`;
  });
  await visit.check("counts", REPUBLISH, async () => {
    const said = guide
      ? (await visit.resolve(guide, base, { mayBeAPage: true })).text.match(/\bhas (\d+) articles?\b/)?.[1]
      : undefined;
    demand(
      (index.count ?? articles.length) === articles.length,
      `the index says ${index.count} articles and lists ${articles.length}`,
    );
    demand(
      Number(said ?? articles.length) === articles.length,
      `${guide} says ${said} articles, and the index lists ${articles.length}`,
    );
    return count(articles.length, "article");
  });
}

/** Only GET operations are called, with the examples that the file gives. */
export async function checkApi(visit: Visit, entry: Entry, catalogUrl: URL, guide: unknown): Promise<void> {
  let [document, base] = [entry.data ?? {}, catalogUrl];
  const isRead = await visit.check("OpenAPI", REPUBLISH, async () => {
    if (entry.url) {
      const reply = await visit.resolve(entry.url, catalogUrl);
      [document, base] = [parseOpenApi(reply.text), reply.url];
    }
    demand(/^3\./.test(String(document.openapi)), "it is no OpenAPI 3 file");
    const ids = operationsIn(document).map(({ operation }) => String(operation.operationId));
    demandSame("the OpenAPI file", entry.capabilities ?? [], ids);
    return `its operations are the catalog's capabilities: ${ids.join(", ")}`;
  });
  if (!isRead) return;

  const server = parseUrl(asText(asObject(asArray(document.servers)[0]).url) ?? "/", base)?.href.replace(/\/$/, "");
  const getters = operationsIn(document)
    .filter(({ method }) => method === "get")
    .flatMap(({ path, operation }) => {
      const required = asArray(operation.parameters)
        .map(asObject)
        .filter((parameter) => parameter.required);
      const examples = new Map(
        required
          .filter((parameter) => parameter.in === "path")
          .map((parameter) => [parameter.name, exampleOf(parameter)]),
      );
      const filled = path.replace(/\{([^}]*)\}/g, (whole, name) =>
        examples.get(name) === undefined ? whole : encodeURIComponent(String(examples.get(name))),
      );
      return examples.size === required.length && !filled.includes("{") ? { path, filled, operation } : [];
    });
  let index: JsonObject | undefined;
  await visit.check("operations", REPUBLISH, async () => {
    for (const { filled, operation } of getters) {
      const { schema } = asObject(asObject(asObject(asObject(operation.responses)[200]).content)["application/json"]);
      const { text } = await visit.resolve(server + filled, base, { mayBeAPage: !schema && !filled.endsWith(".md") });
      const payload = schema && parseJson(text);
      const fault = schema && misfit(schema, document.components, payload);
      demand(!fault, `the reply of ${operation.operationId} does not fit its schema: ${shorten(String(fault), 300)}`);
      if (Array.isArray(asObject(payload).articles)) index = asObject(payload);
    }
    return `${count(getters.length, "answers", "answer")} as described`;
  });
  const withSlug = getters.find(({ path }) => path.includes("{"));
  if (withSlug)
    await visit.check(
      "unknown address",
      "Have the host answer 404 for a missing file: add a 404.html, and do not rewrite every path to index.html.",
      async () => {
        const { status } = await visit.get(new URL(server + withSlug.path.replace(/\{[^}]*\}/g, "no-such-slug-0")));
        demand(status === 404, `an unknown slug answers ${status}`);
        return "answers 404";
      },
    );
  if (index) await checkArticles(visit, index, base, guide);
}
