// Bundle the commands and the library into dist/, with the grammars, type declarations and licences they need.
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { licencesOf } from "./licences.mjs";
import { precompile } from "./precompile.mjs";
import { typescriptParser } from "./typescript-parser.mjs";

process.chdir(join(dirname(fileURLToPath(import.meta.url)), ".."));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

const GRAMMARS = Object.keys(manifest.devDependencies).filter((name) => name.includes("tree-sitter"));
const WASM_FILES = GRAMMARS.map((name) => `${name}/${name}.wasm`);

/** Caches are tied to this, so that no build reads what another one wrote. */
function buildId() {
  const sources = readdirSync("src", { recursive: true }).filter((file) => /\.\w+$/.test(file));
  const hash = createHash("sha256").update(JSON.stringify(manifest));
  for (const file of sources.sort()) hash.update(readFileSync(join("src", file)));
  return hash.digest("hex").slice(0, 16);
}

rmSync("dist", { recursive: true, force: true });
const define = { BUILD_VERSION: JSON.stringify(manifest.version), BUILD_ID: JSON.stringify(buildId()) };
const forNode = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.10",
  mainFields: ["module", "main"],
  minify: true,
  metafile: true,
  alias: {
    // The SDK's Node shims load Ajv, which costs start-up time and which our tools do not use.
    "@modelcontextprotocol/server/_shims": "./node_modules/@modelcontextprotocol/server/dist/shimsBrowser.mjs",
    "@modelcontextprotocol/client/_shims": "./node_modules/@modelcontextprotocol/client/dist/shimsBrowser.mjs",
    // Its Node build is CommonJS, whose names a lazy import does not see.
    yaml: "./node_modules/yaml/browser/index.js",
  },
  define,
  logLevel: "warning",
};

/** Takes a package's names from its own file in dist/. */
async function namesFrom(name) {
  const names = Object.keys(await import(name)).filter((each) => each !== "default" && /^\w+$/.test(each));
  return `export const { ${names} } = require("./${name}.js");`;
}

/** The parsers are half of the package, so the bundles share one copy, which they load when they need it. */
const PARSERS = {
  typescript: 'export default require("./typescript.js");',
  "markdown-it": 'export default require("./markdown-it.js").default;',
  "web-tree-sitter": 'export const { Language, Parser } = require("./web-tree-sitter.js");',
  yaml: await namesFrom("yaml"),
};
const sharedParsers = {
  name: "shared-parsers",
  setup({ onResolve, onLoad }) {
    const namespace = "shared-parsers";
    onResolve({ filter: /^[\w-]+$/ }, ({ path }) => (Object.hasOwn(PARSERS, path) ? { path, namespace } : undefined));
    onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: PARSERS[path] }));
    onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
  },
};
const shared = await build({
  ...forNode,
  format: "cjs",
  entryPoints: Object.keys(PARSERS).map((name) => ({
    // Its module build looks for `import.meta`.
    in: name === "web-tree-sitter" ? createRequire(import.meta.url).resolve(name) : name,
    out: name,
  })),
  plugins: [typescriptParser],
});

/**
 * Builds programs as CommonJS, which loads faster than modules do. With `splitting`, what the source imports lazily
 * gets files of its own. esbuild can split only modules, so they are converted afterwards.
 */
async function bundle(entryPoints, { splitting }) {
  const result = await build({
    ...forNode,
    entryPoints,
    splitting,
    format: "esm",
    chunkNames: `${Object.keys(entryPoints)[0]}-[hash]`,
    plugins: [sharedParsers],
    write: false,
  });
  for (const { path, text } of result.outputFiles) {
    const { code } = await transform(text, {
      format: "cjs",
      // Lists the exports in a form that Node's `import` finds.
      platform: "node",
      target: forNode.target,
      minify: true,
      supported: { "dynamic-import": false },
      define: { "import.meta.url": "bundleUrl" },
      banner: text.includes("import.meta") ? 'const bundleUrl=require("node:url").pathToFileURL(__filename).href;' : "",
    });
    writeFileSync(path, code);
  }
  return result;
}

writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
const programs = await Promise.all([
  bundle(
    {
      cli: "src/cli/main.ts",
      index: "src/index.ts",
      "embed-worker": "src/finder/semantic/embed-worker.ts",
      "reread-worker": "src/finder/reread-worker.ts",
      "registry-worker": "src/registry/sources/worker.ts",
    },
    { splitting: true },
  ),
  // Split, so that it starts without the scanner; alone, as other entry points would cut it into many more files.
  bundle({ "ard-mcp": "src/cli/ard-mcp.ts" }, { splitting: true }),
  // A scan uses most of its code, which loads fastest from one file.
  bundle(
    {
      "ard-catalogize": "src/cli/ard-catalogize.ts",
      "scan-worker": "src/scan/workers/worker.ts",
      "workspace-worker": "src/finder/workspace-worker.ts",
    },
    { splitting: false },
  ),
]);

const forTheWeb = { bundle: true, minify: true, metafile: true, target: "es2022", logLevel: "warning", define };
const page = await build({
  ...forTheWeb,
  entryPoints: ["index.html", "page.tsx", "page.css"].map((file) => `src/registry/page/${file}`),
  outdir: "dist/registry-page",
  format: "esm",
  loader: { ".html": "copy" },
});

// `ard publish` copies these into a site, with a line of its own that calls `ard`.
const site = await build({
  ...forTheWeb,
  entryPoints: ["page-script.ts", "function.ts", "negotiate.ts"].map((file) => `src/site/tools/${file}`),
  outdir: "dist/site",
  globalName: "ard",
  conditions: ["workerd"],
});

for (const file of WASM_FILES) copyFileSync(join("node_modules", file), join("dist", basename(file)));
const bundled = [shared, ...programs, page, site].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const wasm = WASM_FILES.map((file) => `node_modules/${file}`);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf([...bundled, ...wasm]));

await precompile();

// The doctor checks an installation against these, as most parsers are loaded only when a repository needs them.
const shipped = readdirSync("dist").filter((file) => /\.(js|wasm|bytecode)$/.test(file));
const checksum = (file) =>
  createHash("sha256")
    .update(readFileSync(join("dist", file)))
    .digest("hex");
writeFileSync("dist/checksums.json", JSON.stringify(Object.fromEntries(shipped.map((file) => [file, checksum(file)]))));

if (!process.argv.includes("--no-types")) (await import("./types.mjs")).writeTypes("dist/types");
