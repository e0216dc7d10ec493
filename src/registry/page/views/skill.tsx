import { type ComponentChildren, h } from "preact";
import type { EntryReply, MarkdownNode, Row } from "../../page-data/replies.ts";
import { Section, WebLink } from "./parts.tsx";

function renderMarkdown(node: MarkdownNode): ComponentChildren {
  if (typeof node === "string") return node;
  const { tag, href = "", start } = node;
  const children = node.children.map(renderMarkdown);
  // The skill's headings stand below the page's own.
  if (/^h\d$/.test(tag)) return h(`h${Math.min(Number(tag[1]) + 3, 6)}`, null, children);
  if (tag === "ol") return <ol start={start}>{children}</ol>;
  if (tag !== "a") return h(tag, null, children);
  // Any other link leads to a file of the checkout, which is not served.
  if (!/^https?:\/\//.test(href)) return <span title={href}>{children}</span>;
  return (
    <a href={href} rel="noreferrer">
      {children}
    </a>
  );
}

export function SkillDetails({
  row,
  url,
  instructions,
}: { row: Row; url?: string } & Pick<EntryReply, "instructions">) {
  const folder = row.path?.match(/^(.+)\/[^/]+$/)?.[1];
  return (
    <>
      <Section title="How to use it">
        <p>
          A skill is a set of instructions for a coding agent, and not a command.{" "}
          {row.path ? (
            <>
              In a checkout of {row.repository}, tell your agent: “Follow the skill in <code>{row.path}</code>.”{" "}
            </>
          ) : null}
          To have it in another project, copy {folder ? <code>{folder}</code> : "its folder"} into your agent's skills
          folder, such as <code>.claude/skills/</code>.
        </p>
      </Section>
      <Section title="Instructions">
        {url && (
          <p>
            <WebLink url={url} />
          </p>
        )}
        {instructions && (
          <>
            <div id="instructions">{instructions.tree.map(renderMarkdown)}</div>
            <details>
              <summary>The Markdown that an agent reads</summary>
              <pre>{instructions.text}</pre>
            </details>
          </>
        )}
        {!url && !instructions && (
          <p>
            This registry does not have the file. Read <code>{row.path ?? "SKILL.md"}</code> in your checkout of{" "}
            {row.repository}.
          </p>
        )}
      </Section>
    </>
  );
}
