import { KeyedOptions, typed } from "../../analysis/command/keyed-options.ts";
import { COMPUTED, defaultOf, type Library } from "../../analysis/command/library.ts";
import { addOperands } from "../../analysis/command/operands.ts";
import { Args, stringOf, textOf, Unknown } from "../../analysis/evaluate/values.ts";
import { addHelp } from "../../analysis/text/usage.ts";
import type { LibraryPlugin } from "../plugin.ts";

const library: Library = {
  language: "javascript",
  mentions: /\bparseArgs\b/,
  markers: /\bparseArgs\b/,
  describe: (reading) => ({
    resolve(path) {
      if (!/^(util|@pkgjs\/parseargs)\.parseArgs$/.test(path)) return undefined;
      return ({ values: [given] }) => {
        const config = Args.fromObject(given);
        const command = reading.newCommand("parseArgs");
        command.complete = !config.named.open;
        new KeyedOptions(command).each(config.get("options"), undefined, (key, value) => {
          const option = Args.fromObject(value);
          if (typeof key !== "string" || option.named.open) command.miss(COMPUTED);
          if (typeof key !== "string") return;
          const short = stringOf(option.get("short"));
          const negation =
            config.get("allowNegative") === true && option.get("type") === "boolean" ? `--no-${key}` : undefined;
          command.add({
            flags: [...(short ? [`-${short}`] : []), `--${key}`, ...(negation ? [negation] : [])],
            negation,
            ...typed(option.get("type")),
            help: textOf(option.get("description") ?? option.get("help")),
            default: defaultOf(option.get("default")),
            repeats: option.get("multiple") === true || undefined,
          });
        });
        addHelp(command.arguments, reading.usage);
        if ((config.get("allowPositionals") ?? config.get("strict") === false) === true)
          addOperands(command, reading.usage, true);
        reading.parse(command);
        return new Unknown();
      };
    },
  }),
};

export const parseArgs: LibraryPlugin = {
  name: "parseArgs",
  about: { group: "JavaScript", title: "`util.parseArgs`", reads: "Types, defaults, negations" },
  dialect: { equals: true, glues: true, doubleDash: true, flagSpelling: "exact" },
  library,
};
