import { posix } from "node:path";
import type { EffectName } from "../../../catalog/record.ts";
import { firstSentence, oneLine } from "../../../util/text.ts";
import { inside, keywordValues, strings, type Token, tokenize } from "../shared/tokens.ts";

/** A target that `bazel run` starts. */
export interface Target {
  name: string;
  line: number;
  description?: string;
  effects?: EffectName[];
  /** Its rule makes it a tool, wherever it lies. */
  isTool: boolean;
  /** The script that it starts with no words of its own, from its package. */
  main?: string;
}

const PUSHES: Pick<Target, "description" | "effects"> = {
  description: "Push the container image.",
  effects: ["pushes-or-deploys", "uses-network"],
};
const TOOL_RULES = new Map<string, Pick<Target, "description" | "effects">>([
  ["buildifier", { description: "Format the Bazel files." }],
  ["gazelle", { description: "Generate and update the BUILD files." }],
  ["format_multirun", { description: "Format the code." }],
  ["refresh_compile_commands", { description: "Write compile_commands.json for editors." }],
  ["oci_load", { description: "Load the container image into the local daemon." }],
  ["oci_push", PUSHES],
  ["container_push", PUSHES],
  ["multirun", {}],
]);

function commentAbove(lines: string[], line: number): string | undefined {
  let start = line - 1;
  while (lines[start - 1]?.startsWith("#")) start--;
  const comment = lines.slice(start, line - 1).map((text) => text.replace(/^#+/, ""));
  const text = oneLine(comment.filter((each) => !/^\s*(gazelle:|buildifier:|keep$|TODO)/.test(each)).join(" "));
  // The comment that opens a file is about the file, and a remark does not say what a target is for.
  const isRemark = /^(when|if|note|we|see|only)\b/i.test(text);
  return start > 0 && text && !isRemark ? firstSentence(text) : undefined;
}

function readTarget({ text: rule, line }: Token, attributes: Map<string, Token[]>, lines: string[]): Target[] {
  const values = (key: string) => strings(attributes.get(key) ?? []);
  const [name] = values("name");
  const known = TOOL_RULES.get(rule);
  if (!name || attributes.get("name")?.length !== 1 || !(known || rule.endsWith("_binary"))) return [];
  if (attributes.has("linkshared") || attributes.has("testonly")) return [];
  const sources = values("srcs");
  const [main] = attributes.has("main")
    ? values("main")
    : sources.filter((source) => sources.length === 1 || posix.parse(source).name === name);
  const onlyChecks = rule === "buildifier" && /^(check|diff)$/.test(values("mode")[0] ?? "");
  return [
    {
      name,
      line,
      effects: known?.effects,
      description: onlyChecks
        ? "Check the formatting of the Bazel files."
        : (known?.description ?? commentAbove(lines, line)),
      isTool: known !== undefined,
      main: /^[\w/-]+\.(py|sh)$/.test(main ?? "") && !attributes.has("args") ? main : undefined,
    },
  ];
}

export function readTargets(text: string): Target[] {
  const tokens = tokenize(text, "hash");
  const lines = text.split("\n");
  return tokens.flatMap((token, at) => {
    const attributes = token.kind === "word" ? inside(tokens[at + 1], "(") : undefined;
    return attributes ? readTarget(token, keywordValues(attributes, "="), lines) : [];
  });
}
