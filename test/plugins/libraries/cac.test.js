import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.mjs", [
  [
    "commands and global options",
    `import cac from "cac";
const cli = cac("tool").option("--debug", "Say more");
cli.command("build <entry>", "Build it").option("--out <dir>", "Where to", { default: "dist" });
cli.parse();
`,
    ["build: Build it", "--debug # Say more", "build <entry>!", "build --out=string (dist) # Where to"],
  ],
]);
