import { posix } from "node:path";
import { searchWords } from "../../analysis/text/search-words.ts";
import { isSkillFile } from "../../editors/editors.ts";
import { screenText } from "../../trust/screen.ts";
import { asText, unique, unlessEmpty } from "../../util/json.ts";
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
    // Loaded here, so that a repository without skills is spared the YAML parser.
    const { readSkillFrontmatter } = await import("../../util/frontmatter.ts");
    const { fields, body } = readSkillFrontmatter(text);
    const field = (key: string) => {
      const value = fields[key];
      const written = asText(Array.isArray(value) ? `[${value.join(", ")}]` : value);
      return written && oneLine(written);
    };
    const summary = field("description") ?? firstParagraph(body);
    if (!summary) warn("it has no description");
    return {
      name: field("name"),
      description: [summary, field("whentouse")].filter(Boolean).join(" ") || undefined,
      argumentHint: field("argumenthint"),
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
