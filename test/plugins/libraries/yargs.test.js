import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.mjs", [
  [
    "options and a command with a builder",
    `import yargs from "yargs";
yargs(process.argv.slice(2))
  .option("level", { alias: "l", type: "number", default: 1, describe: "How deep" })
  .command("serve [port]", "Start it", (y) => y.option("mode", { choices: ["a", "b"], demandOption: true }))
  .parse();
`,
    ["serve: Start it", "--level,-l=number (1) # How deep", "serve <port>", "serve --mode=! [a|b]"],
  ],
  [
    "an early look at the arguments, before the rest is declared",
    `import yargs from "yargs";
const rc = yargs.argv.rc;
yargs.command("migrate", "Run migrations", (y) => y.option("to", { type: "string" })).argv;
`,
    ["migrate: Run migrations", "migrate --to=string"],
  ],
  [
    "options that are only read",
    `import yargs from "yargs";
console.log(yargs(process.argv.slice(2)).argv.name);
`,
    ["Read in part: it goes through its command line by hand."],
  ],
]);
