// TypeScript ships as one script of 9 MB, which takes longer to load than most scans take. Only its parser is needed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Each `ts.name` in the sources. Some are types, which the compiler's script does not have. */
function namesUsed() {
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const texts = files.map((file) => readFileSync(join("src", file), "utf8"));
  const code = texts.filter((text) => text.includes('from "typescript"')).join("\n");
  return new Set(code.match(/(?<=\bts\.)\w+/g));
}

/** Whole source files of the compiler that the parser, and the classes of its nodes, may use. */
const IS_KEPT = /^\/\/ src\/(compiler\/|services\/(services|utilities)\.ts)/;

/** Turns the script back into a module that exports only those names, so that the bundler can drop the rest. */
function asModule(script) {
  const [opening, exportList, ...files] = script.split(/^(?=\/\/ src\/)/m);
  const exported = [...exportList.matchAll(/^ {2}(\w+): \(\) => (\w+)/gm)];
  const used = namesUsed();
  const names = exported.flatMap(([, name, local]) => (used.has(name) ? `${local} as ${name}` : []));
  const code = files
    .filter((file) => IS_KEPT.test(file))
    .join("")
    // Two thousand messages in one object are kept or dropped together. As variables, only the parser's stay.
    .replace(/^var Diagnostics = \{\n([\s\S]*?)^\};/m, (_, rows) =>
      rows.replace(/^ {2}(\w+): /gm, "var Diagnostics_$1 = ").replace(/,(?=\nvar )/g, ";"),
    )
    .replace(/\bDiagnostics\.(?=\w)/g, "Diagnostics_")
    // A bundler keeps any call at the top level, unless it is told that only the result matters.
    .replace(/^(var \w+ = )(?=[\w.]+\(|new |\()/gm, "$1/* @__PURE__ */ ");
  const helpers = opening.slice(opening.indexOf("var __defProp"));
  return `${helpers}${code}\nexport { ${names.join(", ")} };`;
}

export const typescriptParser = {
  name: "typescript-parser",
  setup({ onLoad }) {
    onLoad({ filter: /typescript[/\\]lib[/\\]typescript\.js$/ }, ({ path }) => ({
      contents: asModule(readFileSync(path, "utf8")),
    }));
  },
};
