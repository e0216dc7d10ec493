import type { Analysis } from "../analysis.ts";
import { blank, joinComments, type Passage, stripCommentMarks } from "./passages.ts";
import { findUsage } from "./usage.ts";

const PROSE =
  /^[ \t]*(#.*|\/\/.*|-- .*)|<#.*?#>|^\/\*[\s\S]*?\*\/|^<#[\s\S]*?#>|^"""([\s\S]*?)"""|^=(?:head1|pod|begin)[\s\S]*?(?:^=(?:cut|end)|$(?![\s\S]))/gm;

/** For a language that we do not parse, or a file too large to parse: only its comments and embedded manual. */
export function analyseHeader(text: string): Analysis {
  let docstring: string | undefined;
  const found = [...text.matchAll(PROSE)].map(({ 0: whole, 2: quoted, index }): Passage => {
    const manual = whole.startsWith("=") ? whole.replace(/\b[A-Z]<([^<>]*)>/g, "$1") : undefined;
    docstring ??= quoted ?? manual?.match(/^=head1 NAME\s+(.+(\n.+)*)/m)?.[1];
    const prose = quoted ?? manual?.replace(/^=\w+ ?/gm, "") ?? stripCommentMarks(whole.trim());
    return { kind: quoted || manual ? "string" : "comment", start: index, end: index + whole.length, text: prose };
  });
  const passages = joinComments(text, found);
  return {
    code: blank(text, passages),
    passages,
    docstring,
    usage: findUsage(text, passages),
    gap: "only its comments were read",
    env: [],
    behaviour: { effects: [], steps: [] },
  };
}
