import { posix } from "node:path";
import type { Files } from "../../analysis/host.ts";
import { ancestors } from "../../util/paths.ts";

const STANDARD = new Set(
  `__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cmd code codecs collections
  colorsys concurrent configparser contextlib contextvars copy csv ctypes curses dataclasses datetime decimal difflib dis
  doctest email enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc getopt getpass gettext
  glob graphlib grp gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress itertools json keyword linecache
  locale logging lzma math mimetypes mmap multiprocessing numbers operator optparse os pathlib pdb pickle pkgutil platform
  plistlib posixpath pprint pty pwd queue random re readline resource runpy sched secrets select selectors shelve shlex shutil
  signal site smtplib socket socketserver sqlite3 ssl stat statistics string struct subprocess sys sysconfig syslog tarfile
  tempfile termios textwrap threading time timeit tkinter tokenize tomllib traceback tty types typing typing_extensions
  unicodedata unittest urllib uuid venv warnings wave weakref webbrowser xml xmlrpc zipfile zlib zoneinfo`.split(/\s+/),
);

export const isStandard = (path: string) => STANDARD.has(path.split(".", 1)[0] ?? "");

export const dotted = (module: string, name: string) => (module.endsWith(".") ? module + name : `${module}.${name}`);

/** One name that an import statement binds. */
export interface Imported {
  module: string;
  /** What is taken from the module, if not all of it. */
  member?: string;
  alias?: string;
}

export function parseImport(statement: string): Imported[] {
  const [, from, names = ""] =
    statement
      .replace(/#.*/g, "")
      .replace(/\\\n/g, " ")
      .match(/^\s*(?:from\s+([\p{L}\p{N}_.]+)\s*)?import\b([^;]*)/u) ?? [];
  return [...names.matchAll(/([\p{L}\p{N}_.]+|\*)(?:\s+as\s+([\p{L}\p{N}_]+))?/gu)].map(([, name = "", alias]) =>
    from ? { module: from, member: name, alias } : { module: name, alias },
  );
}

/** `from a import b` may name the module `a.b`. A class or a constant is hardly one. */
export const modulesOf = ({ module, member }: Imported) =>
  member && /^_*[a-z]/.test(member) ? [module, dotted(module, member)] : [module];

const IMPORT = String.raw`(?:from +[\w.]+ +import\b *(?:\([^)]*\)|(?:\\\n|.)*)|import +.*)`;
const IMPORT_OR_BLOCK = new RegExp(String.raw`^([ \t]*)(${IMPORT})|^(?:def|class|async|@|if|try)\b.*`, "gm");

/** The modules that a file imports. `onLoad` leaves out those that only a function, a type checker or a script does. */
export function importsIn(text: string, { onLoad = false } = {}): string[] {
  const found = new Set<string>();
  let isLater = false;
  for (const [line, indent, statement] of text.matchAll(IMPORT_OR_BLOCK)) {
    if (statement === undefined) isLater = !/^(if|try)/.test(line) || /TYPE_CHECKING|__main__/.test(line);
    else if (!(onLoad && indent && isLater))
      for (const imported of parseImport(statement))
        if (!isStandard(imported.module)) for (const module of modulesOf(imported)) found.add(module);
  }
  return [...found];
}

function moduleAt(stem: string, files: Files): string | undefined {
  const isFolder = files.kindOf(stem) === "folder";
  if (isFolder && files.kindOf(`${stem}/__init__.py`)) return posix.normalize(`${stem}/__init__.py`);
  if (files.kindOf(`${stem}.py`) === "file") return `${stem}.py`;
  return isFolder ? stem : undefined;
}

export const isPackageFolder = (folder: string, files: Files) =>
  files.kindOf(posix.join(folder, "__init__.py")) === "file";

/** The folder that a module's relative imports start from. */
export const folderOf = (module: string) => (module.endsWith("/") ? module.slice(0, -1) : posix.dirname(module));

/**
 * The file of a module, or the folder, with a closing slash, of a package that has none. An absolute name is looked
 * for in `searchPath`, then beside and above the importing file, then among the workspace's packages.
 */
export function resolveImport(
  specifier: string,
  from: string,
  files: Files,
  searchPath: string[] = [],
): string | undefined {
  const dots = specifier.match(/^\.*/)?.[0].length ?? 0;
  const [top = "", ...rest] = specifier.slice(dots).split(".");
  const inRoot = (root: string) => {
    const found = moduleAt(posix.join(root, top, ...rest), files);
    return found === undefined || found.endsWith(".py") ? found : `${found}/`;
  };
  if (dots) return inRoot(posix.join(folderOf(from), "../".repeat(dots - 1)));
  if (isStandard(top)) return undefined;
  // A package's own folders are on no search path: there, `import utils` means another module than its `utils.py`.
  const above = [...ancestors(folderOf(from))].filter((folder) => folder === "." || !isPackageFolder(folder, files));
  const sources = above
    .map((folder) => posix.join(folder, "src"))
    .filter((folder) => files.kindOf(folder) === "folder");
  let bareFolder: string | undefined;
  for (const root of [...searchPath, ...above, ...sources, undefined]) {
    const place = root === undefined ? files.packageFolder(`python:${top}`) : root;
    const first = place === undefined ? undefined : moduleAt(posix.join(place, top), files);
    if (place === undefined || first === undefined || first === from) continue;
    const found = inRoot(place);
    if (found?.endsWith(".py")) return found;
    if (first.endsWith(".py") && found) return found;
    // Any folder may be a package, but only where no real one has the name.
    bareFolder ??= found;
  }
  return bareFolder;
}
