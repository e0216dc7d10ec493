import { testPrograms } from "../../support/programs.js";

testPrograms("tool.mjs", [
  [
    "addCommand, in ESM",
    {
      "tool.mjs": `import { program } from "commander";
import grind from "./grind.mjs";
program.addCommand(grind).parse();
`,
      "grind.mjs": `import { Command } from "commander";
export default new Command("grind").option("--fine");
`,
    },
    ["grind:", "grind --fine"],
  ],
  [
    "addFlags(program) and choices, in CommonJS",
    {
      "tool.cjs": `const { program, Option } = require("commander");
const { SIZES } = require("./parts");
require("./parts/flags")(program);
program.addOption(new Option("--size <s>").choices(SIZES)).parse();
`,
      "parts/index.js": 'exports.SIZES = ["s", "m"];\n',
      "parts/flags.js": 'module.exports = (program) => program.option("--seed <n>");\n',
    },
    ["--seed=string", "--size=string [s|m]"],
  ],
  [
    "TypeScript, through re-exports and .js endings, with an enum",
    {
      "tool.ts": `import { Command, Option } from "commander";
import { withCommon, Size } from "./parts/index.js";
withCommon(new Command()).addOption(new Option("--size <s>").choices(Object.values(Size))).parse();
`,
      "parts/index.ts": `export * from "./size.js";
export { common as withCommon } from "./common.js";
`,
      "parts/size.ts": 'export enum Size { Small = "s", Medium = "m" }\n',
      "parts/common.ts": `import type { Command } from "commander";
export function common<T extends Command>(command: T): T { return command.option("--quiet") as T; }
`,
    },
    ["--quiet", "--size=string [s|m]"],
  ],
  [
    "a name in the last of several wildcard exports",
    {
      "tool.mjs": `import { program } from "commander";
import { Loader } from "./parts/index.mjs";
Loader.load(program);
program.parse();
`,
      "parts/index.mjs": `export * from "./first.mjs";
export * from "./loader.mjs";
`,
      "parts/first.mjs": "export const other = 1;\n",
      "parts/loader.mjs": 'export class Loader { static load(program) { program.command("up"); } }\n',
    },
    ["up:"],
  ],
  [
    "a base class and a mixin, with one class for each command",
    {
      "tool.ts": `import { program } from "commander";
import { Up } from "./up";
for (const Kind of [Up]) new Kind().load(program);
program.parse();
`,
      "base.ts": `export abstract class Base {
  abstract name: string;
  load(program) { this.flags(program.command(this.name)); }
  protected flags(command) { command.option("--base"); }
}
export const Loud = (Parent) => class extends Parent { flags(command) { super.flags(command); command.option("--loud"); } };
`,
      "up.ts": `import { Base, Loud } from "./base";
export class Up extends Loud(Base) { name = "up"; }
`,
    },
    ["up:", "up --base", "up --loud"],
  ],
  [
    "a registry that imported modules fill",
    {
      "tool.mjs": `import { program, Option } from "commander";
import "./csv.mjs";
import { formats } from "./registry.mjs";
program.addOption(new Option("--format <f>").choices([...formats.keys()])).parse();
`,
      "registry.mjs": `export const formats = new Map([["raw", null]]);
export function register(name, write) { formats.set(name, write); }
`,
      "csv.mjs": `import { register } from "./registry.mjs";
register("csv", () => {});
`,
    },
    ["--format=string [raw|csv]"],
  ],
  [
    "a registry that decorators fill",
    {
      "tool.ts": `import { program } from "commander";
import "./up";
import { all } from "./registry";
for (const name of all) program.command(name);
program.parse();
`,
      "registry.ts": `export const all: string[] = [];
export const command = (name: string) => (target) => { all.push(name); };
`,
      "up.ts": `import { command } from "./registry";
@command("up")
export class Up {}
`,
    },
    ["up:"],
  ],
  [
    "modules named by strings",
    {
      "tool.mjs": `import { program } from "commander";
for (const name of ["up"]) (await import(\`./parts/\${name}.mjs\`)).register(program);
program.parse();
`,
      "parts/up.mjs": 'export const register = (program) => program.command("up").option("--far");\n',
    },
    ["up:", "up --far"],
  ],
  [
    "a folder that is listed",
    {
      "tool.cjs": `const fs = require("fs"), path = require("path");
const { program } = require("commander");
const folder = path.join(__dirname, "parts");
fs.readdirSync(folder).filter((name) => name.endsWith(".js")).forEach((name) => require(path.join(folder, name))(program));
program.parse();
`,
      "parts/up.js": 'module.exports = (program) => program.command("up").option("--far");\n',
    },
    ["up:", "up --far"],
  ],
  [
    "yargs command modules, by name and by folder",
    {
      "tool.cjs": 'require("yargs").command(require("./down")).commandDir("parts").parse();\n',
      "down.js":
        'module.exports = { command: "down", describe: "Go down", builder: { deep: { type: "boolean" } }, handler() {} };\n',
      "parts/up.js": `exports.command = "up <floor>";
exports.describe = "Go up";
`,
    },
    ["down: Go down", "up: Go up", "down --deep", "up <floor>!"],
  ],
  [
    "an import cycle",
    {
      "tool.mjs": `import { program } from "commander";
import { add } from "./a.mjs";
add(program).parse();
`,
      "a.mjs": `export * from "./b.mjs";
export const FLAG = "--round";
`,
      "b.mjs": `export * from "./a.mjs";
import { FLAG } from "./a.mjs";
export const add = (program) => program.option(FLAG);
`,
    },
    ["--round"],
  ],
  [
    "a module that is missing",
    {
      "tool.mjs": `import { program } from "commander";
import { add } from "./gone.mjs";
add(program);
program.parse();
`,
    },
    ["Read in part: its parser is handed to ./gone.mjs.add."],
  ],
]);
