import type { Command, Draft } from "../../analysis/command/command.ts";
import type { Library, Reading } from "../../analysis/command/library.ts";
import { textOf, Unknown } from "../../analysis/evaluate/values.ts";
import { helpForWord, parseUsage, type UsageText } from "../../analysis/text/usage.ts";
import type { LibraryPlugin } from "../plugin.ts";

interface Word {
  text: string;
  isOptional: boolean;
  repeats: boolean;
  /** The words that may stand in its place, itself included. */
  alternatives: Word[];
}

/** The words of one usage pattern, after the program's name. */
function wordsOf(synopsis: string): Word[] {
  const words: Word[] = [];
  const open: { bracket: string; from: number }[] = [];
  let [lastFrom, afterBar] = [0, false];
  for (const text of synopsis.match(/\.\.\.|[[\]()|]|(?:<[^>]*>|[^\s[\]()|.<]|\.(?!\.))+/g)?.slice(1) ?? []) {
    if (text === "[" || text === "(") open.push({ bracket: text, from: words.length });
    else if (text === "]" || text === ")") lastFrom = open.pop()?.from ?? 0;
    else if (text === "|") afterBar = true;
    else if (text === "...") for (const word of words.slice(lastFrom)) word.repeats = true;
    else {
      const word: Word = {
        text,
        isOptional: open.some(({ bracket }) => bracket === "["),
        repeats: false,
        alternatives: (afterBar && words.at(-1)?.alternatives) || [],
      };
      word.alternatives.push(word);
      [lastFrom, afterBar] = [words.push(word) - 1, false];
    }
  }
  return words;
}

function describedOptions({ options }: UsageText): Draft[] {
  return options.map(({ flags, value, help }) => ({
    flags,
    help,
    takesValue: value !== undefined,
    type: value === undefined ? "boolean" : "string",
    default: value === undefined ? undefined : help.match(/\[default: (.*?)\]/i)?.[1],
  }));
}

const isLiteral = ({ text }: Word) => /^[a-z][\w:-]*$/.test(text) && text !== "options";

function readPattern(root: Command, words: Word[], usage: UsageText, described: Draft[], reading: Reading): void {
  let commands = [root];
  let isInPath = true;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const { text, isOptional, repeats, alternatives } = word;
    if (text === "options" || text === "--" || text === "-") continue;
    if (text.startsWith("-")) {
      const [written = "", value] = text.split("=");
      const isKnown = described.some(({ flags }) => flags?.includes(written));
      for (const flag of isKnown || written.startsWith("--")
        ? [written]
        : [...written.slice(1)].map((letter) => `-${letter}`)) {
        const option = described.find(({ flags }) => flags?.includes(flag)) ?? {
          flags: [flag],
          takesValue: value !== undefined,
          type: value ? "string" : "boolean",
        };
        if (option.takesValue && value === undefined && /^[<A-Z]/.test(words[at + 1]?.text ?? "")) at++;
        const required =
          !isOptional &&
          alternatives.length === 1 &&
          (commands[0] !== root ||
            usage.synopses.filter((form) => !/ \(?(-h|--help|--version)\b/.test(form)).length === 1);
        const counted = repeats && !option.takesValue ? { type: "count" as const } : {};
        for (const command of commands) command.add({ ...option, ...counted, required, repeats: repeats || undefined });
      }
    } else if (alternatives[0] !== word && isLiteral(word)) continue;
    else if (isLiteral(word) && isInPath && !isOptional) {
      commands = commands
        .flatMap((parent) =>
          alternatives.filter(isLiteral).map(({ text: name }) => {
            const child =
              parent.children.find((each) => each.name === name) ?? parent.attach(reading.newCommand("docopt"), name);
            return Object.assign(child, { description: helpForWord(name, usage) });
          }),
        )
        .slice(0, 100);
    } else {
      isInPath = false;
      const name = text.replace(/[<>]/g, "").toLowerCase().replace(/\s+/g, "-");
      const choices = isLiteral(word) ? alternatives.map((each) => each.text) : undefined;
      const nargs = repeats ? (isOptional ? "*" : "+") : isOptional ? "?" : undefined;
      for (const command of commands)
        command.add({ name, help: helpForWord(name, usage), choices, required: !isOptional, nargs });
    }
  }
}

const library: Library = {
  language: "python",
  modules: /^docopt\w*$/,
  mentions: /\bdocopt\b/,
  markers: /\bdocopt\(/,
  describe: (reading) => ({
    resolve(path) {
      if (!/^docopt\w*\.docopt$/.test(path)) return undefined;
      return (args) => {
        const root = reading.newCommand("docopt");
        const usage = parseUsage(
          textOf(args.values[0] ?? args.get("doc") ?? args.get("docstring")) ?? reading.usage?.text ?? "",
        );
        const described = describedOptions(usage);
        root.description = usage.summary;
        root.complete = usage.synopses.length > 0;
        const named = new Set(usage.synopses.join(" ").match(/--?[\w-]+/g));
        if (/\[options\]/.test(usage.text))
          for (const option of described) if (!option.flags?.some((flag) => named.has(flag))) root.add(option);
        for (const synopsis of usage.synopses) {
          const before = root.arguments.filter(({ flags }) => !flags).map(({ name }) => name);
          readPattern(root, wordsOf(synopsis), usage, described, reading);
          // Two forms with different positionals do not fit one flat list.
          if (before.length && root.arguments.some(({ flags, name }) => !flags && !before.includes(name)))
            root.complete = false;
        }
        if (!root.complete) for (const draft of root.arguments) draft.required = false;
        reading.parse(root);
        return new Unknown();
      };
    },
  }),
};

export const docopt: LibraryPlugin = {
  name: "docopt",
  about: { group: "Python", title: "docopt", reads: "Its usage text" },
  dialect: { equals: true, glues: true, flagSpelling: "prefix" },
  library,
};
