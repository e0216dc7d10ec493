import { posix } from "node:path";
import type { Host, LoadedFile } from "../../../analysis/host.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { remembered } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import { afterBrackets, type Lexicon } from "../shared/outline.ts";

export const GO: Lexicon = {
  texts: /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"(?:\\.|[^"\\\n])*"?|`[^`]*`?|'(?:\\.|[^'\\\n])*'?/g,
  env: /\bos\.(?:Getenv|LookupEnv)\("(\w+)"/g,
  effects: {
    calls: {
      "deletes-files": ["os.Remove", "os.RemoveAll"],
      "keeps-running": [".ListenAndServe", ".ListenAndServeTLS"],
      "uses-network": ["http.Get", "http.Post", "http.NewRequest", "http.NewRequestWithContext", "net.Dial"],
    },
    spawn: /\bexec\.Command\(/g,
  },
};

export interface GoFile {
  folder: string;
  /** Import paths by the name that the file uses. */
  imports: Map<string, string>;
  /** Those that are imported only for their `init`. */
  unnamed: string[];
}

/** A top-level `func`, `var` or `const`, not yet parsed. */
export interface Declaration {
  file: GoFile;
  isFunction: boolean;
  names: string[];
  text: string;
  code: string;
}

export interface Package {
  /** A method is under `Type.name`, and under `.name` too. */
  declared: Map<string, Declaration[]>;
  /** What runs before `main`: variables, then `init` functions. */
  setUp: Declaration[];
}

const START = /^(?:func (?:\((?:\w+ )?\*?(\w+)[^)\n]*\) )?(\w+)|(?:var|const) (\(|\w+(?:, \w+)*))/gm;
const LINE_END_OR_BRACKET = /[([{]|(?<![+,=&|.] *)\n/g;

function endOf(code: string, start: number): number {
  for (let at = start; ; ) {
    LINE_END_OR_BRACKET.lastIndex = at;
    const found = LINE_END_OR_BRACKET.exec(code);
    if (!found || found[0] === "\n") return found?.index ?? code.length;
    at = afterBrackets(code, found.index);
  }
}

/** Strings become a mark, so that a line which ends in one does not seem to end in its `=`. */
const markedCode = (text: string) =>
  text.replace(GO.texts, (found, comment) => (comment ? " " : "0") + " ".repeat(found.length - 1));

const DECLARED = new WeakMap<LoadedFile, Declaration[]>();

function declarationsOf({ path, text }: LoadedFile): Declaration[] {
  const code = markedCode(text);
  const starts = matchesOf(code, START);
  const file: GoFile = { folder: posix.dirname(path), imports: new Map(), unnamed: [] };
  for (const [, alias, target = ""] of matchesOf(
    text.slice(0, starts[0]?.index),
    /^(?:import)?[ \t]*(?:(\w+) +)?"(\S+)"/gm,
  )) {
    const name = alias ?? posix.basename(target.replace(/\/v\d+$/, "")).replace(/^go-|-/g, "");
    if (name === "_") file.unnamed.push(target);
    else file.imports.set(name, target);
  }
  let end = 0;
  return starts.flatMap(({ 1: type, 2: name, 3: variables = "", index }) => {
    if (index < end) return [];
    end = endOf(code, index);
    const own = code.slice(index, end);
    const grouped = () => matchesOf(own, /^\t(\w+)/gm).map(([, each = ""]) => each);
    const names = type
      ? [`${type}.${name}`, `.${name}`]
      : name
        ? [name]
        : variables === "("
          ? grouped()
          : variables.split(", ");
    return { file, isFunction: name !== undefined, names, code: own, text: text.slice(index, index + own.length) };
  });
}

/** The packages of one module, each outlined when it is first asked for. */
export class Module {
  readonly packages = new Map<string, Package>();
  private readonly host: Host;
  private readonly entry: LoadedFile;
  private readonly root: string;
  private readonly name: string | undefined;

  constructor(entry: LoadedFile, host: Host) {
    this.host = host;
    this.entry = entry;
    this.root =
      [...ancestors(posix.dirname(entry.path))].find((each) => host.kindOf(posix.join(each, "go.mod"))) ?? ".";
    this.name = host.load(posix.join(this.root, "go.mod"))?.text.match(/^module\s+"?([^\s"]+)/m)?.[1];
  }

  /** Undefined for a package of another module. */
  folderOf(path: string): string | undefined {
    const isOwn = this.name !== undefined && `${path}/`.startsWith(`${this.name}/`);
    return isOwn ? posix.join(this.root, `.${path.slice(this.name?.length)}`) : undefined;
  }

  packageAt(folder: string): Package {
    return remembered(this.packages, folder, () => {
      const all = this.filesIn(folder).flatMap((file) => remembered(DECLARED, file, () => declarationsOf(file)));
      const declared = new Map<string, Declaration[]>();
      for (const each of all) for (const name of each.names) remembered(declared, name, () => []).push(each);
      return { declared, setUp: [...all.filter(({ isFunction }) => !isFunction), ...(declared.get("init") ?? [])] };
    });
  }

  private filesIn(folder: string): LoadedFile[] {
    const { entry, host } = this;
    const isIgnored = ({ text }: LoadedFile) => /^\/\/(go:| \+)build (ignore|windows)$/m.test(text.slice(0, 3000));
    if (folder === posix.dirname(entry.path) && (isIgnored(entry) || !this.name)) return [entry];
    return host
      .list(folder)
      .filter((name) => name.endsWith(".go") && !/(_test|_windows|\.pb|_gen)\.go$|^zz_/.test(name))
      .flatMap((name) => host.load(posix.join(folder, name)) ?? [])
      .filter((file) => !isIgnored(file));
  }
}

/** A declaration without the bodies of its commands' actions, which declare nothing and are most of its text. */
export function withoutActions({ text, code }: Declaration): string {
  let [result, from] = ["", 0];
  for (const { 0: opening, index } of matchesOf(code, /\b\w*Run(?:E)?(?::| =) +func\([^()]*\)[\w ]*\{/g)) {
    if (index < from) continue;
    const open = index + opening.length - 1;
    const end = afterBrackets(code, open);
    const name = opening.match(/(\w+) \[\]string/)?.[1] ?? "_";
    // Whether it looks at its arguments still shows.
    const usesArguments = name !== "_" && new RegExp(`\\b${name}\\b`).test(code.slice(open, end));
    result += `${text.slice(from, open)}{${usesArguments ? name : ""}}`;
    from = end;
  }
  return result + text.slice(from);
}
