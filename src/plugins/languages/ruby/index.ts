import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import type { Plugin } from "../../plugin.ts";
import { asOperand } from "../../resource.ts";
import { wrapperOf } from "../../runners/shared/call-syntax.ts";

export const optionParser: Plugin = {
  name: "OptionParser",
  about: {
    group: "Other languages",
    title: "Ruby",
    reads: "Scripts and their `OptionParser`, started through Bundler where there is a Gemfile",
  },
  dialect: { equals: true, glues: true, doubleDash: true },
  readsLanguage: "ruby",
  read: async (job) => (await import("./read.ts")).readRuby(job),
  wrapperLength: wrapperOf(/^(bundle exec|(\.\/)?(bin\/)?rails runner)$/),

  async launch(path, { language, interpreter, isExecutable, hasShebang }, project) {
    if (language !== "ruby") return undefined;
    const cwd = [...ancestors(posix.dirname(path))].find((folder) => project.kindOf(posix.join(folder, "Gemfile")));
    if (cwd === undefined) return undefined;
    const file = asOperand(posix.relative(cwd, path));
    // An application's bin/ sets Bundler up by itself, and bin/setup has to run before any gem is there.
    const isOwnStart =
      file === "bin/setup" || (file.startsWith("bin/") && project.kindOf(posix.join(cwd, "config/boot.rb")));
    if (isOwnStart) return { argv: isExecutable && hasShebang ? [file] : [...interpreter, file], cwd };
    return { argv: ["bundle", "exec", ...interpreter, file], cwd };
  },
};

export const thor: Plugin = {
  name: "thor",
  about: {
    group: "Other languages",
    title: "Thor",
    reads: "Commands, options and subcommands, in the files that a script requires",
  },
  dialect: { equals: true, operandsFirst: true, knowsNegativeNumbers: true },
};
