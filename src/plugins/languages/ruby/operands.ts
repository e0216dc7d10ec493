import type { Draft } from "../../../analysis/command/command.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";

const ONE_WORD = /^[ \t]*@?(\w+) *= *(?:\w+[.(]\w*\(?)?ARGV(?:\[(\d)\]|\.(first|shift)|\.fetch\((\d)(,)?)(.*)/gm;
const SEVERAL_WORDS = /^[ \t]*((?:\*?\w+, *)+\*?\w+) *= *\*?ARGV[ \t]*$/m;
const GIVES_UP = /\b(abort|exit|raise)\b/;

/** How many words the script refuses to go without. */
function leastWords(code: string): number {
  const check = code.match(
    /^.*\b(if|unless) ARGV\.(?:(empty\?)|(?:size|length|count) *(<|!=|==|>=) *(\d)).*(\n.*){0,2}/m,
  );
  if (!check || !GIVES_UP.test(check[0])) return 0;
  const [, keyword, isEmpty, relation = "", amount] = check;
  if (isEmpty) return keyword === "if" ? 1 : 0;
  return (keyword === "if" ? ["<", "!="] : ["==", ">="]).includes(relation) ? Number(amount) : 0;
}

/** The words that a script takes from `ARGV` by their place, named after the variables that get them. */
export function operandsOfArgv(code: string): Draft[] {
  const names = code.match(SEVERAL_WORDS)?.[1]?.split(/, */) ?? [];
  const drafts = names.map(
    (name): Draft => ({ name: name.replace("*", ""), nargs: name.startsWith("*") ? "*" : undefined }),
  );
  let shifted = 0;
  for (const [, name, index, method, fetched, hasDefault, rest = ""] of matchesOf(code, ONE_WORD)) {
    const place = shifted + Number(index ?? fetched ?? 0);
    if (method === "shift") shifted++;
    drafts[place] ??= { name, required: (fetched !== undefined && !hasDefault) || GIVES_UP.test(rest) };
  }
  const refusals = code
    .split("\n")
    .filter((line) => /^(abort|raise)\b.*\b(if|unless)\b/.test(line) && !line.includes("&&"));
  for (const draft of drafts.filter(Boolean))
    draft.required ||= refusals.some(
      (line) => line.includes(`${draft.name}.nil?`) || line.endsWith(`unless ${draft.name}`),
    );
  const least = leastWords(code);
  return Array.from(drafts, (draft: Draft | undefined, at) => {
    const required = at < least || drafts.slice(at).some((each) => each?.required);
    return { name: `arg${at + 1}`, ...draft, required, nargs: draft?.nargs ?? (required ? undefined : "?") };
  });
}
