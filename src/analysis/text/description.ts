import { oneLine, shorten, wordsOfName } from "../../util/text.ts";

/** Far past any real summary: it only stops a file with no blank line from becoming its own description. */
const LONGEST = 1000;

/** How a comment for a linter, a formatter or an interpreter starts. */
const DIRECTIVES = [
  ...["shellcheck", "pylint:", "flake8:", "ruff:", "mypy:", "pyright:", "type: ignore", "noqa", "fmt:", "isort:"],
  ...["pragma", "frozen_string_literal", "typed:", "rubocop:", "requires -", "eslint", "biome-ignore"],
  ...["prettier-ignore", "jshint", "istanbul ", "c8 ", "deno-lint", "tslint:", "oxlint-", "oxfmt-ignore"],
  ...[
    "stylelint-",
    "dprint-ignore",
    "deno-fmt-ignore",
    "v8 ignore",
    "cspell:",
    "codespell:",
    "phpcs:",
    "nolint",
    "ty:",
  ],
];
/** The fields of a file's header, each of which has a colon after it. */
const HEADER_FIELDS = [
  ...["author", "maintainer", "contact", "email", "e-mail", "date", "created", "modified", "updated", "version"],
  ...[
    "licence",
    "license",
    "file",
    "filename",
    "script",
    "script name",
    "name",
    "owner",
    "status",
    "homepage",
    "source",
  ],
];

/** Lines for tools, and lines of bookkeeping. */
const NOISE = new RegExp(
  [
    /-\*-.*-\*-|^(vim?|ex): ?(set? |\w+[=:]|\w+$)|^(en)?coding[:=]|^kate:|^Local Variables:|^[a-z]+: -\w+$|^\/\/\/|^<reference /,
    new RegExp(`^(${DIRECTIVES.join("|")})`),
    /^(globals? \w+,|@(?!file|desc|brief|overview|summary)[\w-]+)/,
    // What the generators of Laravel, Symfony and Cobra leave for the author to replace.
    /^(Command description|Add a short description for your command|A brief description of your \w+)\.?$/,
    /^#?!\/|^\[(START|END) [\w -]+\]$/,
    /^(\w+ )?Copyright (\(c\)|©|\d{4})|^:(module|(module)?author|copyright|licen[sc]e|platform|version):/,
    /^(SPDX-|Copyright\b|\(c\) |©|All rights reserved|\$(Id|Header|Revision|Date)\b|https?:\/\/\S+$|SBATCH|PBS -|TODO|FIXME|XXX)/,
    new RegExp(String.raw`^(${HEADER_FIELDS.join("|")}|Last \w+)s? *:`),
    /^((Originally )?(Written|Created|Contributed|Modified|Maintained)|Author|By) (by|on|in|\w+ \w+ *[<(,])|^\d{1,4}[-/]\w{1,3}[-/]\d{2,4}\b|^[^<]{0,50}<\S+@\S+>[.,]?$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);
/** Bookkeeping that may go on in a list below it. */
const CREDITS =
  /^Copyright\b|^(Authors?|Maintainers?) *:|^(Contributors|Thanks to|History|Change ?log|TODO|Pending) *:$/i;
/** Says where the code came from, not what it does. */
const PROVENANCE =
  /^this (script|file|code|program|module) (was|is) (\w+ )?(copied|taken|downloaded|forked|adapted|borrowed) from\b|^\S+ (was|is) originally (the work|written)\b/i;
/** Patterns for the phrases that mark a licence's text. */
const LICENCE_PHRASES = [
  "licen[sc]ed (under|to)",
  "under the (terms|\\w+ licen[sc]e|GNU|GPL|MIT|BSD|Apache)",
  "is free software",
  "without (any )?warrant",
  "permission (is hereby|to use, copy)",
  "redistributions? (and use|of source|in binary)",
  "GNU (Lesser |Affero |Library )?General Public",
  "LICEN[SC]E(\\.\\w+)? file",
  "(MIT|BSD|Apache|GPL|ISC)(-style)? licen[sc]e",
  "the Licen[sc]e",
  "copyright (notice|holder|ownership)",
  "public domain",
  "provided .as is.",
  "this file is part of",
  "do not edit",
  "required by applicable law",
  "common-licenses",
  "(used|modified) with permission",
  "Mozilla Public",
  "Free Software Foundation",
];
const LICENCE = new RegExp(`\\b(${LICENCE_PHRASES.join("|")})`, "i");
const LICENCE_OPENING = /^(this|the|it|you|use of|see|redistribution|on \w+ systems)\b/i;
export const isLicence = (text: string) => LICENCE.test(text);
const USAGE_HEADINGS = [
  ...["usage", "synopsis", "example", "examples", "options", "arguments", "args", "parameters", "requires"],
  ...["requirements", "dependencies", "environment", "note", "notes", "see also"],
];
const USAGE = new RegExp(
  String.raw`^(${USAGE_HEADINGS.join("|")})\b *(:|$)|^(\$ |\./|-{1,2}\w)|^\.(PARAMETER|EXAMPLE|NOTES)`,
  "i",
);
/** A command line, with the variables that are set for it. */
const COMMAND =
  /^(For example: )?([A-Z_]+=\S+ +)*((python[\d.]*|node|npx|bash|sh|uvx|torchrun|deepspeed) +(-|\S+\.\w+( |$))|(pip3?|uv|npm|pnpm|yarn|poetry|conda|accelerate|docker) (install|run|pip|add|launch|compose|exec) )|^([a-z]\S*|[A-Z_]+=\S+) (.* )?\\$|^([A-Z_]+=\S+ +)+[a-z]\S* .*--\w/;
/** A few words over an example, as "Full training:" is. */
const CAPTION = /^#+ \S+( \S+){0,5}$|^\S+( \S+){0,4}:$/;
const LABEL =
  /^(@(file(overview)?|description|desc|brief|overview|summary)\b|:synopsis:|(description|purpose|summary|about|abstract|overview) *(:|$)|\.(SYNOPSIS|DESCRIPTION)$|NAME$|=head1 .*)\s*/i;
const RULER = /^[^\p{L}\p{N}]*$/u;

function paragraphsOf(text: string): string[] {
  const paragraphs: string[][] = [[]];
  let [skipping, isFenced] = [false, false];
  let creditsAt: number | undefined;
  // Inline script metadata is no prose.
  for (const written of text.replace(/^\/\/\/ script$.*?^\/\/\/$/ms, "").split("\n", 200)) {
    const line = written.trim().replace(/^[#*=-]{2,} +| +[#*=-]{2,}$| +#$/g, "");
    const isFence = /^```\w*$/.test(line);
    if (isFence) isFenced = !isFenced;
    if (isFence || isFenced || COMMAND.test(line)) {
      const above = paragraphs.findLast((lines) => lines.length);
      if (CAPTION.test(above?.at(-1) ?? "")) above?.pop();
      paragraphs.push([]);
      skipping = !isFence;
      continue;
    }
    const indent = written.search(/\S/);
    const isCredited = creditsAt !== undefined && (indent > creditsAt || /^[-*] /.test(line));
    if (isCredited && !LABEL.test(line) && !LICENCE.test(line)) continue;
    creditsAt = CREDITS.test(line) ? indent : undefined;
    const [isLabelled, isNoise] = [LABEL.test(line), NOISE.test(line) || CREDITS.test(line)];
    const isBreak = RULER.test(line) || isLabelled || isNoise || USAGE.test(line);
    const last = paragraphs.at(-1)?.at(-1) ?? "";
    // The line above credits may introduce them, and the one above a licence's key phrase may start the same sentence.
    const leadsIn = CREDITS.test(line)
      ? /(:|\b(is|are|by))$/.test(last)
      : !isBreak && LICENCE.test(line) && LICENCE_OPENING.test(last) && !/[.!]$/.test(last);
    if (leadsIn) paragraphs.at(-1)?.pop();
    if (isBreak || LICENCE.test(line)) paragraphs.push([]);
    if (RULER.test(line) || isLabelled) skipping = false;
    else if (USAGE.test(line) || PROVENANCE.test(line) || (LICENCE.test(line) && !/^(SPDX-|Licen[sc]e *:)/i.test(line)))
      skipping = true;
    if (!skipping && !RULER.test(line) && !isNoise) paragraphs.at(-1)?.push(line.replace(LABEL, ""));
  }
  return paragraphs
    .map((lines) => oneLine(lines.map((line) => line.replace(/^# /, "")).join(" ")).replace(/^`+([^`]+)`+/, "$1"))
    .filter((paragraph) => paragraph && !LICENCE.test(paragraph));
}

const AFTER_NAME = /^(?:\.\w+|\(\d\))?(?: v?\d[\d.]*)?(?:$| *(?::|[-–—]+ |[–—]) *| (?=\p{Lu}))/u;

/** Drops the file's own name from the front, as in "backup.sh - Copy the database". */
function withoutName(paragraph: string, fileName: string): string {
  const stem = fileName.replace(/\.\w+$/, "");
  const [folder = ""] = paragraph.match(/^\S*\//) ?? [];
  const rests = [fileName, stem, stem.replace(/-[^-]+$/, "")]
    .filter((name) => paragraph.startsWith(name, folder.length))
    .map((name) => paragraph.slice(folder.length + name.length));
  return (rests.find((rest) => AFTER_NAME.test(rest))?.replace(AFTER_NAME, "") ?? paragraph).replace(
    /^[\w./-]+\.(py|sh|[cm]?[jt]s|pl|rb)( *(:|[-–—]+) +|$)/,
    "",
  );
}

/** The words of a comment that only labels the lines below it, as "Default values" does. */
const LABEL_WORDS = new Set(
  `case in from run cd go change into first when stop execute it at
  default defaults value values constant constants config configuration setting settings variable variables vars global globals
  import imports color colors colour colours code codes output for helper helpers function functions setup set up logging logger log
  exit on error errors if any a an the and of to command commands fails fail failure immediately strict mode parse line argument
  arguments args option options flags main script directory dir root path paths project repo repository workspace current get
  this environment env ansi terminal load common source enable debug bash shell safe safety sane unofficial entry point standard library`.split(
    /\s+/,
  ),
);
const NAMES =
  /^(\p{Lu}[\p{Ll}.'-]+( \p{Lu}[\p{L}.'-]*){1,3}( *[<(][^>)]*[>)])?(,? and |, *| *& *|[.,]?$)){2,}$|^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+,? .{0,40}\b(19|20)\d\d\.?$/u;

/** Whether a paragraph tells more than the file's name does. */
function saysSomething(paragraph: string, fileName: string): boolean {
  if (paragraph.length > 200) return true;
  if (/^#?(end)?region\b/.test(paragraph) || NAMES.test(paragraph)) return false;
  const [words, own] = [wordsOfName(paragraph), new Set([...wordsOfName(fileName), "script"])];
  // A sentence may well repeat the name. A banner or a title only does that.
  const isTitle = !/\p{Ll}/u.test(paragraph) || !/ \p{Ll}|\.$/u.test(paragraph);
  return !words.every((word) => LABEL_WORDS.has(word)) && !(isTitle && words.every((word) => own.has(word)));
}

const ABOUT_CODE = /\bentry[ -]?point|\b(this|main) (module|function|file)\b/i;

/** Of what a package says of itself and what its one command says, the one that tells more. */
export function fullerOf(ofPackage: string, ofCommand: string, name: string): string {
  const idle = new Set([...wordsOfName(name), "cli", "tool", "interface", "utility"]);
  const weightOf = (text: string) =>
    new Set(wordsOfName(text).filter((word) => !idle.has(word) && !LABEL_WORDS.has(word))).size;
  return !ABOUT_CODE.test(ofCommand) && weightOf(ofCommand) > weightOf(ofPackage) ? ofCommand : ofPackage;
}

/** The author's summary: the first paragraph of these texts that is not a licence, a modeline, usage or bookkeeping. */
export function describeFrom(texts: (string | undefined)[], fileName: string): string | undefined {
  let heading: string | undefined;
  for (const text of texts) {
    // A lone word is a title, unless its language does without spaces.
    const found = paragraphsOf(text ?? "")
      .map((paragraph) => withoutName(paragraph, fileName))
      .find(
        (paragraph) =>
          /\p{L}\S* +\S*\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u.test(paragraph) &&
          !/^%prog|^\S+ \[/.test(paragraph) &&
          saysSomething(paragraph, fileName),
      );
    const summary = found && shorten(found.replace(/[\b]/g, ""), LONGEST);
    // A heading over some notes is the last resort.
    if (summary && !/^.{0,60}:$/.test(summary)) return summary;
    heading ??= summary;
  }
  return heading;
}
