import type { LoadedFile } from "../host.ts";
import type { Machine } from "./machine.ts";
import { Module } from "./module.ts";
import { GiveUp, type ModuleSource, type Statement } from "./syntax.ts";
import type { Value } from "./values.ts";

/** Modules that one program may evaluate. Those that it only imports do not count. */
const MOST_MODULES = 600;

/** A folder of modules with no file of its own. */
const emptySource = (path: string): ModuleSource => ({
  file: { path, text: "" },
  code: "",
  statements: [],
  wildcards: [],
});

/** The project's modules that one program has imported. Each runs once, when something is first needed from it. */
export class Modules {
  /** Folders that the program itself has put on its search path. */
  readonly searchPath: string[] = [];
  /** Imports of the project's own code that lead nowhere, or whose name is not known. */
  readonly lost: string[] = [];
  /** One of them declares or parses arguments. */
  hasMarkers = false;
  private readonly opened = new Map<string, Module>();
  private readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  all(): Module[] {
    return [...this.opened.values()];
  }

  find(specifier: string, from: string): string | undefined {
    const { libraries, semantics } = this.machine;
    return libraries.isLibrary(specifier) ? undefined : semantics.resolve(specifier, from, this.machine);
  }

  /** What an import gives. With `runs`, the module is the rest of the program. */
  import(specifier: string, from: Module, runs = false): Value {
    const { machine } = this;
    const path = this.find(specifier, from.path);
    if (path !== undefined) return machine.semantics.valueOf(this.open(path, runs));
    if (specifier.startsWith(".")) this.lost.push(specifier);
    else if (runs && !machine.semantics.isStandard(specifier)) machine.calls.noteHandOver(specifier);
    return machine.external(specifier);
  }

  open(path: string, runs = false): Module {
    const known = this.opened.get(path);
    if (known) return known;
    if (this.opened.size >= MOST_MODULES) throw new GiveUp("it is spread over too many modules");
    const { machine } = this;
    const module = this.add(machine.host.load(path) ?? path, false);
    if (runs) machine.calls.noteHandOver(module);
    machine.whileCertain(() => module.run(runs ? this.startsProgram(module) : undefined));
    return module;
  }

  add(file: LoadedFile | string, isMain: boolean): Module {
    const { machine } = this;
    const module = new Module(
      typeof file === "string" ? emptySource(file) : machine.semantics.parse(file),
      isMain,
      machine,
    );
    this.opened.set(module.path, module);
    this.hasMarkers ||= module.markers !== undefined;
    machine.registrations.noteImport(() => [module.path]);
    return module;
  }

  /** Tells the statements of a program's first file that may lead to a parser in another. */
  startsProgram(module: Module): (statement: Statement) => boolean {
    return ({ role, code }) =>
      role === "guard" ||
      (role !== "definition" && /\bargv\.(pop|shift)\(/.test(code)) ||
      (role === "action" && /\bsys\.path\b|^\s*(await )?(import|require)\b/.test(code)) ||
      (!module.markers && (role === "action" || (role === "assignment" && /arg|opt|pars|cli|flag/i.test(code))));
  }
}
