import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.mjs", [
  [
    "flags",
    `import meow from "meow";
meow("Usage\\n  $ tool <input>", { importMeta: import.meta, flags: { dryRun: { type: "boolean", shortFlag: "d" }, size: { type: "string", choices: ["s", "m"] } } });
`,
    ["--dry-run,-d", "--size=string [s|m]", "<input>"],
  ],
]);
