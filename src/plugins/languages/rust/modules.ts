import { posix } from "node:path";
import type { Host, LoadedFile } from "../../../analysis/host.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { once, remembered } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import { afterBrackets, codeOf, type Lexicon } from "../shared/outline.ts";

export const RUST: Lexicon = {
  texts:
    /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|\bb?r(#*)"[\s\S]*?(?:"\2|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/g,
  env: /\benv::var(?:_os)?\("(\w+)"/g,
  effects: {
    calls: {
      "deletes-files": ["remove_file", "remove_dir", "remove_dir_all"],
      "uses-network": ["reqwest", "ureq", "TcpStream::connect"],
    },
  },
};

/** A struct or an enum with its attributes and doc comments, not yet parsed. */
export interface Item {
  name: string;
  module: Module;
  text: string;
  derives: string;
}

/** A file's tests are often half of it. They close the file, so all offsets before them hold. */
function withoutTests(text: string): string {
  const start = text.lastIndexOf("\n#[cfg(test)]\nmod tests {");
  return start !== -1 && !text.slice(text.indexOf("\n}\n", start) + 3).trim() ? text.slice(0, start) : text;
}

/** Each path of a `use` tree, as in `a::{b, c as d}`, with the name that it gets. */
function* usesIn(tree: string): Generator<[name: string, path: string[]]> {
  const open: string[][] = [[]];
  for (const [, written = "", alias, mark] of matchesOf(`${tree},`, /([\w:*#]*)(?:\s+as\s+(\w+))?\s*([{},])/g)) {
    const path = [...(open.at(-1) ?? []), ...written.replaceAll("r#", "").split("::").filter(Boolean)];
    if (path.length > 1 && path.at(-1) === "self") path.pop();
    if (mark === "{") open.push(path);
    else if (written) yield [alias ?? path.at(-1) ?? "", path];
    if (mark === "}") open.pop();
  }
}

/** One file of a crate. What its inline modules hold counts as its own. */
export class Module {
  readonly file: LoadedFile;
  readonly code = once(() => codeOf(withoutTests(this.file.text), RUST));
  readonly uses = once(() =>
    matchesOf(this.code(), /\buse\s+([^;]{1,5000});/g).flatMap(([, tree = ""]) => [...usesIn(tree)]),
  );
  readonly childNames = once(() => matchesOf(this.code(), /\bmod (?:r#)?(\w+);/g).map(([, name = ""]) => name));
  readonly items = once(() => this.findItems());
  private readonly parent: Module | undefined;
  private readonly host: Host;
  private readonly known: Map<string, Module | undefined>;

  constructor(file: LoadedFile, host: Host, parent?: Module, known = new Map<string, Module | undefined>()) {
    this.file = file;
    this.host = host;
    this.parent = parent;
    this.known = known;
  }

  child(name: string): Module | undefined {
    if (!this.childNames().includes(name)) return undefined;
    const { dir, name: stem } = posix.parse(this.file.path);
    const base = posix.join(dir, this.parent && stem !== "mod" ? stem : "", name);
    return this.open(`${base}.rs`, this) ?? this.open(`${base}/mod.rs`, this);
  }

  /** The library of one of the workspace's crates; without a name, that of this file's own package. */
  library(name?: string): Module | undefined {
    const folder = name
      ? this.host.packageFolder(`cargo:${name}`)
      : [...ancestors(posix.dirname(this.file.path))].find((each) => this.host.kindOf(posix.join(each, "Cargo.toml")));
    return folder === undefined ? undefined : this.open(posix.join(folder, "src/lib.rs"));
  }

  /** What a path that is written in this file means. */
  resolve([first = "", ...rest]: string[], seen = new Set<string>()): Item | Module | undefined {
    const found =
      this.member(first, rest.length > 0, seen) ??
      (rest.length ? (this.library(first) ?? this.inline(first)) : undefined);
    return rest.length ? (found instanceof Module ? found.resolve(rest, seen) : undefined) : found;
  }

  private inline(name: string): Module | undefined {
    return this.code().includes(`mod ${name} {`) ? this : undefined;
  }

  private member(name: string, isModule: boolean, seen: Set<string>): Item | Module | undefined {
    if (name === "self") return this;
    if (name === "super") return this.parent ?? this;
    if (name === "crate") return this.parent?.member(name, true, seen) ?? this;
    const own = (isModule ? undefined : this.items().get(name)) ?? this.child(name);
    const key = `${this.file.path} ${name}`;
    if (own || seen.has(key)) return own;
    seen.add(key);
    const named = this.uses().find(([each]) => each === name);
    if (named) return this.resolve(named[1], seen);
    for (const [each, path] of this.uses()) {
      const found = each === "*" ? this.resolve([...path.slice(0, -1), name], seen) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  private open(path: string, parent?: Module): Module | undefined {
    return remembered(this.known, path, () => {
      const file = this.host.load(path);
      return file && new Module(file, this.host, parent, this.known);
    });
  }

  private findItems(): Map<string, Item> {
    const [code, items] = [this.code(), new Map<string, Item>()];
    let end = 0;
    for (const { 0: opening, 1: name = "", index } of matchesOf(code, /\b(?:struct|enum) (\w+)[^{(;]{0,300}[{(;]/g)) {
      if (index < end) continue;
      // Its attributes and comments reach back to the end of whatever stands before it.
      let start = index;
      for (let depth = 0; start > end; start--) {
        const mark = code[start - 1];
        if (mark === "]") depth++;
        else if (mark === "[") depth--;
        else if (!depth && (mark === ";" || mark === "}" || mark === "{")) break;
      }
      const open = index + opening.length - 1;
      end = code[open] === ";" ? open : afterBrackets(code, open);
      const text = this.file.text.slice(start, end) + (code[open] === "{" ? "" : ";");
      if (!items.has(name)) items.set(name, { name, module: this, text, derives: code.slice(start, index) });
    }
    return items;
  }
}
