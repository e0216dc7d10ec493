import { groupBy } from "../util/json.ts";
import { absl } from "./absl.ts";
import { argparse } from "./argparse.ts";
import { argv, getopts, shellCase } from "./by-hand.ts";
import { cac } from "./cac.ts";
import { cargo, clap } from "./cargo/index.ts";
import { click } from "./click.ts";
import { cmake } from "./cmake.ts";
import { commander } from "./commander.ts";
import { compose } from "./compose.ts";
import { composer } from "./composer.ts";
import { config } from "./config.ts";
import { cyclopts } from "./cyclopts.ts";
import { deno } from "./deno.ts";
import { django } from "./django/index.ts";
import { docopt } from "./docopt.ts";
import { docs } from "./docs/index.ts";
import { draccus } from "./draccus.ts";
import { fire } from "./fire.ts";
import { getopt } from "./getopt.ts";
import { cobra, go } from "./go/index.ts";
import { gradle } from "./gradle.ts";
import { hatch } from "./hatch.ts";
import { hfArgumentParser } from "./hf-argument-parser.ts";
import { lefthook, preCommit } from "./hook-managers.ts";
import { invoke } from "./invoke.ts";
import { jsonargparse } from "./jsonargparse.ts";
import { just } from "./just/index.ts";
import { make } from "./make/index.ts";
import { mcpServers } from "./mcp-servers.ts";
import { meow } from "./meow.ts";
import { minimist } from "./minimist.ts";
import { mise } from "./mise/index.ts";
import { nox } from "./nox.ts";
import { npm } from "./npm/index.ts";
import { optparse } from "./optparse.ts";
import { parseArgs } from "./parse-args.ts";
import { pdm } from "./pdm.ts";
import { phpConsole } from "./php/index.ts";
import type { Plugin } from "./plugin.ts";
import { poe } from "./poe.ts";
import { powerShell } from "./powershell/index.ts";
import { pythonPackages } from "./python-packages/index.ts";
import { rake } from "./rake/index.ts";
import { optionParser, thor } from "./ruby/index.ts";
import { sade } from "./sade.ts";
import { simpleParsing } from "./simple-parsing.ts";
import { skills } from "./skills.ts";
import { task } from "./task/index.ts";
import { pytest, testRunners } from "./test-runners.ts";
import { tox } from "./tox.ts";
import { typer } from "./typer.ts";
import { tyro } from "./tyro.ts";
import { yargs } from "./yargs.ts";

/** Where two have a claim, the earlier wins: so libraries that build on argparse stand before it. */
export const PLUGINS: Plugin[] = [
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
  gradle,
  cmake,
  compose,
  pytest,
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
  optionParser,
  thor,
  powerShell,
  skills,
  mcpServers,
  docs,
];

export const pluginNamed = (name: string | undefined) => PLUGINS.find((plugin) => plugin.name === name);

const LIBRARIES = groupBy(
  PLUGINS.flatMap(({ library }) => library ?? []),
  ({ language }): string => language,
);

export const librariesOf = (language: string) => LIBRARIES.get(language) ?? [];
