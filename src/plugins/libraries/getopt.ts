import { mergeAliases, optionsOfSpec } from "../../analysis/command/getopt-spec.ts";
import type { Library } from "../../analysis/command/library.ts";
import { POSIX } from "../../analysis/command/library.ts";
import { addOperands } from "../../analysis/command/operands.ts";
import { itemsOf, stringOf, Unknown } from "../../analysis/evaluate/values.ts";
import { addHelp } from "../../analysis/text/usage.ts";
import type { LibraryPlugin } from "../plugin.ts";

/** A short and a long flag that one test names, as in `if flag in ("-o", "--output")`, are one option. */
function aliasesIn(text: string): string[][] {
  const tests = text.match(/^[ \t]*(?:if|elif|case)\b.*/gm) ?? [];
  const groups = tests.map((test) => [...test.matchAll(/["'](--?\w[\w-]*)=?["']/g)].map(([, flag = ""]) => flag));
  return groups.filter((flags) => flags.filter((flag) => flag.length === 2).length === 1);
}

const library: Library = {
  language: "python",
  mentions: /\bgetopt\b/,
  markers: /getopt\(/,
  describe: (reading) => ({
    resolve(path) {
      if (!/^getopt\.(gnu_)?getopt$/.test(path)) return undefined;
      return (args) => {
        const command = reading.newCommand("getopt");
        command.stopsAtOperand = !path.endsWith("gnu_getopt") || stringOf(args.get("shortopts", 1))?.[0] === "+";
        const [short, given = []] = [args.get("shortopts", 1), args.get("longopts", 2)];
        const long = typeof given === "string" ? [given] : itemsOf(given).map(stringOf);
        command.complete = typeof short === "string" && !long.includes(undefined);
        const options = optionsOfSpec(
          stringOf(short) ?? "",
          long.map((name) => name ?? ""),
        );
        for (const option of mergeAliases(options, aliasesIn(reading.text))) command.add(option);
        addHelp(command.arguments, reading.usage);
        addOperands(command, reading.usage, !/,\s*_\w*\)?\s*=\s*(getopt\.)?(gnu_)?getopt\(/.test(reading.code));
        reading.parse(command);
        return new Unknown();
      };
    },
  }),
};

export const getopt: LibraryPlugin = {
  name: "getopt",
  about: { group: "Python", title: "getopt (also in shell)", reads: "Flags; help from the usage text" },
  dialect: { ...POSIX, flagSpelling: "prefix" },
  library,
};
