import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.mjs", [
  [
    "commands and global options",
    `import sade from "sade";
const prog = sade("tool").option("-g, --global", "Everywhere");
prog.command("build <src>").describe("Build it").option("-o, --output", "Where to", "out.js");
prog.parse(process.argv);
`,
    ["build: Build it", "-g,--global # Everywhere", "build <src>!", "build -o,--output=string (out.js) # Where to"],
  ],
]);
