import type { ValueRule } from "../catalog/record.ts";
import type { JsonObject } from "../util/json.ts";
import { byKey, isList, type Keyed, type Scope, wordsArgument } from "./scope.ts";

const JSON_TYPES = {
  string: "string",
  path: "string",
  integer: "integer",
  number: "number",
  boolean: "boolean",
  count: "integer",
};

function schemaOfItem({ takesValue, kind }: Keyed, rule: ValueRule): JsonObject {
  const { type, choices, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = rule;
  if (choices) {
    const types = [
      ...new Set(choices.map((choice) => (Number.isInteger(choice) && type !== "number" ? "integer" : typeof choice))),
    ];
    return { type: types.length === 1 ? types[0] : types, enum: choices };
  }
  if (type)
    return {
      type: JSON_TYPES[type] ?? "string",
      minimum: type === "count" ? 0 : minimum,
      maximum,
      exclusiveMinimum,
      exclusiveMaximum,
    };
  // Where the program does not say whether a flag takes a value, either may be given.
  return {
    type: takesValue === false ? "boolean" : takesValue || kind === "positional" ? "string" : ["string", "boolean"],
  };
}

function schemaOf(argument: Keyed): JsonObject {
  const { nargs, help, kind } = argument;
  const item = schemaOfItem(argument, argument);
  const about = { description: help || undefined, default: argument.default };
  if (!isList(argument))
    return { ...(nargs === "?" && kind === "option" ? { anyOf: [item, { type: "boolean" }] } : item), ...about };
  const exactly = typeof nargs === "number" ? nargs : undefined;
  const tuple = argument.items?.map((rule) => schemaOfItem(argument, rule));
  const list = {
    type: "array",
    ...(tuple ? { prefixItems: tuple } : { items: item }),
    minItems: exactly ?? (nargs === "+" ? 1 : undefined),
    maxItems: exactly,
  };
  return { ...(argument.repeats && exactly ? { type: "array", items: list } : list), ...about };
}

/** The JSON Schema of `values`. Only a program that was read in full refuses other keys. */
export function inputSchema(scope: Scope, isComplete: boolean): JsonObject {
  const known = byKey(scope);
  const all = [...known.values(), ...(isComplete || known.has("args") ? [] : [wordsArgument(scope)])];
  const required = all.filter((each) => each.required ?? each.kind === "positional").map(({ key }) => key);
  return {
    type: "object",
    properties: Object.fromEntries(all.map((argument) => [argument.key, schemaOf(argument)])),
    required: required.length ? required : undefined,
    additionalProperties: !isComplete,
  };
}
