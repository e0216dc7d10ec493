import { remembered } from "../../util/memo.ts";
import { escapeRegExp } from "../../util/text.ts";
import type { LoadedFile } from "../host.ts";
import type { Semantics } from "./semantics.ts";
import type { ClassNode } from "./syntax.ts";
import { Class, Dict, type Value } from "./values.ts";

/**
 * How a name can lead to a change in something that a command line is made from.
 * - `table`: it is that thing, and matters where it is changed.
 * - `filler`: a function or class that changes it.
 * - `caller`: a function that uses a filler.
 * - `importer`: a function that imports a module by a computed name, which matters in a loop.
 * - `base`: a class whose heirs are collected.
 * - `marker`: code that registers what it decorates.
 */
export type Role = "marker" | "table" | "filler" | "caller" | "importer" | "base";

/** A name that statements are searched for. */
export interface Watch {
  name: string;
  role: Role;
  /** The two in one string. */
  key: string;
}

/** One top-level statement that matters for a name. */
export interface Lead {
  position: number;
  /** It has to be run. */
  runs: boolean;
  /** What it defines has to be watched in turn. */
  next?: [name: string, role: Role];
}

/** Methods that leave their object as it is. */
const READS =
  "get|keys|values|items|entries|copy|index|indexOf|count|join|map|filter|includes|has|some|find|slice|forEach";
const CHANGE = String.raw`(?:\s*\[[^\n=]*\]|\.\w+)*(?:\s*[+|]=|(?<=\]|\.\w+) *=(?!=)|\s*\.(?!(?:${READS})\()\w+\()`;
const CHANGES_ITSELF = /\.\w+(?:\[[^\n=]*\] *=(?!=)|\.(?:append|add|push|set|update|setdefault)\()/;
const EMPTY_TABLE = /^[^=(]*= *([[{]\s*[\]}]|(new )?(dict|list|set|Map|Set|OrderedDict)\b[^(]*\(\))/;

const isCollection = (value: Value | undefined) =>
  Array.isArray(value) || (value instanceof Dict && !value.instanceOf && !value.fields);

const tableHolders = new WeakMap<ClassNode, boolean>();

function holdsTable({ node }: Class): boolean {
  return remembered(
    tableHolders,
    node,
    () => node.members().some(({ code }) => EMPTY_TABLE.test(code)) && CHANGES_ITSELF.test(node.code),
  );
}

/** Whether other statements may add to a value, as decorators add to a registry. */
export function roleOf(value: Value): Role | undefined {
  if (isCollection(value)) return "table";
  if (value instanceof Dict) return [...value.entries.values()].some(isCollection) ? "table" : undefined;
  return value instanceof Class && (holdsTable(value) || (value.metaclass && holdsTable(value.metaclass)))
    ? "filler"
    : undefined;
}

function search(file: LoadedFile, name: string, role: Role, semantics: Semantics): Lead[] {
  const { text } = file;
  // The file may import the name under another.
  const at = text.indexOf(`${name} as `);
  const alias = at === -1 ? undefined : text.slice(at + name.length + 4, at + 200).match(/^[\w$]+/)?.[0];
  const word = `(?<![\\w$])(?:${[name, ...(alias ? [alias] : [])].map(escapeRegExp).join("|")})(?![\\w$])`;
  const [uses, changes] = [
    new RegExp(word),
    new RegExp(role === "table" ? `${word}${CHANGE}|\\bdel(?:ete)? +${word}` : `${word}\\s*[.(]`),
  ];
  if (!uses.test(text)) return [];
  return semantics.parse(file).statements.flatMap(({ role: kind, head = "", code, defines }, position): Lead | [] => {
    if (kind === "import" || kind === "guard" || !uses.test(code)) return [];
    const isChange =
      role !== "base" &&
      role !== "marker" &&
      changes.test(code) &&
      (role !== "importer" || /\b(for|forEach|map)\b/.test(code));
    if (!defines) return kind === "action" || isChange ? { position, runs: true } : [];
    const isClass = /\bclass\b/.test(head);
    if (uses.test(head))
      return { position, runs: true, next: isClass && role !== "marker" ? [defines, "base"] : undefined };
    if (!isChange || role === "caller" || (isClass && role !== "table")) return [];
    return { position, runs: false, next: [defines, role === "filler" ? "caller" : "filler"] };
  });
}

const NO_LEADS: Lead[] = [];
export type LeadFinder = (watch: Watch) => Lead[];
const finders = new WeakMap<LoadedFile, LeadFinder>();

/** Finds the statements of a file that matter for a name. Programs share the answers, which depend on the text alone. */
export function leadFinder(file: LoadedFile, semantics: Semantics): LeadFinder {
  return remembered(finders, file, () => {
    const known = new Map<string, Lead[]>();
    return ({ key, name, role }) => {
      let leads = known.get(key);
      if (!leads) {
        leads = file.text.includes(name) ? search(file, name, role, semantics) : NO_LEADS;
        known.set(key, leads);
      }
      return leads;
    };
  });
}
