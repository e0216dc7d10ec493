import { objectWith, type Reading } from "../../analysis/command/library.ts";
import { type Args, type Handle, listOf, type Native, textOf, Unknown } from "../../analysis/evaluate/values.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { ARGPARSE, parserOf } from "./argparse.ts";
import { byValue, declareFields, type Style, switchWith } from "./shared/signature.ts";

const style: Style = {
  flagOf: (path) => `--${path.at(-1)}`,
  // `--no_x` exists only for a field that is on by default.
  switchOf: (draft, flag) => switchWith(draft, draft.default === true ? `--no_${flag.slice(2)}` : undefined),
  memberOf: byValue,
  lists: "words",
  adjust: ({ settings }, draft) => ({
    ...draft,
    flags: [...(draft.flags ?? []), ...listOf(settings.get("aliases")).map(String)],
  }),
};

const PARSERS = /(^|\.)(HfArgumentParser|TrlParser)$/;

function newParser(given: Args, reading: Reading): Handle {
  const command = reading.newCommand("HfArgumentParser");
  const configure = (args: Args): undefined => {
    for (const record of listOf(args.get("dataclass_types", 0))) declareFields(command, record, style, reading.machine);
    // A dataclass's docstring is about that one group of arguments.
    command.description = textOf(args.get("description"));
  };
  configure(given);
  const parse = () => reading.parse(command) ?? new Unknown();
  const parseWithConfig = () => {
    command.add({ flags: ["--config"], takesValue: true, type: "path", help: "A file with settings." });
    return parse();
  };
  return objectWith(
    command,
    { constructor: configure, parse_args_into_dataclasses: parse, parse_args_and_config: parseWithConfig },
    parserOf(command, reading),
  );
}

export const hfArgumentParser: LibraryPlugin = {
  name: "HfArgumentParser",
  about: {
    group: "Python",
    title: "`HfArgumentParser`, `TrlParser`",
    reads: "The project's own dataclasses, with their `metadata`",
  },
  dialect: ARGPARSE,
  library: {
    language: "python",
    modules: /^transformers\.hf_argparser$/,
    mentions: /\b(HfArgumentParser|TrlParser)\b/,
    markers: /\b(?:HfArgumentParser|TrlParser)\(|\.parse_args_(?:into_dataclasses|and_config)\(/,
    describe(reading) {
      const make: Native = (args) => newParser(args, reading);
      return {
        resolve: (path) => (/^(transformers|trl)\./.test(path) && PARSERS.test(path) ? make : undefined),
        // Projects copy it to spare the import, and its own source is all reflection.
        copyOf: (name) => (PARSERS.test(name) ? make : undefined),
      };
    },
  },
};
