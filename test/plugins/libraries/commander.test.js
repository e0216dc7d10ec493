import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.mjs", [
  [
    "options, arguments and subcommands",
    `import { Command, Option } from "commander";
const program = new Command().option("-v, --verbose", "Say more");
program.command("copy <from> [to...]").description("Copy files").requiredOption("--mode <mode>")
  .addOption(new Option("--size <size>").choices(["s", "m"]).default("s"));
program.parse();
`,
    [
      "copy: Copy files",
      "-v,--verbose # Say more",
      "copy <from>!",
      "copy <to>…",
      "copy --mode=string!",
      "copy --size=string [s|m] (s)",
    ],
  ],
  [
    "a parser that another package adds to",
    `import { program } from "commander";
import { addFlags } from "elsewhere";
addFlags(program.option("--own"));
program.parse();
`,
    ["--own", "Read in part: its parser is handed to elsewhere.addFlags."],
  ],
  [
    "a mark of its own on the parser",
    `import { Command } from "commander";
const program = new Command();
program.isOurs = true;
function load(given) {
  if (!given.isOurs) process.exit(1);
  given.command("info");
}
load(program);
program.parse();
`,
    ["info:"],
  ],
]);
