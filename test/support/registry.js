import { join } from "node:path";
import { scanned, serving, tailOf } from "./commands.js";
import { folderWith, write } from "./files.js";
import { expectValid, expectValidCatalog, hasSchemas } from "./schemas.js";

export const entry = (name, fields) => ({
  identifier: `urn:air:shop.example:tool:${name}`,
  displayName: name,
  type: "application/example+json",
  url: `https://shop.example/${name}`,
  description: "Wrap gifts",
  ...fields,
});

export const catalogFile = (entries) => join(folderWith({ "ai-catalog.json": { entries } }), "ai-catalog.json");

export const script = (description) => `#!/bin/sh\n# ${description}\nls\n`;

/** Scans these repositories side by side. `flags` serves them all. */
export async function repositories(filesByName, ...scanFlags) {
  const root = folderWith({});
  const folders = {};
  for (const [name, files] of Object.entries(filesByName))
    folders[name] = (await scanned(write(join(root, name), files), ...scanFlags)).folder;
  return { folders, flags: Object.values(folders).flatMap((folder) => ["--catalog", join(folder, "ai-catalog.json")]) };
}

function validate(path, status, body) {
  const schema =
    status >= 400
      ? "Error"
      : { "/search": "SearchResponse", "/explore": "ExploreResponse", "/agents": "ListResponse" }[path];
  if (schema)
    for (const version of ["v0.9", "v0.91"])
      expectValid(`${version}/ard.openapi.yaml#/components/schemas/${schema}`, body);
  else if (path.startsWith("/agents/")) expectValid("v0.91/ard.openapi.yaml#/components/schemas/ArdEntry", body);
  else if (path.endsWith(".json")) expectValidCatalog(body);
}

/** Starts a registry. Every reply that `ask` gets is held against the official OpenAPI files, where they are at hand. */
export async function registry(flags, options) {
  const server = await serving(["registry", ...flags], options);
  async function ask(path, body, init) {
    const response = await fetch(server.url + path, {
      method: body ? "POST" : "GET",
      body: typeof body === "object" ? JSON.stringify(body) : body,
      ...init,
    });
    const reply = await response.json();
    if (hasSchemas) validate(path.split("?")[0], response.status, reply);
    return { code: response.status, ...reply };
  }
  const search = (text, { filter, ...rest } = {}) => ask("/search", { query: { text, filter }, ...rest });
  const names = async (...args) => (await search(...args)).results.map((row) => tailOf(row).replace("tool:", ""));
  return { ...server, ask, search, names };
}

/** The rows of every page. */
export async function allPages(askFor) {
  const rows = [];
  let page = {};
  do {
    page = await askFor(page.pageToken);
    rows.push(...(page.results ?? page.items));
  } while (page.pageToken);
  return rows;
}
