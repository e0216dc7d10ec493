import { searchWords } from "../../../analysis/text/search-words.ts";
import { redactText } from "../../../trust/redact.ts";
import { remembered } from "../../../util/memo.ts";
import { oneLine } from "../../../util/text.ts";
import type { Mention } from "../../plugin.ts";
import type { Block } from "./blocks.ts";
import { type ShownCommand, shownCommands } from "./shell-lines.ts";

/** A command as a doc or a workflow shows it. It holds no secret. */
export interface Shown extends Pick<ShownCommand, "text" | "line" | "moved">, Pick<Mention, "meant" | "isEcho"> {
  words: string;
  purpose?: string;
  weight?: number;
  env?: string[];
}

const SHELL = /^((ba|z)?sh|shell(-?session|script)?|console|terminal|commandline|fish|te?xt|none|no-highlight|)$/i;
const FOR_CONTRIBUTORS =
  /\b(develop\w*|contribut\w*|hacking|test(s|ing)?|build(ing)?|compil\w+|lint\w*|format\w*|from source|local(ly)?|benchmark\w*|code (style|quality))\b/i;
const FOR_USERS =
  /\b(usage|quick ?start|examples?|your (own|project|app)|plugins?|packag(ers|ing)|releas\w+|deploy\w*|troubleshoot\w*)\b/i;

/** How far a file is written for contributors: not at all at 0, and at 1 only under their headings. */
export function audienceOf(path: string): number {
  if (/(^|\/)(AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md$/i.test(path)) return 5;
  if (/(^|\/)(CONTRIBUT|HACKING|DEVELOP|BUILD(ING)?\b|TESTING\b)[^/]*$/i.test(path) && path.split("/").length < 4)
    return 4;
  if (
    /(^|\/)(contribut\w*|develop(ment|ers?|ing)[\w-]*|dev|hacking|internals)(\/|\.\w+$)/i.test(path) &&
    !/plugin|extension/i.test(path)
  )
    return 3;
  return /(^|\/)README[^/]*$/i.test(path) &&
    path.split("/").length < 4 &&
    !/README[._-][a-z]{2}([_-]\w+)?\./i.test(path)
    ? 1
    : 0;
}

const plain = (text: string) =>
  oneLine(text.replace(/\]\([^)]*\)|\]\[[^\]]*\]|:\w+:(?=`)|[*[\]`]|<[^>]*>|^#+|\{#.*/g, "")).replace(
    /^[\s\d.)-]+|(?<![\s-])[\s-]+$/g,
    "",
  );
const sentencesOf = (text: string) => oneLine(text).split(/(?<=[a-z)`][.!?]) (?=[A-Z`])/);

/** The commands of a doc, each with its heading and the sentence that leads up to it. */
export function commandsOfDoc(blocks: Block[], audience: number, most: number): Shown[] {
  const found: Shown[] = [];
  let headings: { level: number; text: string }[] = [];
  let lead = "";
  // The commands of one block share its words.
  const wordsOf = new Map<string, string>();
  const add = (command: ShownCommand, sentence: string, isInline: boolean, isAlone = true) => {
    const titles = headings.map(({ text }) => text);
    const own = titles.slice(titles.length > 1 ? 1 : 0).join(" ");
    const isForContributors = audience > 1 || (audience === 1 && FOR_CONTRIBUTORS.test(own) && !FOR_USERS.test(own));
    const isInstruction = isForContributors && !command.isPart && !/releas|deploy|packager/i.test(own);
    const isWarning = /\b(never|don't|do not|avoid|instead of|rather than|no longer|deprecated|(no|not) `)/i.test(
      isInline || /^\W*(never|don't|do not|avoid) (run|use)\b/i.test(sentence) ? sentence : "",
    );
    const [comment, title] = [plain(command.comment ?? ""), isAlone ? plain(titles.at(-1) ?? "") : ""];
    const purpose =
      [comment, plain(sentence)].find(
        (text) => text && text.length < 200 && (text === comment || /\S \S+ \S/.test(text)),
      ) ?? title;
    const around = [titles.at(-1), command.comment ?? (isInline ? sentence : lead).slice(-400)].join("\n");
    found.push({
      text: redactText(command.text, { isCommand: true }),
      line: command.line,
      moved: command.moved,
      words: remembered(wordsOf, around, () => searchWords(around, 40)),
      purpose: redactText(purpose) || undefined,
      // "Add a `tool sync` command" speaks of one that may not exist.
      meant:
        isWarning || (isInline && sentence.includes(` a \`${command.text}\``))
          ? "never"
          : isForContributors
            ? "here"
            : undefined,
      weight: isInstruction && !isWarning ? audience + (isInline ? 0 : 0.5) : undefined,
    });
  };
  for (const block of blocks) {
    if (found.length >= most) break;
    if (block.is === "heading")
      [headings, lead] = [[...headings.filter(({ level }) => level < block.level), block], ""];
    else if (block.is === "prose") {
      lead = block.text;
      for (const { 0: whole, 1: role, 2: code = "", index } of block.text.matchAll(/(:\w+:)?`([^`]{1,200})`_*/g)) {
        // reStructuredText marks its links and references with backticks too.
        if (role || whole.endsWith("_") || (!/[ /.]/.test(code) && audience < 2)) continue;
        const line = block.line + block.text.slice(0, index).split("\n").length - 1;
        for (const command of shownCommands(oneLine(code), line)) {
          const sentence = sentencesOf(block.text).find((each) => each.includes(oneLine(whole))) ?? "";
          // In a list of commands, the words beside one describe it.
          add(command, sentence.replace(/^\W*`[^`]*`\W*|: *`[^`]*`\W*$/, ""), true);
        }
      }
    } else if (SHELL.test(block.language)) {
      const commands = shownCommands(block.text, block.line);
      // A sentence or a heading above several commands is about none of them alone.
      const isAlone = commands.length === 1;
      for (const command of commands) add(command, isAlone ? (sentencesOf(lead).at(-1) ?? "") : "", false, isAlone);
    }
  }
  return found.slice(0, most);
}
