import { canonicalType, type Entry, kindOf } from "../catalog/entry.ts";
import { publisherOf } from "../catalog/identifier.ts";
import { usageError } from "../util/errors.ts";
import { asObject, asText, isObject, type JsonObject, unique } from "../util/json.ts";

const CORE = "https://agenticresourcediscovery.org/ns#";

/** Something to filter or count by: a term's IRI, and a literal path inside its value. */
export interface Field {
  iri: string;
  path: string[];
}

/** An entry passes if it has any of the values. */
export interface Filter {
  field: Field;
  values: string[];
}

/** Contexts that are given by address are never fetched. */
const definitionsIn = (context: unknown): JsonObject =>
  Object.assign(Object.create(null), ...[context].flat().filter(isObject));

function expand(term: string, definitions: JsonObject): string {
  const definitionOf = (name: string) => asText(definitions[name]) ?? asText(asObject(definitions[name])["@id"]);
  const named = definitionOf(term) ?? term;
  const [, prefix, rest] = named.match(/^([^:]+):(?!\/\/)(.*)$/s) ?? [];
  if (prefix) return (definitionOf(prefix) ?? (prefix === "ard" ? CORE : `${prefix}:`)) + rest;
  return named.includes(":") ? named : CORE + (named === "type" ? "mediaType" : named);
}

/** Reads a key such as `metadata.team`, `okf:taxonomy` or a whole IRI, by the query's context. */
export function fieldOf(key: string, context?: unknown): Field {
  const [, start = "", rest = ""] = key.match(/^(\w+:\/\/.*[/#])?(.*)$/s) ?? [];
  const [term = "", ...path] = rest.split(".");
  if (key.length > 500 || [term, ...path].some((part) => !/^[^\s[\]*()$]+$/.test(part)))
    throw usageError(
      `cannot filter or count by ${JSON.stringify(key.slice(0, 100))}`,
      "Give a dotted path, such as metadata.team.",
    );
  const iri = expand(start + term, definitionsIn(context));
  const prefix = iri.match(/^(?!urn:|did:|tag:)([^:]+):(?!\/\/)/)?.[1];
  if (prefix)
    throw usageError(`the prefix ${JSON.stringify(prefix)} is not bound`, 'Bind it in the query\'s "@context".');
  return { iri: iri === `${CORE}publisherId` ? `${CORE}publisher` : iri, path };
}

export const REPOSITORY = fieldOf("repository");

type Summary = Pick<Entry, "identifier" | "type"> & { repository?: unknown };

/** Fields that are known without reading the entry, each with the spelling that a filter's value is brought to. */
const VIRTUAL = new Map<string, [(entry: Summary) => string | undefined, (value: string) => string]>([
  [`${CORE}mediaType`, [({ type }) => canonicalType(type), canonicalType]],
  [`${CORE}publisher`, [({ identifier }) => publisherOf(identifier)?.toLowerCase(), (value) => value.toLowerCase()]],
  [`${CORE}kind`, [kindOf, String]],
  [`${CORE}repository`, [({ repository }) => asText(repository), String]],
]);

const virtualOf = ({ iri, path }: Field) => (path.length ? undefined : VIRTUAL.get(iri));
export const isVirtual = (field: Field) => virtualOf(field) !== undefined;

export const filterOf = (field: Field, values: string[]): Filter => ({
  field,
  values: values.map((value) => virtualOf(field)?.[1](value) ?? value),
});

function valuesAt(value: unknown, path: string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (!isObject(value)) return path.length || value === null || value === undefined ? [] : [String(value)];
  // A key may itself hold dots.
  return path.flatMap((_, index) => {
    const key = path.slice(0, index + 1).join(".");
    return Object.hasOwn(value, key) ? valuesAt(value[key], path.slice(index + 1)) : [];
  });
}

/** An entry's values for a field. Its own keys are matched by IRI, whatever prefix its author chose. */
export function valuesOf(entry: Summary & JsonObject, field: Field): string[] {
  const virtual = virtualOf(field);
  if (virtual) return [virtual[0](entry) ?? []].flat();
  const context = entry["@context"];
  if (typeof context !== "object" && field.iri.startsWith(CORE))
    return unique(valuesAt(entry, [field.iri.slice(CORE.length), ...field.path]));
  const definitions = definitionsIn(context);
  return unique(
    Object.keys(entry).flatMap((key) =>
      expand(key, definitions) === field.iri ? valuesAt(entry[key], field.path) : [],
    ),
  );
}

export const passes = (entry: Entry, filters: Filter[]) =>
  filters.every(({ field, values }) => valuesOf(entry, field).some((value) => values.includes(value)));
