import { listOf, type Native, textOf, Unknown } from "../analysis/evaluate/values.ts";
import { ARGPARSE, parserOf } from "./argparse.ts";
import type { Plugin } from "./plugin.ts";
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

export const hfArgumentParser: Plugin = {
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
    describe: (reading) => ({
      resolve(path) {
        if (!/^(transformers|trl)\.(\w+\.)*(HfArgumentParser|TrlParser)$/.test(path)) return undefined;
        return (args) => {
          const command = reading.newCommand("HfArgumentParser");
          const parser = parserOf(command, reading);
          for (const record of listOf(args.get("dataclass_types", 0)))
            declareFields(command, record, style, reading.machine);
          // A dataclass's docstring is about that one group of arguments.
          command.description = textOf(args.get("description"));
          const parse: Native = () => reading.parse(command) ?? new Unknown();
          return {
            ...parser,
            get: (name) => (/^parse_args_(into_dataclasses|and_config)$/.test(name) ? parse : parser.get(name)),
          };
        };
      },
    }),
  },
};
