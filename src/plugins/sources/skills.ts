import { posix } from "node:path";
import { searchWords } from "../../analysis/text/search-words.ts";
import { isSkillFile } from "../../editors/editors.ts";
import { screenText } from "../../trust/screen.ts";
import { ArdError } from "../../util/errors.ts";
import { asText, isObject, type JsonObject, unique, unlessEmpty } from "../../util/json.ts";
import { oneLine } from "../../util/text.ts";
import type { SourcePlugin } from "../plugin.ts";
import { foldersOf, type Resource } from "../resource.ts";

const MOST_WORDS = 600;

export interface SkillFacts {
  name: string | undefined;
  description: string | undefined;
  argumentHint: string | undefined;
  terms: string;
  findings: string[] | undefined;
}

export const skills: SourcePlugin<SkillFacts> = {
  name: "skills",
  about: { group: "Project", title: "`SKILL.md`", reads: "A skill, once however many links lead to it" },
  wants: ({ name, reach }) => reach !== "context" && isSkillFile(name),
  readsHeader: true,

  async summarise({ text, warn }) {
    const { fields, body } = await splitFrontmatter(text);
    const field = (key: string) => {
      const value = fields[key];
      const written = asText(Array.isArray(value) ? `[${value.join(", ")}]` : value);
      return written && oneLine(written);
    };
    const summary = field("description") ?? firstParagraph(body);
    if (!summary) warn("it has no description");
    return {
      name: field("name"),
      description: [summary, field("when_to_use")].filter(Boolean).join(" ") || undefined,
      argumentHint: field("argument-hint"),
      terms: searchWords(body, MOST_WORDS),
      findings: unlessEmpty(screenText(text, { showsCode: true })),
    };
  },

  discover: (files, project) => ({
    resources: files.map(({ path, facts }): Resource => {
      const folders = foldersOf(path);
      const name = facts.name ?? folders.at(-1) ?? "skill";
      const linkNames = project.linksTo(path).map((link) => posix.basename(posix.dirname(link)));
      return {
        kind: "skill",
        segments: folders.length ? folders : [name],
        trueName: folders.join("/") || name,
        name,
        description: facts.description,
        path,
        aliases: unique([...folders.slice(-1), ...linkNames]),
        record: {
          argv: ["cat", path.startsWith("-") ? `./${path}` : path],
          note: facts.argumentHint && `Read the skill and follow it. It expects: ${facts.argumentHint}`,
          findings: facts.findings,
          terms: facts.terms,
        },
      };
    }),
  }),
};

async function splitFrontmatter(text: string): Promise<{ fields: JsonObject; body: string }> {
  const opening = text.match(/^\s*---[ \t]*\n/)?.[0];
  if (!opening) return { fields: {}, body: text };
  const rest = text.slice(opening.length);
  const closing = rest.match(/^(---|\.\.\.)[ \t]*$/m);
  if (!closing) throw new ArdError("its frontmatter has no closing ---");
  const frontmatter = rest.slice(0, closing.index);
  const body = rest.slice(frontmatter.length + closing[0].length);

  // Field by field, so that one which is not valid YAML costs nothing, as in the editors.
  const { parse } = await import("yaml");
  const fields: JsonObject = {};
  const indent = frontmatter.match(/^ *(?=[^\s#])/m)?.[0] ?? "";
  for (const block of frontmatter
    .replace(new RegExp(`^${indent}`, "gm"), "")
    .split(/^(?=["']?[\w-]+["']? *:(?!\/\/))/m)) {
    const [, key, written = ""] =
      block.match(/^["']?(name|description|when_to_use|argument-hint)["']? *:(.*)$/is) ?? [];
    if (!key) continue;
    let value: unknown;
    try {
      value = parse(`field: ${written}`, { schema: "failsafe", logLevel: "error" }).field;
    } catch {
      value = undefined;
    }
    // A plain description is meant as it stands, " #" and all.
    const isPlain = key === "description" && /^\s*[^\s"'|>#]/.test(written);
    const asWritten = written
      .replace(/^#.*$/gm, "")
      .trim()
      .replace(/^[|>][+-]?\s/, "")
      .replace(/^(["'])(.*)\1$/s, "$2");
    fields[key.toLowerCase()] = value === undefined || isObject(value) || isPlain ? asWritten : value;
  }
  return { fields, body };
}

function firstParagraph(markdown: string): string | undefined {
  const blocks = markdown
    .replace(/<!--.*?-->/gs, "")
    .replace(/^(#+ .*)$/gm, "\n$1\n")
    .split(/\n\s*\n/)
    .map(oneLine)
    .filter(Boolean);
  const paragraph = blocks.find((block) => !/^(#|```)/.test(block)) ?? blocks[0]?.replace(/^#+ /, "");
  return paragraph;
}
