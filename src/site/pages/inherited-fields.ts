// The fields that generators give a Markdown page from outside its own frontmatter, as to make a whole folder a draft.

import fs from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import picomatch from "picomatch";
import { parse as parseYaml } from "yaml";
import { parseConfig } from "../../util/config-formats.ts";
import { ArdError } from "../../util/errors.ts";
import { readText, statOf } from "../../util/files.ts";
import { normaliseNames, readFrontmatter } from "../../util/frontmatter.ts";
import { asArray, asObject, asText, type JsonObject } from "../../util/json.ts";
import { LIMITS } from "../../util/limits.ts";
import { ancestors, relativePath } from "../../util/paths.ts";

const withEndings = (stem: string, endings: string[]) => endings.map((ending) => `${stem}.${ending}`);
const HUGO_CONFIGS = ["hugo", "config", "config/_default/hugo", "config/_default/config"].flatMap((stem) =>
  withEndings(stem, ["toml", "yaml", "yml", "json"]),
);
/** Those of Material for MkDocs, Lume and Quarto. */
const FOLDER_DATA = [".meta.yml", "_data.yml", "_data.yaml", "_data.json", "_metadata.yml"];
const ELEVENTY_DATA = withEndings("11tydata", ["json", "yaml", "yml", "js", "cjs", "mjs", "ts"]);
const ELEVENTY_CONFIGS = [".eleventy.js", ...withEndings("eleventy.config", ["js", "cjs", "mjs", "ts"])];

function usesEleventy(project: string): boolean {
  const manifest = join(project, "package.json");
  if (ELEVENTY_CONFIGS.some((name) => statOf(join(project, name)))) return true;
  return statOf(manifest)?.isFile() === true && fs.readFileSync(manifest).includes("@11ty/eleventy");
}

/** A script is not run, so a computed `draft` keeps its expression, which counts as a yes. */
function fieldsOfScript(text: string): JsonObject {
  const pairs = text.matchAll(/[{,]\s*["']?([\w-]+)["']?\s*:\s*(\[[^\]]*\]|[^\s{,}][^,}\n]*)/g);
  return Object.fromEntries([...pairs].map(([, name, value = ""]) => [name, value.replace(/["'`]/g, "").trim()]));
}

function parseData(name: string, text: string): JsonObject {
  if (name.endsWith(".md")) return readFrontmatter(text.replace(/\r\n?/g, "\n")).fields;
  if (name.endsWith(".toml")) return parseConfig(name, text);
  if (/\.[cm]?[jt]s$/.test(name)) return fieldsOfScript(text);
  return asObject(parseYaml(text, { logLevel: "error", uniqueKeys: false, merge: true }));
}

/** Hugo's `cascade`: one set of fields or several, each for the pages that its target names. */
function cascadeFor(address: string, { cascade }: JsonObject): JsonObject[] {
  const rules = [cascade].flat().map(normaliseNames);
  const applying = rules.filter(({ target }) => {
    const { path, kind, environment } = asObject(target);
    const matches = (glob: unknown, text: string) => picomatch.isMatch(text, asText(glob) ?? "**", { nocase: true });
    const ownKind = address.endsWith("/_index") ? "section" : "page";
    return (
      matches(path, address.replace(/\/_?index$/, "")) && matches(kind, ownKind) && matches(environment, "production")
    );
  });
  // The first rule that gives a field wins.
  return applying.reverse().flatMap((rule) => [asObject(rule.params), rule]);
}

/** Jekyll's `defaults`, of which the one with the longest path wins. */
function defaultsFor(path: string, { defaults }: JsonObject): JsonObject[] {
  const collection = path.match(/(?:^|\/)_([^/]+)\//)?.[1] ?? "pages";
  return asArray(defaults)
    .map(asObject)
    .map(({ scope, values }) => ({ under: asText(asObject(scope).path) ?? "", type: asObject(scope).type, values }))
    .filter(({ under }) => !under || picomatch.isMatch(path, [under, posix.join(under, "**")]))
    .filter(({ type }) => type === undefined || type === collection)
    .sort((a, b) => a.under.length - b.under.length)
    .map(({ values }) => asObject(values));
}

/** Gives a function from a page's path under `folder` to its fields. The nearest source of a field wins. */
export function inheritedFieldsReader(folder: string): (path: string) => JsonObject {
  // Eleventy names its data after the folder or the page. Elsewhere a JSON file of that name is only a sample.
  const endings = [...([...ancestors(folder)].some(usesEleventy) ? ["json"] : []), ...ELEVENTY_DATA];
  const eleventyData = (stem: string) => withEndings(stem, endings);
  const parsed = new Map<string, JsonObject>();
  function read(file: string): JsonObject {
    try {
      const data =
        parsed.get(file) ?? (statOf(file)?.isFile() ? parseData(file, readText(file, LIMITS.pageBytes)) : {});
      parsed.set(file, data);
      return data;
    } catch {
      // It may say that the page is a draft.
      throw new ArdError(`${relativePath(folder, file)} cannot be read`);
    }
  }
  // Hugo's addresses start inside `content`, which may be the published folder, or lie above or below it.
  const contentOf = (file: string) => [...ancestors(dirname(file))].find((each) => /[/\\]content$/.test(each));

  return (path) => {
    const file = join(folder, path);
    const stem = file.replace(/\.\w+$/, "");
    const content = contentOf(file);
    const address = `/${relativePath(content ?? folder, stem)}`;
    const folders = [...ancestors(dirname(file))].filter(
      (each) => each.length >= Math.min(folder.length, content?.length ?? Infinity),
    );
    const layers = [
      ...(content ? HUGO_CONFIGS.flatMap((name) => cascadeFor(address, read(join(dirname(content), name)))) : []),
      ...defaultsFor(path, read(join(folder, "_config.yml"))),
      ...folders
        .reverse()
        .flatMap((each) => [
          ...cascadeFor(address, read(join(each, "_index.md"))),
          ...[...FOLDER_DATA, ...eleventyData(basename(each))].map((name) => read(join(each, name))),
        ]),
      ...eleventyData(stem).map(read),
    ];
    return Object.assign({}, ...layers.map(normaliseNames));
  };
}
