import { posix } from "node:path";
import type { Machine } from "../../../analysis/evaluate/machine.ts";
import { convert, identity } from "../../../analysis/evaluate/methods.ts";
import type { Module } from "../../../analysis/evaluate/module.ts";
import { getMember } from "../../../analysis/evaluate/objects.ts";
import { importUnknown, joinPlace, namesIn, ofPath, parentOf } from "../../../analysis/evaluate/places.ts";
import type { Builtin } from "../../../analysis/evaluate/semantics.ts";
import {
  Args,
  Closure,
  Dict,
  isHandle,
  Namespace,
  Place,
  Unknown,
  type Value,
} from "../../../analysis/evaluate/values.ts";
import type { LoadedFile } from "../../../analysis/host.ts";
import { once } from "../../../util/memo.ts";
import { importsIn, sourceAt } from "./imports.ts";
import { EXPORT_OF, GETTER, IMPORT, IS_MAIN, META } from "./lower.ts";
import { parseJavaScript } from "./parse.ts";
import { exportName, sourceOf } from "./statements.ts";

function lazyParts(file: LoadedFile) {
  const parsed = once(() => parseJavaScript(posix.basename(file.path), file.text));
  return {
    parsed,
    source: once(() => sourceOf(file, parsed())),
    imports: once(() => importsIn(file.text, { onLoad: true })),
  };
}

const known = new WeakMap<LoadedFile, ReturnType<typeof lazyParts>>();

/** What is worked out from a file once, for all the programs that import it. */
export function partsOf(file: LoadedFile): ReturnType<typeof lazyParts> {
  const parts = known.get(file) ?? lazyParts(file);
  known.set(file, parts);
  return parts;
}

export const importsOf = (file: LoadedFile, machine: Machine) =>
  partsOf(file)
    .imports()
    .flatMap((specifier) => machine.modules.find(specifier, file.path) ?? []);

const isCommonJs = ({ source }: Module) => /\bexports\b/.test(source.code) && !/^export /m.test(source.code);

export function moduleValue(module: Module): Value {
  if (!isCommonJs(module)) return new Namespace(module);
  module.lookUp("exports");
  const own = module.lookUp("module");
  return (own instanceof Dict ? own.entries.get("exports") : undefined) ?? new Unknown();
}

/** An export of the module, or of any that it exports all of. */
function findExport(module: Module, name: string, machine: Machine, seen: Set<Module>): Value | undefined {
  const own = module.lookUp(exportName(name));
  if (own !== undefined) return own;
  seen.add(module);
  for (const specifier of module.source.wildcards) {
    const path = machine.modules.find(specifier, module.path);
    const other = path === undefined ? undefined : machine.modules.open(path);
    const found = other && !seen.has(other) ? findExport(other, name, machine, seen) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

export function exported(module: Module, name: string, machine: Machine): Value | undefined {
  const found = findExport(module, name, machine, new Set());
  if (found !== undefined) return found;
  // `import("./cli.js").then(({ main }) => main())`
  if (name === "then")
    return ({ values: [next = null] }) => machine.call(next, new Args([new Namespace(module)]), { always: true });
  return module.source.wildcards.length || name === "catch" ? undefined : null;
}

/** Every export of a module, as one object. */
export function exportsOf({ module }: Namespace, machine: Machine): Dict {
  const prefix = exportName("");
  const names = module.source.statements.flatMap(({ writes }) => writes.filter((name) => name.startsWith(prefix)));
  const all = new Dict(names.map((name) => [name.slice(prefix.length), module.lookUp(name) ?? null]));
  for (const specifier of module.source.wildcards.slice(0, 200)) {
    const other = machine.modules.import(specifier, module);
    all.merge(
      other instanceof Namespace && !other.module.source.wildcards.length ? exportsOf(other, machine) : new Unknown(),
    );
  }
  return all;
}

/** Imports a file of the project that the program names by a computed path. */
function importAt(path: string, machine: Machine): Value {
  const source = sourceAt(path, machine.host);
  if (source !== undefined) return moduleValue(machine.modules.open(source));
  machine.modules.lost.push(path);
  return new Unknown();
}

function importComputed(name: Value | undefined, module: Module, machine: Machine): Value {
  if (name instanceof Place) return importAt(name.location, machine);
  if (typeof name === "string") return machine.modules.import(name, module);
  const folderOf = (start: string) => (/^\..*\/$/.test(start) ? posix.join(module.path, "..", start, ".") : undefined);
  return importUnknown(name, folderOf, machine);
}

/** A default import of a CommonJS module, or of a library, is all of it. */
function exportOf(module: Value, name: string, machine: Machine): Value {
  const isWhole =
    name === "default" && !(module instanceof Namespace || (module instanceof Dict && module.entries.has(name)));
  return isWhole ? module : getMember(module, name, machine);
}

export function globalName(name: string, module: Module, machine: Machine): Value {
  const [file, folder] = [new Place(module.path), new Place(posix.dirname(module.path))];
  switch (name) {
    case IS_MAIN:
      return module.isMain;
    case META:
      return new Dict([
        ["url", file],
        ["filename", file],
        ["dirname", folder],
        ["dir", folder],
      ]).merge(new Unknown());
    case "__filename":
      return file;
    case "__dirname":
      return folder;
    case IMPORT:
      return ({ values: [path] }) => importComputed(path, module, machine);
    case EXPORT_OF:
      return ({ values: [from = null, member] }) => exportOf(from, String(member), machine);
    case GETTER:
      return ({ values: [method = null] }) =>
        method instanceof Closure ? Object.assign(method, { binding: "property" }) : method;
    default:
      return machine.external(name);
  }
}

const listFolder: Builtin = ({ values: [folder, settings] }, machine) =>
  (settings instanceof Dict ? undefined : namesIn(folder, machine)) ?? new Unknown();
const samePlace: Builtin = ({ values: [path] }) => (path instanceof Place ? path : new Unknown());

/** The functions by which a program finds its own modules. */
export const MODULE_BUILTINS: Record<string, Builtin> = {
  "fs.readdirSync": listFolder,
  "fs.promises.readdir": listFolder,
  "fs/promises.readdir": listFolder,
  "url.fileURLToPath": samePlace,
  "url.pathToFileURL": samePlace,
  URL: ({ values: [path, base] }) => (base === undefined ? new Unknown() : joinPlace([parentOf(base), path ?? null])),
  "path.dirname": ({ values: [path] }) => parentOf(path),
  "path.join": ({ values }) => joinPlace(values),
  "path.resolve": ({ values }) => (isHandle(values[0]) ? convert(values[0], "path") : joinPlace(values)),
  "path.extname": ({ values: [path] }) => ofPath(path, posix.extname),
  "path.basename": ({ values: [path, ending] }) =>
    ofPath(path, (text) =>
      text === "." ? new Unknown() : posix.basename(text, typeof ending === "string" ? ending : ""),
    ),
  "Promise.all": identity,
  "Promise.resolve": identity,
};
