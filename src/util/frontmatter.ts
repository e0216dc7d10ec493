// The fields above a Markdown file's text, in each of the forms that site generators and editors read.
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { ArdError } from "./errors.ts";
import { asObject, isObject, type JsonObject } from "./json.ts";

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

/** `block` is undefined where the first line opens no fence, or nothing closes it. */
function splitAtFence(source: string): { opener: string; block?: string; body: string } {
  const [firstLine = "", ...lines] = source.split("\n");
  const opener = firstLine.replace(/\s/g, "");
  const end = lines.findIndex((line) => FENCES.get(opener)?.closers.includes(line.trimEnd()));
  if (end === -1) return { opener, body: source };
  return { opener, block: lines.slice(0, end).join("\n"), body: lines.slice(end + 1).join("\n") };
}

function readFenced(source: string): Frontmatter | undefined {
  const { opener, block, body } = splitAtFence(source);
  const fence = FENCES.get(opener);
  return fence && block !== undefined ? { fields: parseBlock(fence.read, block), body } : undefined;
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

/** A field's text or list of texts. One that is not valid YAML is taken as it is written. */
function readLooseValue(name: string, written: string): unknown {
  // A plain description is meant as it stands, " #" and all.
  const isPlain = name === "description" && /^\s*[^\s"'|>#]/.test(written);
  try {
    const value: unknown = parseYaml(`field: ${written}`, { schema: "failsafe", logLevel: "error" }).field;
    if (!isPlain && !isObject(value)) return value;
  } catch {
    // Editors accept it, and so must we.
  }
  return written
    .replace(/^#.*$/gm, "")
    .trim()
    .replace(/^[|>][+-]?\s/, "")
    .replace(/^(["'])(.*)\1$/s, "$2");
}

/** Reads as editors do: only between `---` lines, and field by field, so that a broken one does not cost the others. */
export function readSkillFrontmatter(source: string): Frontmatter {
  const { opener, block, body } = splitAtFence(source.trimStart());
  if (opener !== "---") return { fields: {}, body: source };
  if (block === undefined) throw new ArdError("its frontmatter has no closing ---");
  const indent = block.match(/^ *(?=[^\s#])/m)?.[0] ?? "";
  const unindented = block.replace(new RegExp(`^${indent}`, "gm"), "");
  const pairs = unindented.split(/^(?=["']?[\w-]+["']? *:(?!\/\/))/m).flatMap((field) => {
    const [, name, written = ""] = field.match(/^["']?([\w-]+)["']? *:(.*)$/s) ?? [];
    return name ? [[name, readLooseValue(name, written)]] : [];
  });
  return { fields: normaliseNames(Object.fromEntries(pairs)), body };
}
