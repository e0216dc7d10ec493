import type { Analysis } from "../../../analysis/analysis.ts";
import { Command, type Draft } from "../../../analysis/command/command.ts";
import type { ReadRequest } from "../../language.ts";
import { afterBrackets, analyseText, type Lexicon } from "../shared/outline.ts";
import { grammar, type SyntaxNode } from "../shared/tree-sitter.ts";

const withPowerShell = grammar("powershell");

const POWERSHELL: Lexicon = {
  texts: /(<#[\s\S]*?(?:#>|$)|(?<![\w$`])#.*)|@(["'])\n[\s\S]*?(?:\n\2@|$)|"(?:`[\s\S]|[^"`])*"?|'[^']*'?/g,
  env: /\$env:(\w+)(?!\w| *=)/gi,
  effects: {
    calls: {
      "deletes-files": ["Remove-Item"],
      "uses-network": ["Invoke-WebRequest", "Invoke-RestMethod"],
      "pushes-or-deploys": ["git push", "docker push", "nuget push", "Publish-Module"],
      "destroys-data": ["database drop", "volume rm", "Remove-AzResourceGroup"],
    },
  },
};

const TYPES: [RegExp, Draft["type"]][] = [
  [/^(u?int\d*|u?long|byte)$/, "integer"],
  [/^(double|float|single|decimal)$/, "number"],
  [/^(bool|boolean|switch|switchparameter)$/, "boolean"],
];

const stringsIn = (text = "") =>
  [...text.matchAll(/'((?:''|[^'])*)'|"([^"$]*)"/g)].map(
    ([, single, double]) => single?.replaceAll("''", "'") ?? double ?? "",
  );

/** The sections of comment-based help, by `synopsis` or `parameter name`. */
function helpOf(comments: string[]): Map<string, string> {
  const block = comments.find((text) => /^[ \t]*\.(SYNOPSIS|DESCRIPTION|PARAMETER)\b/im.test(text)) ?? "";
  const sections = block.split(/^[ \t]*\.(?=[A-Za-z]+(?: +\S+)?[ \t]*$)/m).slice(1);
  return new Map(
    sections.map((section) => {
      const [heading = "", ...lines] = section.split("\n");
      return [
        heading.trim().replace(/ +/, " ").toLowerCase(),
        lines
          .map((line) => line.trim())
          .join("\n")
          .trim(),
      ];
    }),
  );
}

/** Where the script's own `param(…)` is: before it stand only attributes and `using` lines. */
function findParameters(code: string): { start: number; end: number } | undefined {
  const skipped = /\s*(?:using [^\n]*|(\[)|(param\s*\())/iy;
  for (let found = skipped.exec(code); found; found = skipped.exec(code)) {
    if (!found[1] && !found[2]) continue;
    const end = afterBrackets(code, skipped.lastIndex - 1);
    if (found[2]) return { start: skipped.lastIndex - found[2].length, end };
    skipped.lastIndex = end;
  }
  return undefined;
}

function parameterOf(node: SyntaxNode, command: Command, helpFor: (name: string) => string | undefined): Draft {
  const part = (type: string) => node.namedChildren.find((each) => each.type === type);
  const name = part("variable")?.text.replace(/[${}]/g, "") ?? "";
  const attributes = part("attribute_list")?.namedChildren.map(({ text }) => text) ?? [];
  const attribute = (kind: string) => attributes.filter((text) => text.toLowerCase().startsWith(`[${kind}(`)).join(" ");
  const kind =
    attributes.map((text) => text.toLowerCase().match(/^\[(?:\w+\.)*(\w+)(?:\[\])?\]$/)?.[1]).find(Boolean) ?? "";
  const type = TYPES.find(([pattern]) => pattern.test(kind))?.[1] ?? "string";
  const settings = attribute("parameter");
  const isInSet = /\bParameterSetName\b/i.test(settings);
  if (isInSet) command.miss("its parameters belong to sets, which cannot be mixed");
  if (/\bValueFromRemainingArguments\b/i.test(settings)) command.miss(`-${name} takes any further words`);
  const written = part("script_parameter_default")?.text.replace(/^=\s*/, "").trim() ?? "";
  const truth = /^\$(true|false)$/i.test(written) ? /true/i.test(written) : undefined;
  const text = /^('.*'|"[^$]*")$/s.test(written) ? stringsIn(written) : [];
  const fallback =
    truth ?? (/^-?\d+(\.\d+)?$/.test(written) ? Number(written) : text.length === 1 ? text[0] || undefined : undefined);
  // Only `-Name:false` turns a switch off, or reaches a [bool] as anything but text.
  const joined = type === "boolean" && (kind.startsWith("bool") || truth === true);
  const choices = stringsIn(attribute("validateset"));
  return {
    flags: [name, ...stringsIn(attribute("alias"))].map((each) => `-${each}`),
    help: helpFor(name) ?? stringsIn(settings.split(/HelpMessage/i)[1])[0],
    type,
    takesValue: joined || type !== "boolean",
    joined: joined || undefined,
    required: !isInSet && /\bMandatory\b(?!\s*=\s*(\$false|0))/i.test(settings),
    choices: choices.length ? choices : undefined,
    default: fallback,
  };
}

export async function readPowerShell({ file: { text } }: ReadRequest): Promise<Analysis> {
  const analysis = analyseText(text, POWERSHELL);
  const { code, passages } = analysis;
  const comments = passages.filter(({ kind }) => kind === "comment");
  const span = findParameters(code);
  // Help that stands in a function, or right above one, is that function's.
  const firstFunction = code.search(/\bfunction\s/i);
  const isOwn = ({ end }: { end: number }) => firstFunction === -1 || end < firstFunction - 2;
  const help = helpOf(comments.filter(isOwn).map((each) => each.text));
  const docstring = help.get("synopsis") || help.get("description");
  const readsWords = /\$args\b/i.test(code);
  if (!span) return { ...analysis, docstring, gap: readsWords ? "it reads $args by hand" : undefined };

  const root = new Command("powershell");
  await withPowerShell((forest) => {
    const source = text.slice(span.start, span.end);
    const tree = forest.parse(`${source}\n;`);
    const nodes = tree.descendantsOfType("script_parameter").filter(({ parent }) => parent?.parent?.startIndex === 0);
    if (tree.descendantsOfType("param_block")[0]?.hasError ?? true) root.miss("its param block could not be parsed");
    let from = span.start;
    for (const node of nodes) {
      const to = span.start + node.startIndex;
      const above = comments.findLast(
        ({ start }) => start > from && start < to && /\n[^\S\n]*$/.test(text.slice(from, start)),
      );
      root.add(parameterOf(node, root, (name) => help.get(`parameter ${name.toLowerCase()}`) ?? above?.text));
      from = span.start + node.startIndex + 1;
    }
  });
  if (/\bSupportsShouldProcess\b(?!\s*=\s*\$false)/i.test(code.slice(0, span.start)))
    root.add({
      flags: ["-WhatIf"],
      takesValue: false,
      type: "boolean",
      help: "Show what it would do, and do nothing.",
    });
  if (/\bdynamicparam\b/i.test(code)) root.miss("it adds parameters as it runs");
  if (readsWords) root.miss("it reads $args by hand");
  return { ...analysis, docstring, root };
}
