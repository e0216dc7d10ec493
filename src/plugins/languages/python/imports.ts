import { posix } from "node:path";
import type { Files } from "../../../analysis/host.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { ancestors, tidy } from "../../../util/paths.ts";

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

export const isStandard = (path: string) => STANDARD.has(path.includes(".") ? path.slice(0, path.indexOf(".")) : path);

export const dotted = (module: string, name: string) => (module.endsWith(".") ? module + name : `${module}.${name}`);

/** One name that an import statement binds. */
export interface Imported {
  module: string;
  /** What is taken from the module, if not all of it. */
  member?: string;
  alias?: string;
}

const IMPORT_PARTS = /^\s*(?:from\s+(\S+)\s+(?:\\\s+)?)?import\b([^;]*)/;
const IMPORTED_NAME = /([^\s,()\\]+)(?:\s+as\s+([^\s,()]+))?/g;

export function parseImport(statement: string): Imported[] {
  const parts = IMPORT_PARTS.exec(statement.includes("#") ? statement.replace(/#.*/g, "") : statement);
  const from = parts?.[1];
  return matchesOf(parts?.[2] ?? "", IMPORTED_NAME).map((found) =>
    from ? { module: from, member: found[1], alias: found[2] } : { module: found[1] ?? "", alias: found[2] },
  );
}

/** `from a import b` may name the module `a.b`. A class or a constant is hardly one. */
export const modulesOf = ({ module, member }: Imported) =>
  member && /^_*[a-z]/.test(member) ? [module, dotted(module, member)] : [module];

// It looks for line breaks, which is far quicker than trying `^` at every place.
const IMPORT_OR_BLOCK =
  /\n(?:([ \t]*)(from +[\w.]+ +import\b *(?:\([^)]*\)|(?:\\\n|.)*)|import +.*)|(?:def|class|async|if|try)\b.*)/g;

/** The modules that a file imports. `onLoad` leaves out those that only a function, a type checker or a script does. */
export function importsIn(text: string, { onLoad = false } = {}): string[] {
  const found = new Set<string>();
  let isLater = false;
  // Most files import only at their top.
  const end = text.indexOf("\n\n", text.indexOf("\n", text.lastIndexOf("import ") + 1) + 1);
  for (const match of matchesOf(`\n${end === -1 ? text : text.slice(0, end)}`, IMPORT_OR_BLOCK)) {
    const statement = match[2];
    if (statement === undefined) isLater = !/^\n(if|try)/.test(match[0]) || /TYPE_CHECKING|__main__/.test(match[0]);
    else if (!(onLoad && match[1] && isLater))
      for (const imported of parseImport(statement))
        if (!isStandard(imported.module)) for (const module of modulesOf(imported)) found.add(module);
  }
  return [...found];
}

const within = (folder: string, name: string) => (folder === "." ? name : name ? `${folder}/${name}` : folder);

function moduleAt(stem: string, files: Files): string | undefined {
  const isFolder = files.kindOf(stem) === "folder";
  if (isFolder && isPackageFolder(stem, files)) return within(stem, "__init__.py");
  if (files.kindOf(`${stem}.py`) === "file") return `${stem}.py`;
  return isFolder ? stem : undefined;
}

export const isPackageFolder = (folder: string, files: Files) => files.kindOf(within(folder, "__init__.py")) === "file";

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
    const found = moduleAt(within(root, [top, ...rest].join("/")) || ".", files);
    return found === undefined || found.endsWith(".py") ? found : `${found}/`;
  };
  // More dots than folders lead out of the workspace.
  if (dots > from.split("/").length) return undefined;
  if (dots) return inRoot(tidy(folderOf(from) + "/..".repeat(dots - 1)));
  if (isStandard(top)) return undefined;
  // A package's own folders are on no search path: there, `import utils` means another module than its `utils.py`.
  const above = [...ancestors(folderOf(from))].filter((folder) => folder === "." || !isPackageFolder(folder, files));
  const sources = above.map((folder) => within(folder, "src")).filter((folder) => files.kindOf(folder) === "folder");
  let bareFolder: string | undefined;
  for (const root of [...searchPath, ...above, ...sources, undefined]) {
    const place = root === undefined ? files.packageFolder(`python:${top}`) : root;
    const first = place === undefined ? undefined : moduleAt(within(place, top), files);
    if (place === undefined || first === undefined || first === from) continue;
    const found = inRoot(place);
    if (found?.endsWith(".py")) return found;
    if (first.endsWith(".py") && found) return found;
    // Any folder may be a package, but only where no real one has the name.
    bareFolder ??= found;
  }
  return bareFolder;
}
