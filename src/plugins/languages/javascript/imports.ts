import { builtinModules } from "node:module";
import { posix } from "node:path";
import type { Files } from "../../../analysis/host.ts";

const STANDARD = new Set([
  ...builtinModules,
  ..."console Object Array JSON Math Promise Date Error String Number Boolean Map Set Symbol RegExp Buffer URL Deno Bun Reflect fetch setTimeout setInterval setImmediate global globalThis import".split(
    " ",
  ),
]);

export const isStandard = (path: string) => STANDARD.has(path.replace(/^node:/, "").split(/[./]/, 1)[0] ?? "");

const STATIC_IMPORT =
  /^(?:import|export)\b(?! type )[^;'"`()=]{0,2000}?["']([^"'\n]+)["']|^(?![\s/*]|(?:export )?(?:async )?function).{0,200}?\b(?:require|import)\(["']([^"'\n]+)["']\)/gm;
const ANY_IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["']([^"'\n]+)["']/g;

/** The modules that a file imports. `onLoad` leaves out those that only a function or a type checker does. */
export function importsIn(text: string, { onLoad = false } = {}): string[] {
  const found = [...text.matchAll(onLoad ? STATIC_IMPORT : ANY_IMPORT)].map(
    ([, first, second]) => first ?? second ?? "",
  );
  return [...new Set(found)].filter((specifier) => !isStandard(specifier));
}

const ENDINGS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx"];
const BUILT = /(^|\/)(?:dist|build|lib|out|distribution)\/(?:(?:esm|cjs|src)\/)?(?!.*\/(?:dist|build|out)\/)/;

/** The source of the file that a path names: itself, with another ending, its folder's index, or what it is built from. */
export function sourceAt(path: string, files: Files): string | undefined {
  if (/\.(json|css|node|wasm)$/.test(path)) return undefined;
  const isFile = (each: string) => files.kindOf(each) === "file";
  if (isFile(path)) return path;
  const stem = path.replace(/\.[cm]?js$/, "");
  for (const each of new Set([
    stem,
    stem.replace(BUILT, "$1src/"),
    stem.replace(BUILT, "$1source/"),
    stem.replace(BUILT, "$1"),
  ])) {
    if (files.kindOf(posix.dirname(each)) !== "folder") continue;
    const found =
      ENDINGS.map((ending) => each + ending).find(isFile) ??
      (files.kindOf(each) === "folder"
        ? ENDINGS.map((ending) => posix.join(each, `index${ending}`)).find(isFile)
        : undefined);
    if (found) return found;
  }
  return undefined;
}

export function resolveImport(specifier: string, from: string, files: Files): string | undefined {
  if (/^\.\.?(\/|$)/.test(specifier))
    return sourceAt(posix.join(posix.dirname(from), specifier).replace(/\/$/, ""), files);
  // By custom these aliases stand for the nearest `src` folder.
  const [, aliased] = specifier.match(/^(?:[@~]\/|#\/?(?:src\/)?|src\/)(.+)/) ?? [];
  const sources = from.match(/^(.*\/)?src\//)?.[0];
  if (aliased && sources) return sourceAt(sources + aliased, files);
  const [, name = "", inner] = specifier.match(/^((?:@[^/]+\/)?[^/]+)(?:\/(.+))?$/) ?? [];
  const folder = isStandard(specifier) ? undefined : files.packageFolder(`npm:${name}`);
  if (folder === undefined) return undefined;
  return ["src", "lib", "."].map((each) => sourceAt(posix.join(folder, each, inner ?? "index"), files)).find(Boolean);
}
