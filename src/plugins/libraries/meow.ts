import { KeyedOptions, typed } from "../../analysis/command/keyed-options.ts";
import { choicesOf, defaultOf, type Library, LOOSE } from "../../analysis/command/library.ts";
import { addOperands } from "../../analysis/command/operands.ts";
import { Args, Dict, textOf, Unknown } from "../../analysis/evaluate/values.ts";
import { addHelp, parseUsage } from "../../analysis/text/usage.ts";
import type { LibraryPlugin } from "../plugin.ts";

const kebabCase = (key: string) =>
  key.replace(/([a-z\d])([A-Z])/g, (_, before, capital) => `${before}-${capital.toLowerCase()}`);

const library: Library = {
  language: "javascript",
  modules: /^meow$/,
  mentions: /["'](npm:)?meow\b/,
  markers: /\bmeow\w*[.(]/,
  describe: (reading) => ({
    resolve(path) {
      if (path !== "meow") return undefined;
      return ({ values: [first, second] }) => {
        const config = Args.fromObject(first instanceof Dict ? first : second);
        const command = reading.newCommand("meow");
        const options = new KeyedOptions(command);
        command.complete = !config.named.open;
        options.each(config.get("flags"), undefined, (written, value) => {
          const key = typeof written === "string" ? kebabCase(written) : written;
          const flag = Args.fromObject(value);
          options.set(key, {
            ...typed(flag.get("type") ?? value),
            default: defaultOf(flag.get("default")),
            choices: choicesOf(flag.get("choices"), command),
            required: flag.get("isRequired") === true,
            repeats: flag.get("isMultiple") === true || undefined,
          });
          for (const name of ["shortFlag", "alias", "aliases"]) options.alias(key, flag.get(name));
        });
        options.settle();
        const help = textOf(config.get("help") ?? first);
        const usage = help === undefined ? reading.usage : parseUsage(help);
        command.description = textOf(config.get("description")) ?? usage?.summary;
        addHelp(command.arguments, usage);
        addOperands(command, usage, /\binput\b/.test(reading.code));
        reading.parse(command);
        return new Unknown();
      };
    },
  }),
};

export const meow: LibraryPlugin = {
  name: "meow",
  about: { group: "JavaScript", title: "meow", reads: "Types, choices; help from its usage text" },
  dialect: { ...LOOSE, doubleDash: true },
  library,
};
