import { posix } from "node:path";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { lineIndex, oneLine } from "../../../util/text.ts";
import type { Ban, Mention } from "../../mention.ts";
import type { Readers } from "./audience.ts";
import { readersOfSection } from "./audience.ts";
import { banInComment, banInHeading, banInLeadIn, banOnInlineCode } from "./bans.ts";
import type { Block } from "./blocks.ts";
import { folderAtEnd, shownSteps, standsAlone } from "./shell-lines.ts";

/** A command as a doc or a workflow shows it. */
export type Shown = Omit<Mention, "path" | "by" | "folder" | "isPlaced">;

const SHELL_LANGUAGES = new Set([
  ...["", "sh", "bash", "zsh", "fish", "shell", "shell-session", "shellsession", "shellscript", "console", "terminal"],
  ...["commandline", "text", "txt", "none", "no-highlight"],
]);
const INLINE_CODE = /(:\w+:)?`([^`]{1,200})`_*/g;
const MAY_BE_COMMAND = /^(\$ |\w+=\S* )|^[$./]*[a-z\d_.{][\w./{}-]*(\s+[^\s=:({]|$)|^\$\{?\w+\}?\//;
const SENTENCE_END = /(?<=[a-z)`][.!?])\s+(?=[A-Z`*])/g;
/** Of a longer sentence, only this much on either side of some code is read. */
const NEAR = 300;

const plainText = (text: string) =>
  oneLine(text.replace(/\]\([^)]*\)|\]\[[^\]]*\]|:\w+:(?=`)|[*[\]`]|<[^>]*>|^#+|\{#.*/g, "")).replace(
    /^[\s\d.)-]+|(?<![\s-])[\s-]+$/g,
    "",
  );

function shownClone(text: string): string | undefined {
  const words = text
    .split("\n")
    .findLast((line) => line.includes(" clone "))
    ?.split(" ");
  const address = words?.find((word) => /^(\w+:\/\/|git@)/.test(word));
  return address && posix.basename(address, ".git");
}

/** Goes through a doc's blocks, and knows the headings and the paragraph above each. */
class DocReader {
  readonly shown: Shown[] = [];
  private headings: { level: number; text: string }[] = [];
  private readers: Readers;
  /** Where the section's earlier blocks have left the reader, and what they have cloned. */
  private folder: string | undefined;
  private cloned: string | undefined;
  private lead: Extract<Block, { is: "prose" }> | undefined;
  private listBan: Ban | undefined;
  private readonly audience: number;
  private readonly most: number;

  constructor(audience: number, most: number) {
    this.audience = audience;
    this.most = most;
    this.readers = readersOfSection([], audience);
  }

  read(block: Block): void {
    if (block.is === "heading") {
      this.headings = [...this.headings.filter(({ level }) => level < block.level), block];
      this.readers = readersOfSection(
        this.headings.map(({ text }) => text),
        this.audience,
      );
      this.lead = this.listBan = this.folder = this.cloned = undefined;
    } else if (block.is === "prose") {
      if (!block.isListItem) this.listBan = undefined;
      else if (this.lead && !this.lead.isListItem) this.listBan = banInLeadIn(this.lead.text);
      this.readProse(block);
      this.lead = block;
    } else if (SHELL_LANGUAGES.has(block.language.toLowerCase())) this.readCode(block);
  }

  private get title(): string {
    return this.headings.at(-1)?.text ?? "";
  }

  private readProse({ text, line: firstLine }: { text: string; line: number }): void {
    const lineAt = lineIndex(text);
    for (const { 0: whole, 1: role, 2: code = "", index } of matchesOf(text, INLINE_CODE)) {
      if (this.shown.length >= this.most) return;
      // reStructuredText marks its links and references with backticks too.
      if (role || whole.endsWith("_") || !/^[\w$.]/.test(code) || (!/[ /.]/.test(code) && this.audience < 2)) continue;
      const line = firstLine + lineAt(index) - 1;
      // Most inline code is a name or a piece of some program, which is told without parsing it.
      const steps = MAY_BE_COMMAND.test(code) ? shownSteps(oneLine(code), line) : [];
      if (!steps.length) continue;
      const end = index + whole.length;
      const before =
        text
          .slice(Math.max(index - NEAR, 0), index)
          .split(SENTENCE_END)
          .at(-1) ?? "";
      const after = `\`${text.slice(end, end + NEAR)}`.split(SENTENCE_END)[0]?.slice(1) ?? "";
      const sentence = before + whole + after;
      const ban = banOnInlineCode(
        sentence,
        before.length,
        before.length + whole.length,
        this.listBan ?? banInHeading(this.title),
      );
      // In a list of commands, the words beside one describe it.
      const description = oneLine(sentence).replace(/^\W*`[^`]*`\W*|: *`[^`]*`\W*$/, "");
      // "Add a `tool sync` command" speaks of one that may not exist.
      const isImagined = before.endsWith(" a ") || /^\W*(suppose|imagine)\b/i.test(before);
      for (const step of steps)
        this.add(
          { step, ban, isInline: true, contextLines: [line, line], ...(isImagined && { isForThisCheckout: false }) },
          description,
          this.title,
        );
    }
  }

  private readCode({ text, line }: { text: string; line: number }): void {
    const inFolder = (cwd: string | undefined) =>
      cwd?.startsWith("..") && this.folder ? posix.join(this.folder, cwd) : (cwd ?? this.folder);
    const steps = shownSteps(text, line)
      .slice(0, this.most)
      .map((step) => ({ ...step, cwd: inFolder(step.cwd) }));
    if (this.audience && text.includes("cd ")) this.folder = inFolder(folderAtEnd(text));
    // git is plumbing, so its lines are not among the steps.
    if (text.includes(" clone ")) this.cloned = shownClone(text) ?? this.cloned;
    const { lead } = this;
    const blockBan = steps.length ? (banInLeadIn(lead?.text ?? "") ?? banInHeading(this.title)) : undefined;
    const contextLines: Shown["contextLines"] = lead && [lead.line, lead.line + lead.text.split("\n").length - 1];
    // A sentence or a heading above several commands is about none of them alone.
    const isAlone = steps.length === 1;
    const sentence = isAlone
      ? (oneLine(lead?.text.slice(-2 * NEAR) ?? "")
          .split(SENTENCE_END)
          .at(-1) ?? "")
      : "";
    let commentBan: Ban | undefined;
    for (const [at, step] of steps.entries()) {
      // A comment holds for the lines below it, up to the next blank line.
      if (step.comment || step.line > (steps[at - 1]?.line ?? 0) + 1) commentBan = banInComment(step.comment ?? "");
      const ban = commentBan ?? blockBan;
      this.add(
        {
          step,
          ban,
          contextLines: step.comment ? undefined : contextLines,
          cloned: step.cwd ? this.cloned : undefined,
        },
        sentence,
        isAlone ? this.title : "",
      );
      if (
        text
          .split("\n", step.line - line + 1)
          .at(-1)
          ?.includes(" #")
      )
        commentBan = undefined;
    }
  }

  private add(shown: Shown, sentence: string, title: string): void {
    const isForTeam = this.readers === "contributors" || this.readers === "maintainers";
    const { step, ban, isInline, isForThisCheckout = isForTeam || undefined } = shown;
    const needsProof = this.readers === "unknown" && !isInline;
    const isInstruction =
      (needsProof || (this.readers === "contributors" && isForThisCheckout)) && standsAlone(step) && !ban;
    const said = plainText(sentence);
    const purposes = [plainText(step.comment ?? ""), /\S \S+ \S/.test(said) ? said : "", plainText(title)];
    this.shown.push({
      ...shown,
      label: this.title || undefined,
      purpose: purposes.find((text) => text && text.length < 200),
      audience: isInstruction ? this.audience : undefined,
      isForThisCheckout,
      needsProof: needsProof || undefined,
    });
  }
}

/** The commands of a doc, each with its heading and the sentence that leads up to it. */
export function commandsOfDoc(blocks: Block[], audience: number, most: number): Shown[] {
  const reader = new DocReader(audience, most);
  for (const block of blocks) if (reader.shown.length < most) reader.read(block);
  return reader.shown.slice(0, most);
}
