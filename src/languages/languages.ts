import { posix } from "node:path";
import { split } from "shlex";

export type LanguageName = "python" | "shell" | "javascript" | "other";

interface Known {
  language: LanguageName;
  /** For a file without a shebang. */
  interpreter: string[];
}

const python: Known = { language: "python", interpreter: [process.platform === "win32" ? "python" : "python3"] };
const node: Known = { language: "javascript", interpreter: ["node"] };
const bash: Known = { language: "shell", interpreter: ["bash"] };

const BY_EXTENSION = new Map<string, Known>([
  [".py", python],
  [".sh", bash],
  [".bash", bash],
  [".zsh", { language: "shell", interpreter: ["zsh"] }],
  ...[".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"].map((extension): [string, Known] => [extension, node]),
  [".pl", { language: "other", interpreter: ["perl"] }],
  [".rb", { language: "other", interpreter: ["ruby"] }],
  [".ps1", { language: "other", interpreter: ["pwsh"] }],
]);

/** Files that are never scripts, and so are not even opened to look for a shebang: data, other code, templates, leftovers. */
const NEVER_A_SCRIPT = new Set(
  `md mdx rst txt adoc json jsonc jsonl yaml yml toml ini cfg conf xml html htm css scss less svg csv tsv lock log map sql proto
  png jpg jpeg gif webp ico avif bmp pdf mp3 mp4 wav woff woff2 ttf otf eot zip gz tgz bz2 xz zst tar jar wasm so o a dll exe class pyc pyi
  c h cc cpp hpp go rs java kt cs jsx vue svelte tf po mo snap ipynb parquet dat bin
  in tmpl tpl template j2 jinja jinja2 erb ejs hbs mustache sample example bak orig rej patch diff swp tmp`.split(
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
export function readShebang(text: string): string[] | undefined {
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
  const [program, ...flags] = words;
  if (!program || /[@{]|\/(false|true)$/.test(program)) return undefined;
  return [STANDARD_FOLDER.test(program) ? posix.basename(program) : program, ...flags];
}

export function languageOfShebang(words: string[]): LanguageName | undefined {
  const names = ` ${words.map((word) => posix.basename(word)).join(" ")} `;
  if (/ (python[\d.]*|pypy[\d.]*|uv|pipx) /.test(names)) return "python";
  if (/ (ba|da|z|k|mk|a)?sh /.test(names)) return "shell";
  return / (node(js)?|deno|bun|tsx|ts-node\S*|zx|vite-node|jiti) /.test(names) ? "javascript" : undefined;
}
