import { posix } from "node:path";
import type { Draft } from "../../analysis/command/command.ts";
import type { SourcePlugin } from "../plugin.ts";
import { ecosystems, type Facts, inToolFolder } from "../sources/ecosystems.ts";
import { environmentOf } from "../sources/python-packages/environment.ts";
import { type Manifest, manifests } from "../sources/python-packages/manifest.ts";
import { startTool } from "../sources/python-packages/projects.ts";

import { flag, toolResource } from "./shared/tool.ts";

const SECTIONS: Record<string, RegExp> = {
  "pytest.ini": /^/,
  ".pytest.ini": /^/,
  "pytest.toml": /^/,
  "pyproject.toml": /^\[tool\.pytest|^[ \t]*["']?pytest["']?\s*([=>~<,]|$)|["']pytest([>=~<][^"']*)?["']/m,
  "tox.ini": /^\[pytest\]/m,
  "setup.cfg": /^\[tool:pytest\]/m,
};
const PATHS: Draft = { name: "paths", nargs: "*", type: "path", help: "Files, folders or single tests. Default: all." };

/** One for each folder, though it has several files that would do. */
const firstInEachFolder = <File extends { path: string }>(files: File[]) => [
  ...new Map(files.toReversed().map((file) => [posix.dirname(file.path), file.path])),
];

export const pytest: SourcePlugin<true> = {
  name: "pytest",
  about: { group: "Tasks", title: "pytest", reads: "One entry wherever the project configures or requires it" },
  dialect: { equals: true, glues: true, doubleDash: true },
  wants: ({ name }) => Object.hasOwn(SECTIONS, name),
  isOptional: () => true,
  summarise: ({ name, text }) => SECTIONS[name]?.test(text) || undefined,

  async discover(files, project) {
    const drafts = [
      flag("-k", "Only tests whose names match this expression.", "string"),
      flag("-m", "Only tests with these markers.", "string"),
      flag("-x --exitfirst", "Stop at the first failure."),
      flag("--lf", "Only the tests that failed last time."),
      PATHS,
    ];
    const resources = firstInEachFolder(files).map(async ([cwd, path]) => {
      const environment = await environmentOf(cwd, project);
      const manifest = await project.factsOf<Manifest>(manifests, posix.join(cwd, "pyproject.toml"));
      const argv = startTool("pytest", [], cwd, environment, manifest?.requirements);
      return toolResource(
        {
          name: "pytest",
          description: "Run the Python tests.",
          path,
          cwd,
          argv,
          toolWords: ["pytest"],
          arguments: drafts,
        },
        pytest,
      );
    });
    return { resources: await Promise.all(resources) };
  },
};

const OTHERS = [
  { file: /^\.rspec$/, name: "rspec", language: "Ruby", argv: ["bundle", "exec", "rspec"] },
  {
    file: /^phpunit(\.dist)?\.xml(\.dist)?$/,
    name: "phpunit",
    language: "PHP",
    argv: ["{bin}/phpunit"],
    manifest: "composer.json",
    // Pest reads the same file, and PHPUnit refuses its tests.
    replacement: { text: '"pestphp/pest"', name: "pest" },
  },
];

export const testRunners: SourcePlugin<true> = {
  name: "tests",
  about: { group: "Tasks", title: "RSpec, PHPUnit, Pest", reads: "One entry wherever the project configures them" },
  wants: ({ name }) => OTHERS.some(({ file }) => file.test(name)),
  isOptional: () => true,
  summarise: () => true,

  async discover(files, project) {
    const resources = OTHERS.flatMap(({ file, name: usual, language, argv: words, manifest, replacement }) =>
      firstInEachFolder(files.filter(({ path }) => file.test(posix.basename(path)))).map(async ([cwd, path]) => {
        const facts = manifest ? await project.factsOf<Facts>(ecosystems, posix.join(cwd, manifest)) : undefined;
        const name = replacement && facts?.texts.includes(replacement.text) ? replacement.name : usual;
        const argv = words.map((word) =>
          inToolFolder(word.replace(usual, name), facts ?? { toolFolder: "vendor/bin" }),
        );
        return toolResource(
          { name, description: `Run the ${language} tests.`, path, cwd, argv, toolWords: [name], arguments: [PATHS] },
          testRunners,
        );
      }),
    );
    return { resources: await Promise.all(resources) };
  },
};
