import { Command, type Draft } from "../../../analysis/command/command.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";
import { type Call, callOf, field, isList, partsOf, textOf, textsOf } from "./syntax.ts";

const SWITCH = /^(--(?:\[no-\])?[\w-]+|-[^-\s])(.*)$/;
const TYPES: Record<string, Draft["type"]> = { Integer: "integer", Float: "number", Numeric: "number" };

function optionOf({ args }: Call): Draft | undefined {
  const draft: Draft & { flags: string[] } = { flags: [], takesValue: false, type: "boolean" };
  const help: string[] = [];
  let type: Draft["type"] = "string";
  for (const node of args) {
    const text = textOf(node, true);
    const [, flag, value = ""] = text?.match(SWITCH) ?? [];
    if (flag && textOf(node) === undefined) return undefined;
    if (flag) {
      draft.flags.push(flag.replace("[no-]", "").replaceAll("_", "-"));
      if (flag.includes("[no-]")) draft.negation = flag.replace("[no-]", "no-");
      if (value.trim()) draft.takesValue = true;
      if (/^[ =]?\[/.test(value)) Object.assign(draft, { nargs: "?", joined: !value.startsWith(" ") || undefined });
    } else if (text !== undefined && node.type !== "simple_symbol") help.push(text);
    else if (isList(node)) draft.choices = textsOf(node).length ? textsOf(node) : undefined;
    else type = TYPES[node.text] ?? type;
  }
  if (draft.negation) draft.flags.push(draft.negation);
  return draft.flags.length ? { ...draft, help: help.join(" "), type: draft.takesValue ? type : "boolean" } : undefined;
}

/** The command line of a file that makes an OptionParser. */
export function readOptionParser(tree: SyntaxNode, code: string): Command | undefined {
  const calls = tree.descendantsOfType("call").flatMap((node) => {
    const call = callOf(node);
    return call ? { ...call, node } : [];
  });
  const made = calls.filter(
    ({ method, receiver }) => method === "new" && /^(::)?Opt(ionParser|Parse)$/.test(receiver ?? ""),
  );
  if (!made.length) return undefined;
  const root = new Command("OptionParser");
  if (made.length > 1) root.miss("it has more than one OptionParser");
  const names = new Set(
    made.flatMap(({ block, node }) =>
      [partsOf(field(block, "parameters"))[0]?.text, field(node.parent ?? undefined, "left")?.text].flatMap(
        (name) => name ?? [],
      ),
    ),
  );
  for (const call of calls) {
    const { method, receiver, args } = call;
    if (method === "order" || method === "order!") root.stopsAtOperand = true;
    if (/^(on|on_tail|on_head|define)$/.test(method)) {
      const draft = optionOf(call);
      if (draft) root.add(draft);
      else if (names.has(receiver ?? "")) root.miss("the name of an option is worked out as it runs");
    } else if (!/^(puts|abort|warn|print)$/.test(method) && args.some(({ text }) => names.has(text)))
      root.miss(`its parser is handed to ${method}, which may add options`);
  }
  if (tree.hasError) root.miss("its file could not be parsed");
  // What the parser leaves over is there for the taking.
  if (/\b(ARGV|argv|args)\b(?!\))|= *[\w@]+\.(parse|order|permute)/.test(code)) root.add({ name: "args", nargs: "*" });
  return root;
}
