import { posix } from "node:path";
import { searchWords } from "../analysis/text/search-words.ts";
import type { Example } from "../catalog/record.ts";
import { redactText } from "../trust/redact.ts";
import { groupBy, unlessEmpty } from "../util/json.ts";
import type { CommandAt, Resource, Source } from "./plugin.ts";
import { Callees, callOf, commandsIn } from "./shared/calls.ts";

/** A command that a doc or workflow shows, with the words around it. */
interface Mention extends CommandAt {
  words: string;
}

const MOST_EXAMPLES = 3;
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

function mention(text: string, index: number, around: (string | undefined)[]): Mention {
  return { text: redactText(text, { isCommand: true }), line: index + 1, words: searchWords(around.join("\n"), 40) };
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
        found.push(mention(command, index, [heading, own || paragraph.slice(-400)]));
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
        : commandsAt(lines, index, code).map((command) => mention(command, index, [title, label]));
    })
    .slice(0, MOST_MENTIONS);
}

interface Use extends Example {
  resource: Resource;
  words: string;
  /** It shows how to run it, and does not only name the file. */
  isCall: boolean;
}

/** Lists nothing. It gives the resources of earlier sources their examples, and the words around those. */
export const mentions: Source<Mention[]> = {
  name: "mentions",
  wants: ({ name, path }) => (IS_DOC.test(name) && !IS_HISTORY.test(name)) || IS_WORKFLOW.test(path),
  isOptional: true,
  read: ({ path, text }) =>
    unlessEmpty(
      (IS_WORKFLOW.test(path) ? mentionsInWorkflow : mentionsInDoc)(
        text.split("\n").map((line) => line.slice(0, 2000)),
      ),
    ),

  list(files, { resources }) {
    const inTasks = resources.flatMap(({ path, name, description, runs, calls = [], record }) => {
      if (!calls.length) return [];
      const words = searchWords(
        `${name} ${description === runs?.description || description?.startsWith("Runs: ") ? "" : description}`,
        40,
      );
      const facts = calls.flatMap(({ text, line }) =>
        commandsIn(text).map((command) => ({ text: command, line, words })),
      );
      return { path, facts, folder: record.cwd };
    });
    const callers = [...files.map((file) => ({ ...file, folder: undefined })), ...inTasks].filter(
      ({ facts }) => facts.length,
    );
    const callees = new Callees(callers.length ? resources : []);
    const uses = callers.flatMap(({ path, facts, folder }) =>
      facts.flatMap(({ text, line, words }): Use[] => {
        const call = callOf(text);
        const resource = call && callees.find(call, folder ? [folder] : [posix.dirname(path), "."]);
        if (!resource || (folder && resource.kind === "task")) return [];
        return [
          {
            resource,
            words,
            commandLine: text,
            path,
            line,
            isCall: folder !== undefined || text.includes(" ") || text.startsWith("."),
          },
        ];
      }),
    );
    for (const [{ record }, own] of groupBy(uses, ({ resource }) => resource)) {
      const distinct = own.filter(
        (use, index) =>
          index < 200 && use.isCall && own.findIndex(({ commandLine }) => commandLine === use.commandLine) === index,
      );
      // What a README shows was written for people.
      const ranked = distinct.toSorted((a, b) => Number(/readme/i.test(b.path)) - Number(/readme/i.test(a.path)));
      record.examples = unlessEmpty(
        ranked.slice(0, MOST_EXAMPLES).map(({ commandLine, path, line }) => ({ commandLine, path, line })),
      );
      record.useTerms = searchWords([...new Set(own.map(({ words }) => words))].join("\n"), 150) || undefined;
    }
    return [];
  },
};
