import { KeyedOptions, typed } from "../../analysis/command/keyed-options.ts";
import { defaultOf, type Library, LOOSE, type Reading } from "../../analysis/command/library.ts";
import { addOperands } from "../../analysis/command/operands.ts";
import { Args, type Handle, Unknown } from "../../analysis/evaluate/values.ts";
import { addHelp } from "../../analysis/text/usage.ts";
import { escapeRegExp } from "../../util/text.ts";
import type { LibraryPlugin } from "../plugin.ts";

/** It takes any flag, so the keys that the program reads from the result declare the rest. */
function keysReadFrom(variable: string, { text, code }: Reading): string[] {
  const reads = new RegExp(
    `(?<![\\w$.])${escapeRegExp(variable)}(?:\\.([A-Za-z]\\w*)\\b(?!\\(| *=[^=])|\\[["'](\\w[\\w-]*)["']\\](?! *=[^=]))`,
    "g",
  );
  return [...text.matchAll(reads)]
    .filter(({ index }) => code[index] === text[index])
    .map(([, dotted, quoted]) => dotted ?? quoted ?? "");
}

/** The pairs in `argv.o || argv.output`, where a letter stands for the word that it begins. */
function aliasesReadFrom(variable: string, { code }: Reading): string[][] {
  const read = String.raw`(?<![\w$.])${escapeRegExp(variable)}\.([A-Za-z]\w*)`;
  return [...code.matchAll(new RegExp(String.raw`${read}\s*(?:\|\||\?\?)\s*(?=${read})`, "g"))]
    .map(([, a = "", b = ""]) => (a.length < b.length ? [a, b] : [b, a]))
    .filter(([short = "", long = ""]) => short.toLowerCase() === long[0]);
}

const library: Library = {
  language: "javascript",
  modules: /^(minimist|mri|@std\/(cli(\/parse-args)?|flags))$/,
  mentions: /["'](npm:|jsr:)?(minimist|mri|@std\/(cli|flags))["'@/]/,
  markers: /\b(?:minimist|mri)\w*[.(]|\b(?:process\.argv|Deno\.args)\b/,
  describe(reading) {
    const parsed: { options: KeyedOptions; variables: string[] }[] = [];
    return {
      resolve(path) {
        if (!/^(minimist|mri|@std\/[\w/-]+\.parse(Args)?)$/.test(path)) return undefined;
        return ({ values: [, given] }): Handle => {
          const config = Args.fromObject(given);
          const options = new KeyedOptions(reading.newCommand("minimist"));
          const variables: string[] = [];
          options.command.complete = !config.named.open;
          options.command.stopsAtOperand = config.get("stopEarly") === true;
          options.each(config.get("alias"), undefined, (key, aliases) => options.alias(key, aliases));
          for (const type of ["string", "boolean"])
            options.each(config.get(type), undefined, (key) => options.set(key, typed(type)));
          options.each(config.get("default"), undefined, (key, value) =>
            options.set(key, { default: defaultOf(value) }),
          );
          parsed.push({ options, variables });
          // Reading goes on, to see what becomes of the result.
          reading.parse(options.command, "partly");
          return {
            subject: undefined,
            bound: (name) => void variables.push(name),
            get(name) {
              if (!variables.length) options.set(name);
              return new Unknown();
            },
          };
        };
      },
      finish() {
        for (const { options, variables } of parsed) {
          for (const key of variables.flatMap((variable) => keysReadFrom(variable, reading))) options.set(key);
          for (const [short = "", long] of variables.flatMap((variable) => aliasesReadFrom(variable, reading)))
            options.alias(short, long);
          for (const { flags, value } of reading.usage?.options ?? []) {
            // The usage text lists an option's spellings on one line.
            const [key, ...aliases] = flags.map((flag) => flag.replace(/^-+/, "")).filter((each) => options.find(each));
            if (key && aliases.length === 1 && [key, ...aliases].some(({ length }) => length === 1))
              options.alias(key, aliases);
            const draft = options.command.arguments.find((each) => each.flags?.some((flag) => flags.includes(flag)));
            if (draft && value !== undefined) draft.takesValue ??= true;
          }
          options.settle();
          addHelp(options.command.arguments, reading.usage);
          addOperands(options.command, reading.usage, /\._\b|\b_ *[,:}]/.test(reading.code));
        }
      },
    };
  },
};

export const minimist: LibraryPlugin = {
  name: "minimist",
  about: {
    group: "JavaScript",
    title: "minimist, mri, Deno's `parseArgs`",
    reads: "Its settings, and the keys that are read from its result",
  },
  dialect: { ...LOOSE, doubleDash: true },
  library,
};
