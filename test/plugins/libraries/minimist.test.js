import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.cjs", [
  [
    "settings and the keys that are read",
    `const argv = require("minimist")(process.argv.slice(2), { string: ["out"], boolean: ["force"], alias: { o: "out" }, default: { out: "dist" } });
console.log(argv.level);
`,
    ["-o,--out=string (dist)", "--force", "--level"],
  ],
]);
