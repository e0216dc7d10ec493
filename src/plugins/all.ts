import { groupBy } from "../util/json.ts";
import { absl } from "./absl.ts";
import { argparse } from "./argparse.ts";
import { argv, getopts, shellCase } from "./by-hand.ts";
import { cac } from "./cac.ts";
import { cargo, clap } from "./cargo/index.ts";
import { click } from "./click.ts";
import { commander } from "./commander.ts";
import { composer } from "./composer.ts";
import { cyclopts } from "./cyclopts.ts";
import { django } from "./django/index.ts";
import { docopt } from "./docopt.ts";
import { docs } from "./docs.ts";
import { draccus } from "./draccus.ts";
import { fire } from "./fire.ts";
import { getopt } from "./getopt.ts";
import { cobra, go } from "./go/index.ts";
import { hfArgumentParser } from "./hf-argument-parser.ts";
import { jsonargparse } from "./jsonargparse.ts";
import { just } from "./just.ts";
import { make } from "./make.ts";
import { mcpServers } from "./mcp-servers.ts";
import { meow } from "./meow.ts";
import { minimist } from "./minimist.ts";
import { npm } from "./npm/index.ts";
import { optparse } from "./optparse.ts";
import { parseArgs } from "./parse-args.ts";
import { phpConsole } from "./php/index.ts";
import type { Plugin } from "./plugin.ts";
import { powerShell } from "./powershell/index.ts";
import { pythonPackages } from "./python-packages/index.ts";
import { rake } from "./rake/index.ts";
import { optionParser, thor } from "./ruby/index.ts";
import { sade } from "./sade.ts";
import { simpleParsing } from "./simple-parsing.ts";
import { skills } from "./skills.ts";
import { task } from "./task.ts";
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
  npm,
  pythonPackages,
  make,
  just,
  task,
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
