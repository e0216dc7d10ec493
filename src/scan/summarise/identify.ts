import { posix } from "node:path";
import { split } from "shlex";
import { LANGUAGES } from "../../plugins/all.ts";
import type { Scripting } from "../../plugins/language.ts";

/** A language that an interpreter runs. */
export interface ScriptLanguage extends Scripting {
  name: string;
}

const SCRIPT_LANGUAGES = LANGUAGES.flatMap(({ name, language: { scripting } }): ScriptLanguage | [] =>
  scripting ? { ...scripting, name } : [],
);
const BY_EXTENSION = new Map(
  SCRIPT_LANGUAGES.flatMap((language) =>
    Object.entries(language.extensions).map(
      ([extension, interpreter]) => [extension, { language, interpreter }] as const,
    ),
  ),
);

/** The last language in the list is the one for an interpreter that no other claims. */
const ANY_OTHER = SCRIPT_LANGUAGES.at(-1) as ScriptLanguage;

export const languageNamed = (name: string) => SCRIPT_LANGUAGES.find((language) => language.name === name) ?? ANY_OTHER;

/** The files that an interpreter may run for a module's name. */
export const moduleFiles = (name: string) => SCRIPT_LANGUAGES.flatMap((language) => language.moduleFiles?.(name) ?? []);

/** Files that are never scripts, and so are not even opened to look for a shebang: data, other code, templates, leftovers. */
const NEVER_A_SCRIPT = new Set(
  `md mdx rst txt adoc json jsonc jsonl yaml yml toml ini cfg conf xml html htm css scss less svg csv tsv lock log map sql proto
  png jpg jpeg gif webp ico avif bmp pdf mp3 mp4 wav woff woff2 ttf otf eot zip gz tgz bz2 xz zst tar jar wasm so o a dll exe class pyc pyi
  c h cc cpp hpp go rs java kt cs jsx vue svelte tf po mo snap ipynb parquet dat bin
  in envsubst tmpl tpl template j2 jinja jinja2 erb ejs hbs mustache sample example bak orig rej patch diff swp tmp`.split(
    /\s+/,
  ),
);

const extensionOf = (name: string) => name.slice(Math.max(name.lastIndexOf("."), 0) || name.length).toLowerCase();

export const languageOfName = (name: string) => BY_EXTENSION.get(extensionOf(name));

export function isScriptName(name: string): boolean {
  return (
    !NEVER_A_SCRIPT.has(extensionOf(name).slice(1)) && !/(\.d\.[cm]?ts|\.min\.js|~)$|^\.env\b|^\.?justfile$/i.test(name)
  );
}

const STANDARD_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

/** The words that a shebang puts before the file, with `env` and the usual folders left to PATH. */
function readShebang(text: string): string[] | undefined {
  const line = text.match(/^#![ \t]*([^\s[!].*)/)?.[1];
  if (!line) return undefined;
  let words: string[];
  try {
    words = split(line.replace(/\s(#|-\*-).*/, ""));
  } catch {
    words = line.trim().split(/\s+/);
  }
  if (posix.basename(words[0] ?? "") === "env") {
    const rest = words.slice(1).flatMap((word) => word.replace(/^(-S|--split-string=?)/, "") || []);
    words = /^-|=/.test(rest[0] ?? "") ? ["env", ...rest] : rest;
  }
  // s6's wrapper exists only inside its image.
  if (words[0]?.endsWith("with-contenv")) words.shift();
  const [program, ...flags] = words;
  if (!program || /[@{]|\/(false|true)$/.test(program)) return undefined;
  return [STANDARD_FOLDER.test(program) ? posix.basename(program) : program, ...flags];
}

/** The last interpreter that the words name is the one that reads the file, as in `uv run bash`. */
function languageOfShebang(words: string[], text: string): ScriptLanguage | undefined {
  const names = words.map((word) => posix.basename(word));
  // Nix names the interpreter on a later line.
  const later = names.some((name) => /^nix(-shell)?$/.test(name))
    ? text.slice(0, 2000).match(/^(?:#|\/\/|\/\*)?\s*#?! *nix.*?(?:-i|--command) +(\S+)/m)?.[1]
    : undefined;
  const named = (name: string) => SCRIPT_LANGUAGES.find(({ interpreters }) => interpreters.test(name));
  const asPackage = (at: number) => /^(--with|--python|-p|--package|--from)$/.test(names[at - 1] ?? "");
  return (
    [...names, posix.basename(later ?? "")].flatMap((name, at) => (!asPackage(at) && named(name)) || []).at(-1) ??
    SCRIPT_LANGUAGES.find(({ launchers = [] }) => names.some((name) => launchers.includes(name)))
  );
}

/** A script's language, and the words that start it. Undefined for a file that is no script. */
export function identify(
  name: string,
  text: string,
): { language: ScriptLanguage; interpreter: string[]; hasShebang: boolean } | undefined {
  const shebang = readShebang(text);
  const byName = languageOfName(name);
  const interpreter = shebang ?? byName?.interpreter;
  const language = (shebang && languageOfShebang(shebang, text)) ?? byName?.language ?? ANY_OTHER;
  return interpreter && { language, interpreter, hasShebang: shebang !== undefined };
}
