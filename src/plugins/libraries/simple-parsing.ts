import type { Command } from "../../analysis/command/command.ts";
import type { Reading } from "../../analysis/command/library.ts";
import { lookUp } from "../../analysis/evaluate/methods.ts";
import {
  type Args,
  listOf,
  type Native,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { ARGPARSE, parserOf } from "./argparse.ts";
import { byName, declareFields, type Style, switchWith } from "./shared/signature.ts";

/** It gives a field its bare name, and a prefix only where two fields would share one. */
function styleOf(command: Command): Style {
  return {
    flagOf(path) {
      const flag = `--${path.at(-1)}`;
      if (command.declares({ flags: [flag] }))
        command.miss(`several fields are called ${path.at(-1)}, and get prefixes`);
      return flag;
    },
    switchOf: (draft, flag) => switchWith(draft, `--no${flag.slice(2)}`),
    memberOf: byName,
    lists: "words",
    nests: true,
    isPositional: ({ settings }) => settings.get("positional") === true,
    adjust({ settings, isOptional }, draft) {
      if (settings.get("cmd") === false) return null;
      const aliases = listOf(settings.get("alias")).flatMap(
        (alias) =>
          stringOf(alias)
            ?.replace(/^(?=\w$)/, "-")
            .replace(/^(?=\w)/, "--") ?? [],
      );
      return { ...draft, flags: draft.flags && [...aliases, ...draft.flags], required: draft.required && !isOptional };
    },
  };
}

function describe(reading: Reading) {
  const declare = (command: Command, record: Value | undefined) =>
    declareFields(command, record, styleOf(command), reading.machine);
  const newCommand = (args: Args) =>
    Object.assign(reading.newCommand("simple-parsing"), { description: textOf(args.get("description")) });
  const parse: Native = (args) => {
    const command = newCommand(args);
    declare(command, args.get("config_class", 0));
    reading.parse(command);
    return new Unknown();
  };
  const exports: Record<string, Native> = {
    parse,
    parse_known_args: parse,
    ArgumentParser(args) {
      const command = newCommand(args);
      const parser = parserOf(command, reading);
      if ([...args.named.entries.keys()].some((key) => /mode|dash|conflict/.test(String(key))))
        command.miss("its flags are spelled in a mode that is not read");
      const addArguments: Native = (given) => {
        if (given.get("prefix")) command.miss("its flags have a prefix");
        return declare(command, given.get("dataclass", 0)) ?? null;
      };
      return { ...parser, get: (name) => (name === "add_arguments" ? addArguments : parser.get(name)) };
    },
  };
  return { resolve: (path: string) => lookUp(exports, path.match(/^simple_parsing\.(?:parsing\.)?(\w+)$/)?.[1] ?? "") };
}

export const simpleParsing: LibraryPlugin = {
  name: "simple-parsing",
  about: { group: "Python", title: "simple-parsing", reads: "Nested dataclasses; help from comments" },
  dialect: ARGPARSE,
  library: {
    language: "python",
    modules: /^simple_parsing(\.|$)/,
    mentions: /\bsimple_parsing\b/,
    markers: /\bparse(?:_known_args)?\(|\.add_arguments\(|\bArgumentParser\(|\.parse_args\(/,
    describe,
  },
};
