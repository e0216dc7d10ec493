import { posix } from "node:path";
import type { Machine } from "../../../analysis/evaluate/machine.ts";
import { identity, lookUp } from "../../../analysis/evaluate/methods.ts";
import type { Module } from "../../../analysis/evaluate/module.ts";
import { importUnknown, joinPlace, namesIn, ofPath, parentOf } from "../../../analysis/evaluate/places.ts";
import type { Builtin } from "../../../analysis/evaluate/semantics.ts";
import {
  type Args,
  Dict,
  itemsOf,
  Namespace,
  Place,
  stringOf,
  Unknown,
  type Value,
} from "../../../analysis/evaluate/values.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import { ancestors, tidy } from "../../../util/paths.ts";
import { escapeRegExp } from "../../../util/text.ts";
import { folderOf, importsIn, isPackageFolder, isStandard, resolveImport } from "./imports.ts";
import { membersOf } from "./reflection.ts";

const isPackage = ({ path }: Module) => /\/$|__init__\.py$/.test(path);

/** The folders that come before the usual ones. Python puts a script's own folder there. */
function searchPathFor(from: string, { modules, entry }: Machine): string[] {
  const isBeside = entry.isMain && !entry.path.endsWith("__main__.py") && folderOf(entry.path) === folderOf(from);
  return isBeside ? [...modules.searchPath, folderOf(from)] : modules.searchPath;
}

export function resolve(specifier: string, from: string, machine: Machine): string | undefined {
  if (isStandard(specifier)) return undefined;
  const searchPath = searchPathFor(from, machine);
  return machine.host.shared(`${specifier}\0${from}\0${searchPath}`, () =>
    resolveImport(specifier, from, machine.host, searchPath),
  );
}

export function importsOf({ path, text }: LoadedFile, machine: Machine): string[] {
  const isScript = machine.entry.isMain && path === machine.entry.path;
  return machine.host.shared(`\0${path}\0${searchPathFor(path, machine)}\0${isScript}`, () => {
    // Importing a module runs the package that it lies in.
    const above = posix.join(folderOf(path), path.endsWith("__init__.py") ? ".." : ".");
    return [
      ...importsIn(text, { onLoad: true }).flatMap((specifier) => machine.modules.find(specifier, path) ?? []),
      ...(!isScript && isPackageFolder(above, machine.host) ? [posix.join(above, "__init__.py")] : []),
    ];
  });
}

/** The dotted name of the package in this folder. */
function packageNameOf(folder: string, { host }: Machine): string {
  const names: string[] = [];
  for (const each of ancestors(folder)) {
    if (each === "." || (names.length && !isPackageFolder(each, host))) break;
    names.unshift(posix.basename(each));
  }
  return names.join(".");
}

function ownAttribute(module: Module, name: string, machine: Machine): Value | undefined {
  const folder = folderOf(module.path);
  if (name === "__dict__") return membersOf(new Namespace(module), machine);
  if (name === "__file__") return new Place(module.path);
  if (name === "__path__") return [new Place(folder)];
  if (name === "__package__") return packageNameOf(folder, machine);
  if (name !== "__name__") return undefined;
  if (module.isMain) return "__main__";
  const above = isPackage(module) || isPackageFolder(folder, machine.host) ? [packageNameOf(folder, machine)] : [];
  return [...above, ...(isPackage(module) ? [] : [posix.basename(module.path, ".py")])].join(".");
}

function fromWildcards(module: Module, name: string, machine: Machine, seen: Set<Module>): Value | undefined {
  seen.add(module);
  for (const specifier of module.source.wildcards.toReversed()) {
    const path = machine.modules.find(specifier, module.path);
    const other = path === undefined ? undefined : machine.modules.open(path);
    if (other && seen.has(other)) continue;
    const found = other
      ? (other.lookUp(name) ?? fromWildcards(other, name, machine, seen))
      : machine.libraries.resolve(`${specifier}.${name}`);
    if (found !== undefined) return found;
  }
  return undefined;
}

export function globalName(name: string, module: Module, machine: Machine): Value {
  return (
    ownAttribute(module, name, machine) ??
    fromWildcards(module, name, machine, new Set()) ??
    machine.external(`builtins.${name}`)
  );
}

export function exported(module: Module, name: string, machine: Machine): Value | undefined {
  const own = module.lookUp(name);
  if (own !== undefined) return own;
  const path = isPackage(module) && !name.startsWith("__") ? machine.modules.find(`.${name}`, module.path) : undefined;
  if (path !== undefined) return new Namespace(machine.modules.open(path));
  const found = ownAttribute(module, name, machine) ?? fromWildcards(module, name, machine, new Set());
  // A folder that holds no such module only shares its name with an installed package.
  return found ?? (module.path.endsWith("/") ? machine.external(`${posix.basename(module.path)}.${name}`) : undefined);
}

/** The caller is not known here, so the name is looked for from the program's first file, and then from its latest. */
function importModule(args: Args, machine: Machine): Value {
  const [name, within] = [args.get("name", 0), stringOf(args.get("package", 1))];
  const absolute = (written: string) => (written.startsWith(".") && within ? `${within}${written}` : written);
  const find = (written: string) =>
    [machine.entry, ...machine.modules.all().slice(-1)]
      .map(({ path }) => machine.modules.find(absolute(written), path))
      .find((path) => path !== undefined);
  if (typeof name !== "string") {
    const folderNamed = (start: string) => {
      const path = start.endsWith(".") ? find(absolute(start).slice(0, -1)) : undefined;
      return path && folderOf(path);
    };
    return importUnknown(name, folderNamed, machine);
  }
  const path = find(name);
  return path === undefined ? machine.external(absolute(name)) : new Namespace(machine.modules.open(path));
}

function modulesIn(folder: Value, prefix: string, isDeep: boolean, machine: Machine): Value[] {
  const names = namesIn(folder, machine);
  if (!names || !(folder instanceof Place)) return [new Unknown()];
  return names.flatMap((file) => {
    const inner = new Place(posix.join(folder.location, file));
    const isFolder = !file.includes(".") && isPackageFolder(inner.location, machine.host);
    if (!isFolder && !/^(?!__init__)\w+\.py$/.test(file)) return [];
    const name = prefix + file.replace(/\.py$/, "");
    const info = new Dict([
      ["module_finder", new Unknown()],
      ["name", name],
      ["ispkg", isFolder],
    ]);
    info.fields = ["module_finder", "name", "ispkg"];
    return [info, ...(isFolder && isDeep ? modulesIn(inner, `${name}.`, true, machine) : [])];
  });
}

const listModules =
  (isDeep: boolean): Builtin =>
  (args, machine) =>
    itemsOf(args.get("path", 0)).flatMap((folder) =>
      modulesIn(folder, stringOf(args.get("prefix", 1)) ?? "", isDeep, machine),
    );

/** The files of one folder that match a pattern of `*` and plain text. */
function glob(folder: Place, pattern: Value | undefined, machine: Machine): Value {
  const names = typeof pattern === "string" && !/[/?[]/.test(pattern) ? namesIn(folder, machine) : undefined;
  const matches = new RegExp(`^${String(pattern).split("*").map(escapeRegExp).join(".*")}$`);
  return names?.filter((name) => matches.test(name)).map((name) => joinPlace([folder, name])) ?? new Unknown();
}

const kindIs = (path: Value | undefined, kind: string, { host }: Machine) =>
  path instanceof Place && host.kindOf(path.location) ? host.kindOf(path.location) === kind : new Unknown();
const samePlace: Builtin = ({ values: [path] }) => (path instanceof Place ? path : new Unknown());
const addToSearchPath: Builtin = ({ values }, { modules }) => {
  for (const place of values.flat()) if (place instanceof Place) modules.searchPath.push(tidy(place.location));
  return null;
};

/** The functions by which a program finds and imports its own modules. */
export const MODULE_BUILTINS: Record<string, Builtin> = {
  "importlib.import_module": importModule,
  "builtins.__import__"(args, machine) {
    const module = importModule(args, machine);
    const top = stringOf(args.values[0])?.split(".")[0];
    return args.get("fromlist", 3) === undefined && top
      ? importModule(Object.assign(args, { values: [top] }), machine)
      : module;
  },
  "pkgutil.iter_modules": listModules(false),
  "pkgutil.walk_packages": listModules(true),
  "sys.path.insert": addToSearchPath,
  "sys.path.append": addToSearchPath,
  "sys.path.extend": addToSearchPath,
  "os.listdir": ({ values: [folder] }, machine) => namesIn(folder, machine) ?? new Unknown(),
  "os.fspath": identity,
  "os.path.abspath": samePlace,
  "os.path.realpath": samePlace,
  "os.path.normpath": samePlace,
  "os.path.dirname": ({ values: [path] }) => parentOf(path),
  "os.path.join": ({ values }) => joinPlace(values),
  "os.path.basename": ({ values: [path] }) =>
    ofPath(path, (text) => (text === "." ? new Unknown() : posix.basename(text))),
  "os.path.splitext": ({ values: [path] }) =>
    typeof path === "string"
      ? [path.slice(0, path.length - posix.extname(path).length), posix.extname(path)]
      : new Unknown(),
  "os.path.isfile": ({ values: [path] }, machine) => kindIs(path, "file", machine),
  "os.path.isdir": ({ values: [path] }, machine) => kindIs(path, "folder", machine),
  "glob.glob": ({ values: [path] }, machine) =>
    path instanceof Place
      ? glob(new Place(posix.dirname(path.location)), posix.basename(path.location), machine)
      : new Unknown(),
};

/** What a `pathlib.Path` in the project has. */
export function placeMember(place: Place, name: string, machine: Machine): Value | undefined {
  const { name: stem, base, ext } = posix.parse(place.location);
  const members: Record<string, () => Value> = {
    parent: () => parentOf(place),
    parents: () => [1, 2, 3, 4, 5, 6].map((up) => new Place(posix.join(place.location, "../".repeat(up), "."))),
    name: () => (base === "." ? new Unknown() : base),
    stem: () => (base === "." ? new Unknown() : stem),
    suffix: () => ext,
    resolve: () => () => place,
    absolute: () => () => place,
    as_posix: () => () => place,
    joinpath:
      () =>
      ({ values }) =>
        joinPlace([place, ...values]),
    iterdir: () => () => glob(place, "*", machine),
    glob:
      () =>
      ({ values: [pattern] }) =>
        glob(place, pattern, machine),
    is_file: () => () => kindIs(place, "file", machine),
    is_dir: () => () => kindIs(place, "folder", machine),
    endswith:
      () =>
      ({ values: [end] }) =>
        typeof end === "string" ? place.location.endsWith(end) : new Unknown(),
  };
  return lookUp(members, name)?.();
}
