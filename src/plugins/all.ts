import { Vocabulary } from "../shell/invocation.ts";
import { BUILT_IN_ROWS } from "../tools/built-in.ts";
import { ToolTable } from "../tools/table.ts";
import { groupBy } from "../util/json.ts";
import { cobra, go } from "./languages/go/index.ts";
import { javaScript } from "./languages/javascript/index.ts";
import { otherLanguages } from "./languages/other.ts";
import { phpConsole } from "./languages/php/index.ts";
import { powerShell } from "./languages/powershell/index.ts";
import { python } from "./languages/python/index.ts";
import { ruby, thor } from "./languages/ruby/index.ts";
import { cargo, clap } from "./languages/rust/index.ts";
import { shell } from "./languages/shell/index.ts";
import { absl } from "./libraries/absl.ts";
import { argparse } from "./libraries/argparse.ts";
import { argv, getopts, shellCase } from "./libraries/by-hand.ts";
import { cac } from "./libraries/cac.ts";
import { click } from "./libraries/click.ts";
import { commander } from "./libraries/commander.ts";
import { cyclopts } from "./libraries/cyclopts.ts";
import { django } from "./libraries/django/index.ts";
import { docopt } from "./libraries/docopt.ts";
import { draccus } from "./libraries/draccus.ts";
import { fire } from "./libraries/fire.ts";
import { getopt } from "./libraries/getopt.ts";
import { hfArgumentParser } from "./libraries/hf-argument-parser.ts";
import { jsonargparse } from "./libraries/jsonargparse.ts";
import { meow } from "./libraries/meow.ts";
import { minimist } from "./libraries/minimist.ts";
import { optparse } from "./libraries/optparse.ts";
import { parseArgs } from "./libraries/parse-args.ts";
import { pluggy } from "./libraries/pluggy.ts";
import { sade } from "./libraries/sade.ts";
import { simpleParsing } from "./libraries/simple-parsing.ts";
import { typer } from "./libraries/typer.ts";
import { tyro } from "./libraries/tyro.ts";
import { yargs } from "./libraries/yargs.ts";
import type { LanguagePlugin, LibraryPlugin, Plugin, RunnerPlugin, SourcePlugin } from "./plugin.ts";
import { ansible } from "./runners/ansible.ts";
import { bazel } from "./runners/bazel/index.ts";
import { cmake } from "./runners/cmake/index.ts";
import { compose } from "./runners/compose/index.ts";
import { composer } from "./runners/composer.ts";
import { deno } from "./runners/deno.ts";
import { dotnet } from "./runners/dotnet/index.ts";
import { gradle } from "./runners/gradle/index.ts";
import { hatch } from "./runners/hatch.ts";
import { lefthook, preCommit } from "./runners/hook-managers.ts";
import { invoke } from "./runners/invoke.ts";
import { just } from "./runners/just/index.ts";
import { make } from "./runners/make/index.ts";
import { maven } from "./runners/maven/index.ts";
import { mise } from "./runners/mise/index.ts";
import { mix } from "./runners/mix/index.ts";
import { nox } from "./runners/nox.ts";
import { npm } from "./runners/npm/index.ts";
import { nx } from "./runners/nx/index.ts";
import { pdm } from "./runners/pdm.ts";
import { poe } from "./runners/poe.ts";
import { procfile } from "./runners/procfile.ts";
import { rake } from "./runners/rake/index.ts";
import { task } from "./runners/task/index.ts";
import { pytest, testRunners } from "./runners/test-runners.ts";
import { tox } from "./runners/tox.ts";
import { turbo } from "./runners/turbo.ts";
import { config } from "./sources/config.ts";
import { docs } from "./sources/docs/index.ts";
import { ecosystems } from "./sources/ecosystems.ts";
import { alembic } from "./sources/frameworks/alembic.ts";
import { flask } from "./sources/frameworks/flask.ts";
import { mcpServers } from "./sources/mcp-servers.ts";
import { pythonPackages } from "./sources/python-packages/index.ts";
import { skills } from "./sources/skills.ts";

/** Where two have a claim, the earlier wins: so libraries that build on argparse stand before it. */
export const PLUGINS: Plugin[] = [
  python,
  shell,
  javaScript,
  jsonargparse,
  simpleParsing,
  hfArgumentParser,
  argparse,
  optparse,
  typer,
  click,
  getopt,
  docopt,
  django,
  pluggy,
  fire,
  tyro,
  cyclopts,
  draccus,
  absl,
  commander,
  yargs,
  cac,
  sade,
  meow,
  minimist,
  parseArgs,
  shellCase,
  getopts,
  argv,
  deno,
  npm,
  nx,
  turbo,
  pythonPackages,
  make,
  just,
  task,
  pdm,
  hatch,
  poe,
  tox,
  nox,
  invoke,
  mise,
  maven,
  gradle,
  dotnet,
  mix,
  bazel,
  cmake,
  compose,
  procfile,
  ansible,
  pytest,
  flask,
  alembic,
  testRunners,
  preCommit,
  lefthook,
  config,
  composer,
  rake,
  cargo,
  clap,
  go,
  cobra,
  phpConsole,
  ruby,
  thor,
  powerShell,
  otherLanguages,
  ecosystems,
  skills,
  mcpServers,
  docs,
];

export const pluginNamed = (name: string | undefined) => PLUGINS.find((plugin) => plugin.name === name);

const withRole = <Role extends Plugin>(member: keyof Role) =>
  PLUGINS.filter((plugin): plugin is Role => member in plugin);

export const SOURCES = withRole<SourcePlugin>("wants");
export const LANGUAGES = withRole<LanguagePlugin>("language");
export const LIBRARIES = withRole<LibraryPlugin>("library");

export const VOCABULARY = new Vocabulary(
  new ToolTable([...BUILT_IN_ROWS, ...PLUGINS.map(({ tools = {} }) => tools)]),
  withRole<RunnerPlugin>("taskCall"),
);

const librariesByLanguage = groupBy(
  LIBRARIES.map(({ library }) => library),
  ({ language }): string => language,
);
export const librariesOf = (language: string) => librariesByLanguage.get(language) ?? [];
