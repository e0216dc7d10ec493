// The licences and notices of the packages whose code is in dist/.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Texts for packages that publish none, or that reach us only inside another package's build. */
const SUPPLIED = fileURLToPath(new URL("licences", import.meta.url));

const LICENCE_FILE = /^(licen[sc]e|copying)/i;
const NOTICE_FILE = /^(notice|copyright|third[-_]?party)/i;

const read = (...path) => readFileSync(join(...path), "utf8");
const packageFolderOf = (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];

function installedPackage(folder) {
  const { name, version } = JSON.parse(read(folder, "package.json"));
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const textsOf = (pattern) => files.filter((file) => pattern.test(file.name)).map((file) => read(folder, file.name));
  return { name, version, licences: textsOf(LICENCE_FILE), notices: textsOf(NOTICE_FILE) };
}

/** Packages that a file's publisher had already bundled into it. Only its source map names them. */
function inlinedPackages(file) {
  const sources = existsSync(`${file}.map`) ? (JSON.parse(read(`${file}.map`)).sources ?? []) : [];
  return sources.filter(packageFolderOf).map((source) => ({
    name: packageFolderOf(source).split("node_modules/").at(-1),
    version: source.match(/\.pnpm\/@?[^@]+@([^/_]+)/)?.[1] ?? "unknown",
    licences: [],
    notices: [],
  }));
}

function sectionFor({ name, version, licences, notices }) {
  const supplied = join(SUPPLIED, `${name.replace("/", "+")}@${version}.txt`);
  const hasOwn = licences.some((text) => text.trim());
  if (!hasOwn && !existsSync(supplied))
    throw new Error(`${name} ${version} is bundled, but has no licence text. Save its authors' text as ${supplied}.`);
  const texts = [...(hasOwn ? licences : [read(supplied)]), ...notices];
  return [`${"=".repeat(80)}\n${name} ${version}`, ...texts.map((text) => text.trim())].join("\n\n");
}

/** One text for all the packages that these files come from. Throws if one has no licence text. */
export function licencesOf(bundledFiles) {
  const files = [...new Set(bundledFiles)].filter(packageFolderOf);
  const installed = [...new Set(files.map(packageFolderOf))].map(installedPackage);
  // Where a package is in both lists, the installed one wins.
  const packages = new Map(
    [...files.flatMap(inlinedPackages), ...installed].map((each) => [`${each.name} ${each.version}`, each]),
  );
  const sections = [...packages.keys()].sort().map((key) => sectionFor(packages.get(key)));
  const opening =
    "The files in this folder hold code from the packages below. It is minified, and TypeScript is cut down to its parser.";
  return `${[opening, ...sections].join("\n\n")}\n`;
}
