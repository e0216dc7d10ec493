import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";
import { ArdError } from "../util/errors.ts";
import { asObject, type JsonObject } from "../util/json.ts";
import { escapeRegExp } from "../util/text.ts";
import { lineEndOf } from "./json-edit.ts";

/**
 * Puts `table` in the place of the table `key.name` and its sub-tables, or else removes them. Comments at its end
 * belong to what follows.
 */
function replaceTable(text: string, key: string, name: string, table: string | undefined): string {
  const header = new RegExp(`^\\s*\\[\\s*${key}\\s*\\.\\s*["']?${escapeRegExp(name)}["']?\\s*[.\\]]`);
  const kept: string[] = [];
  const unplaced = table ? [`${table}\n`.replaceAll("\n", lineEndOf(text))] : [];
  let pending: string[] | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    if (header.test(line)) {
      if (unplaced.length) kept.push(...unplaced.splice(0));
      else if (!pending && kept.at(-1)?.trim() === "") kept.pop();
      pending = [];
    } else if (!pending || /^\s*\[/.test(line)) {
      kept.push(...(pending ?? []), line);
      pending = undefined;
    } else pending = /^\s*(#|$)/.test(line) ? [...pending, line] : [];
  }
  const rest = [...kept, ...(pending ?? [])].join("");
  return text.endsWith("\n") ? rest : rest.replace(/\r?\n$/, "");
}

function appendTable(text: string, table: string): string {
  // The file ends with a line break if it did before, so that removing the table gives the same bytes back.
  const added = text ? (text.endsWith("\n") ? `\n${table}\n` : `\n\n${table}`) : `${table}\n`;
  return text + added.replaceAll("\n", lineEndOf(text));
}

/** Sets the table `key.name`, or removes it if `value` is undefined, and keeps every other byte. */
export function setTable(text: string, key: string, name: string, value: JsonObject | undefined): string {
  const split = (source: string) => {
    const { [key]: tables, ...others } = structuredClone(parse(source));
    const { [name]: own, ...siblings } = asObject(tables);
    return { own, siblings, others };
  };
  const before = split(text);
  if (isDeepStrictEqual(before.own, value)) return text;
  const table = value && stringify({ [key]: { [name]: value } }).trim();
  const edited = table && !before.own ? appendTable(text, table) : replaceTable(text, key, name, table);
  try {
    if (isDeepStrictEqual(split(edited), { ...before, own: value })) return edited;
  } catch {
    // Reported below.
  }
  throw new ArdError(`its ${key} are written inline, which cannot be edited safely`);
}
