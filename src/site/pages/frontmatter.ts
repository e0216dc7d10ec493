// The fields above a Markdown page's text, in each of the forms that generators read.
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { ArdError } from "../../util/errors.ts";
import { asObject, type JsonObject } from "../../util/json.ts";

export interface Frontmatter {
  /** By their names in lower case and without `-` or `_`, since generators spell one field in many ways. */
  fields: JsonObject;
  body: string;
}

/** JSON is YAML too. */
const readYaml = (text: string): unknown => parseYaml(text, { logLevel: "error", uniqueKeys: false, merge: true });

function readScript(): never {
  throw new ArdError("it is a script");
}

const FENCES = new Map<string, { closers: string[]; read(text: string): unknown }>([
  ["---", { closers: ["---", "..."], read: readYaml }],
  ["---yaml", { closers: ["---"], read: readYaml }],
  ["---json", { closers: ["---"], read: readYaml }],
  ["---toml", { closers: ["---"], read: parseToml }],
  ["---js", { closers: ["---"], read: readScript }],
  ["---javascript", { closers: ["---"], read: readScript }],
  ["+++", { closers: ["+++"], read: parseToml }],
  [";;;", { closers: [";;;"], read: (text) => readYaml(text.trimStart().startsWith("{") ? text : `{${text}}`) }],
]);

/** Hugo's JSON, which has no fence. */
const BRACED = /^(\{ *"[^\n]*\}|\{\s*".*?\n\})[ \t]*(?:\n|$)/s;
/** Pelican's and Hexo's `Status: draft`, Nikola's `.. status: draft` and Logseq's `public:: false`. */
const BARE_FIELD = /^(?:\.\. )?([A-Za-z][\w-]*)(?:::?| =)[ \t]*(.*)$/;

export function normaliseNames(fields: unknown): JsonObject {
  return Object.fromEntries(
    Object.entries(asObject(fields)).map(([name, value]) => [name.toLowerCase().replace(/[-_]/g, ""), value]),
  );
}

function parseBlock(read: (text: string) => unknown, text: string): JsonObject {
  try {
    return normaliseNames(read(text));
  } catch {
    // It may say that the page is a draft.
    throw new ArdError("its frontmatter cannot be read");
  }
}

function readFenced(source: string): Frontmatter | undefined {
  const [opener = "", ...lines] = source.split("\n");
  const fence = FENCES.get(opener.replace(/\s/g, ""));
  const end = lines.findIndex((line) => fence?.closers.includes(line.trimEnd()));
  if (!fence || end === -1) return undefined;
  return { fields: parseBlock(fence.read, lines.slice(0, end).join("\n")), body: lines.slice(end + 1).join("\n") };
}

function readBraced(source: string): Frontmatter | undefined {
  const [whole, block = ""] = source.match(BRACED) ?? [];
  return whole ? { fields: parseBlock(readYaml, block), body: source.slice(whole.length) } : undefined;
}

/** The `name: value` lines of a first paragraph that opens with one. They may be prose, so they stay in the text. */
function readBareFields(source: string): JsonObject {
  const [paragraph = ""] = source.replace(/^(<!--|-{3,}|\+{3})\s*/, "").split(/\n[ \t]*\n|-->/, 1);
  const matches = paragraph.split("\n").map((line) => line.trim().match(BARE_FIELD));
  if (!matches[0]) return {};
  const pairs = matches.flatMap((match) =>
    match ? [[match[1], match[2]?.trim().replace(/^(["'])(.*)\1$/, "$2")]] : [],
  );
  return normaliseNames(Object.fromEntries(pairs));
}

/** `source` has LF line ends. */
export function readFrontmatter(source: string): Frontmatter {
  const start = source.trimStart();
  const enclosed = readFenced(start) ?? readBraced(start);
  if (enclosed) return enclosed;
  const fields = readBareFields(start);
  // A licence or a linter's setting may stand above the frontmatter.
  const belowComment = start.startsWith("<!--") ? start.slice(start.indexOf("-->") + 3).trimStart() : "";
  const below = readFenced(belowComment);
  return { fields: { ...fields, ...below?.fields }, body: below?.body ?? source };
}
