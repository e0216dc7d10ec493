import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import type { Script } from "../../language.ts";
import type { LanguagePlugin, Plugin, Project } from "../../plugin.ts";
import { asOperand } from "../../resource.ts";
import { resolveRequire, summariseRuby } from "./summarise.ts";

async function launch(path: string, { interpreter, isExecutable, hasShebang }: Script, project: Project) {
  const cwd = [...ancestors(posix.dirname(path))].find((folder) => project.kindOf(posix.join(folder, "Gemfile")));
  if (cwd === undefined) return undefined;
  const file = asOperand(posix.relative(cwd, path));
  // An application's bin/ sets Bundler up by itself, and bin/setup has to run before any gem is there.
  const isOwnStart =
    file === "bin/setup" || (file.startsWith("bin/") && project.kindOf(posix.join(cwd, "config/boot.rb")));
  if (isOwnStart) return { argv: isExecutable && hasShebang ? [file] : [...interpreter, file], cwd };
  return { argv: ["bundle", "exec", ...interpreter, file], cwd };
}

export const ruby: LanguagePlugin = {
  // Records name it as their parser.
  name: "OptionParser",
  about: {
    group: "Other languages",
    title: "Ruby",
    reads: "Scripts and their `OptionParser`, started through Bundler where there is a Gemfile",
  },
  dialect: { equals: true, glues: true, doubleDash: true },
  language: {
    scripting: {
      extensions: { ".rb": ["ruby"] },
      interpreters: /^ruby[\d.]*$/,
      summarise: summariseRuby,
      resolve: resolveRequire,
      launch,
    },
    read: async (request) => (await import("./read.ts")).readRuby(request),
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
