import { commandsIn } from "../analysis/text/command-line.ts";
import { searchWords } from "../analysis/text/search-words.ts";
import { redactText } from "../trust/redact.ts";
import { unlessEmpty } from "../util/json.ts";
import { oneLine } from "../util/text.ts";
import type { Mention as FullMention, Plugin } from "./plugin.ts";

type Mention = Omit<FullMention, "path" | "by">;

const MOST_MENTIONS = 300;
const LONGEST_COMMAND = 400;
const IS_DOC = /\.(mdx?|markdown|rst|adoc)$|^README(\.txt)?$/i;
const IS_HISTORY = /^(CHANGE|HISTORY|NEWS|RELEASE[-_]?NOTES|LICEN[SC]E)/i;
const IS_WORKFLOW =
  /(^|\/)(\.(github|gitea|forgejo)\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config|\.travis|azure-pipelines|bitbucket-pipelines)\.ya?ml$/;
/** Most lines of code are no command: they open with punctuation, or with a call or an assignment. */
const MAY_BE_A_COMMAND = /^(\w+=\S* +)*(\.{0,2}\/|\$\{?\w+\}?\/)?[\p{L}\p{N}_.][\p{L}\p{N}_./-]*( (?![=:({]).*)?$/u;
const NEVER_OURS =
  /^(cd|ls|git|echo|cat|mkdir|cp|mv|rm|export|import|from|const|let|var|def|class|if|for|return|pip3?|brew|apt(-get)?|curl|docker|the|this|a)\b(?![./_-])/i;

/** The commands in a line of code, with their continuation lines. */
function commandsAt(lines: string[], index: number, code: string): string[] {
  let whole = code.trim().replace(/^[$%>] +/, "");
  for (let next = index + 1; whole.endsWith("\\") && next < index + 20; next++)
    whole = `${whole.slice(0, -1).trim()} ${lines[next]?.trim() ?? ""}`;
  if (whole.length > LONGEST_COMMAND) return [];
  return commandsIn(whole.replace(/\s+#.*/, "")).filter(
    (command) => MAY_BE_A_COMMAND.test(command) && !NEVER_OURS.test(command),
  );
}

function mention(text: string, index: number, around: (string | undefined)[], purpose?: string): Mention {
  const sentence = oneLine(purpose?.replace(/^[\s#*-]+|[*`]|\]\([^)]*\)|\[/g, "") ?? "")
    .split(/(?<=[.!?]) /)
    .at(-1);
  return {
    text: redactText(text, { isCommand: true }),
    line: index + 1,
    words: searchWords(around.join("\n"), 40),
    purpose: sentence && sentence.length < 240 ? redactText(sentence) : undefined,
  };
}

function mentionsInDoc(lines: string[]): Mention[] {
  const found: Mention[] = [];
  let [heading, paragraph, comment] = ["", "", ""];
  let [isFenced, isNewParagraph] = [false, true];
  for (const [index, line] of lines.entries()) {
    if (found.length >= MOST_MENTIONS) break;
    if (/^\s*(```|~~~)/.test(line)) [isFenced, isNewParagraph, comment] = [!isFenced, true, ""];
    else if (isFenced || (/^( {4}|\t| +\$ )/.test(line) && !/^\s*[-*\d]|`/.test(line))) {
      if (/^\s*# /.test(line) || !line.trim()) comment = line;
      if (lines[index - 1]?.endsWith("\\")) continue;
      // A comment on the command says more about it than the paragraph above a block of many.
      const own = line.match(/\s# (.*)/)?.[1] ?? comment.trim();
      for (const command of commandsAt(lines, index, line))
        found.push(mention(command, index, [heading, own || paragraph.slice(-400)], own || paragraph));
      isNewParagraph = true;
    } else if (/^#{1,6} |^=+ /.test(line) || /^([=~^-])\1{2,}$/.test(lines[index + 1] ?? ""))
      [heading, paragraph] = [line, ""];
    else if (!line.trim() || /^([=~^-])\1{2,}$|^\.\. /.test(line)) isNewParagraph = true;
    else {
      const standsAlone = /^\s*([-*+|]|\d+\.)/.test(line);
      paragraph = isNewParagraph || standsAlone ? line : `${paragraph.slice(-400)} ${line}`;
      isNewParagraph = false;
      const goesOn = !standsAlone && !/^\s*([-*+|#`]|\d+\.)/.test(lines[index + 1] ?? "");
      for (const [, code = ""] of line.matchAll(/`([^`]+)`/g)) {
        if (!/[ /.]/.test(code)) continue;
        const around = [heading, paragraph, goesOn ? lines[index + 1] : ""].map((text) =>
          text?.replace(/`+[^`]*`+/g, " "),
        );
        for (const command of commandsAt([], 0, code)) found.push(mention(command, index, around));
      }
    }
  }
  return found;
}

function mentionsInWorkflow(lines: string[]): Mention[] {
  const title = lines.find((line) => line.startsWith("name:"))?.slice(5);
  let label: string | undefined;
  return lines
    .flatMap((line, index) => {
      if (/^\s*- \w+:/.test(line)) label = undefined;
      label =
        line
          .match(/^\s*(?:- )?(?:name:|#) *(.*)|^ {0,2}(?!script|steps|jobs)([\w-]+):\s*$/)
          ?.slice(1)
          .find(Boolean) ?? label;
      const code = line.replace(/^\s*(- )?((run|script|command):)?\s*/, "").replace(/^(["'])(.*)\1$/, "$2");
      return lines[index - 1]?.endsWith("\\")
        ? []
        : commandsAt(lines, index, code).map((command) =>
            mention(command, index, [title, label], label?.includes(" ") ? label : undefined),
          );
    })
    .slice(0, MOST_MENTIONS);
}

export const docs: Plugin<Mention[]> = {
  name: "docs",
  about: {
    group: "Project",
    title: "Docs and CI workflows",
    reads: "Calls of other entries, as their examples and as evidence",
  },
  wants: ({ name, path }) => (IS_DOC.test(name) && !IS_HISTORY.test(name)) || IS_WORKFLOW.test(path),
  isOptional: true,
  summarise: ({ path, text }) =>
    unlessEmpty(
      (IS_WORKFLOW.test(path) ? mentionsInWorkflow : mentionsInDoc)(
        text.split("\n").map((line) => line.slice(0, 2000)),
      ),
    ),

  discover: (files) => ({
    mentions: files.flatMap(({ path, facts }) =>
      facts.map((each): FullMention => ({ ...each, path, by: IS_WORKFLOW.test(path) ? "ci" : "docs" })),
    ),
  }),
};
