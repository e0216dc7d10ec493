import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.mjs", [
  [
    "options",
    `import { parseArgs } from "node:util";
parseArgs({ options: { out: { type: "string", short: "o", default: "dist" }, tag: { type: "string", multiple: true }, force: { type: "boolean" } } });
`,
    ["-o,--out=string (dist)", "--tag=string…", "--force"],
  ],
]);
