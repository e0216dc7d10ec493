import { grammar, type SyntaxNode } from "../../languages/shared/tree-sitter.ts";
import type { Block } from "./blocks.ts";

const withParser = grammar("rst");
const CODE_DIRECTIVE = /^(code|code-block|sourcecode|prompt|console)$/;
/** Parsing is slow, so a top-level piece is blanked unless it is a title, or holds or leads up to code. */
const MAY_MATTER = /::|``[^`\n]*[ /][^`\n]*``|^([=~^#*"'+-])\1{2,}$/m;
const OTHER_CODE = /^\.\. (code|code-block|sourcecode):: *(?!(ba|z)?sh|shell|console|text|none)\w/;

function dedent(lines: string[]): string {
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(margin)).join("\n");
}

function thinned(text: string): string {
  const pieces = text.split(/(?<=\n\n)(?=\S)/);
  const matters = (piece = "") => MAY_MATTER.test(piece) && !OTHER_CODE.test(piece);
  return pieces
    .map((piece, at) =>
      matters(piece) || (pieces[at + 1]?.startsWith(".. ") && matters(pieces[at + 1]))
        ? piece
        : piece.replace(/[^\n]+/g, ""),
    )
    .join("");
}

export function restructuredBlocks(written: string): Promise<Block[]> {
  return withParser((forest) => {
    const blocks: Block[] = [];
    const styles: string[] = [];
    const visit = (node: SyntaxNode, lines: string[], offset: number, depth: number): void => {
      const { type } = node;
      const [first, last] = [node.startPosition.row, node.endPosition.row];
      if (type === "section") {
        const style = node.text.trim().slice(-1) + (last - first);
        if (!styles.includes(style)) styles.push(style);
        blocks.push({ is: "heading", level: styles.indexOf(style) + 1, text: node.firstNamedChild?.text ?? "" });
      } else if (type === "paragraph") {
        const literal = node.namedChildren.find((child) => child.type === "literal_block");
        const text = node.text.slice(0, literal && literal.startIndex - node.startIndex);
        blocks.push({
          is: "prose",
          text: text
            .replaceAll("``", "`")
            .replace(/::\s*$/, ":")
            .trim(),
          line: offset + first + 1,
        });
        if (literal)
          blocks.push({
            is: "code",
            language: "",
            text: dedent(lines.slice(literal.startPosition.row, last + 1)),
            line: offset + literal.startPosition.row + 1,
          });
      } else if (type === "directive") {
        const body = dedent(
          lines.slice(first + 1, last + 1).map((line) => (/^\s+:[\w-]+:( |$)/.test(line) ? "" : line)),
        );
        const [, name = "", language = ""] = lines[first]?.match(/\.\. +([\w:-]+):: *(\S*)/) ?? [];
        if (CODE_DIRECTIVE.test(name)) blocks.push({ is: "code", language, text: body, line: offset + first + 2 });
        // The grammar leaves the body of a note or a tab as text.
        else if (depth < 3 && MAY_MATTER.test(body))
          visit(forest.parse(`${body}\n`), body.split("\n"), offset + first + 1, depth + 1);
      } else if (type !== "comment") for (const child of node.namedChildren) visit(child, lines, offset, depth);
    };
    const text = thinned(written);
    visit(forest.parse(text), text.split("\n"), 0, 0);
    return blocks;
  });
}
