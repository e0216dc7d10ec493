import { findNodeAtLocation, getNodeValue, type Node, parseTree, stripComments } from "jsonc-parser";
import { ArdError } from "../util/errors.ts";

// The library's own `modify` reformats the lines around an edit, so it cannot give a file's bytes back.

/** One member of an object, by its key, or of an array, by a test. */
export interface Place {
  /** The keys that lead to the object or array. */
  path: string[];
  member: string | ((item: unknown) => boolean);
}

/** What was there before a member was added, as far as the text no longer shows it. It holds only white space. */
export interface Before {
  /** How many keys of the path existed; -1 where there was no document. */
  depth: number;
  /** What stood between the brackets of that object or array, if it was empty. */
  blank?: string;
}

const treeOf = (text: string) => parseTree(text, [], { allowTrailingComma: true });
const endOf = (node: Node) => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = "") => text.slice(0, from) + added + text.slice(to);
const insideOf = (text: string, node: Node) => text.slice(node.offset + 1, endOf(node) - 1);
const indentAt = (text: string, offset: number) =>
  text.slice(text.lastIndexOf("\n", offset) + 1).match(/^[ \t]*/)?.[0] ?? "";

export const lineEndOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");
const unitOf = (text: string) => text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";

const format = (text: string, value: unknown, indent: string) =>
  JSON.stringify(value, null, unitOf(text)).replaceAll("\n", lineEndOf(text) + indent);

function valueAt(text: string, { path, member }: Place): Node | undefined {
  const root = treeOf(text);
  const container = root && findNodeAtLocation(root, path);
  if (typeof member === "string") return container && findNodeAtLocation(container, [member]);
  return container?.type === "array" ? container.children?.find((item) => member(getNodeValue(item))) : undefined;
}

/** Adds a first member, which needs no change to any line that is there. */
function prepend(text: string, container: Node, key: string | undefined, value: unknown): string {
  const [first] = container.children ?? [];
  const inside = insideOf(text, container);
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const start = container.offset + 1;
  if (first && !inside.slice(0, first.offset - start).includes("\n"))
    return splice(text, start, start, `${label}${JSON.stringify(value)},`);
  const outer = indentAt(text, container.offset);
  const indent = first ? indentAt(text, first.offset) : outer + unitOf(text);
  const added = lineEndOf(text) + indent + label + format(text, value, indent);
  if (!inside.trim()) return splice(text, start, start + inside.length, added + lineEndOf(text) + outer);
  const at = start + (inside.match(/^[ \t]*\/\/[^\r\n]*/)?.[0].length ?? 0);
  return splice(text, at, at, first ? `${added},` : added);
}

/** Sets one member, and keeps every other byte. */
export function setMember(written: string, place: Place, value: unknown): { text: string; before?: Before } {
  const old = valueAt(written, place);
  if (old) {
    if (JSON.stringify(getNodeValue(old)) === JSON.stringify(value)) return { text: written };
    return { text: splice(written, old.offset, endOf(old), format(written, value, indentAt(written, old.offset))) };
  }
  const hadDocument = treeOf(written) !== undefined;
  const text = hadDocument ? written : `${written}${written ? "\n" : ""}{}\n`;
  const keys = [...place.path, typeof place.member === "string" ? place.member : undefined];
  let [container, depth] = [treeOf(text) as Node, 0];
  for (const key of place.path) {
    const next = findNodeAtLocation(container, [key]);
    if (!next) break;
    [container, depth] = [next, depth + 1];
  }
  const expected = keys[depth] === undefined ? "array" : "object";
  if (container.type !== expected) throw new ArdError(`"${place.path[depth - 1]}" is not an ${expected}`);
  const nested = keys
    .slice(depth + 1)
    .reduceRight((inner, key) => (key === undefined ? [inner] : { [key]: inner }), value);
  const inside = insideOf(text, container);
  // Codex trusts a hook by its place in the list, so the others have to keep theirs.
  const last = container.type === "array" ? container.children?.at(-1) : undefined;
  return {
    text: last ? appendAfter(text, last, nested) : prepend(text, container, keys[depth], nested),
    before: { depth: hadDocument ? depth : -1, blank: inside.trim() ? undefined : inside },
  };
}

function appendAfter(text: string, last: Node, value: unknown): string {
  const indent = indentAt(text, last.offset);
  const isOnOwnLine = /\n[ \t]*$/.test(text.slice(0, last.offset));
  const added = isOnOwnLine
    ? `,${lineEndOf(text)}${indent}${format(text, value, indent)}`
    : `, ${JSON.stringify(value)}`;
  return splice(text, endOf(last), endOf(last), added);
}

/** Removes a member with its comma. */
function cutOut(text: string, member: Node): string {
  const from = text.slice(0, member.offset).trimEnd().length;
  const comma = text.slice(endOf(member)).match(/^\s*,/)?.[0];
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const rest = text.slice(endOf(member) + (comma?.length ?? 0));
  // A line comment above must keep its line end.
  const keepsBreak = /\/\/[^\n"]*$/.test(text.slice(0, from)) && !/^[ \t]*\r?\n/.test(rest);
  const cut = text.slice(0, keepsBreak ? member.offset : from) + rest;
  if (comma || !previous) return cut;
  return cut.slice(0, endOf(previous)) + cut.slice(endOf(previous)).replace(/^(\s*),/, "$1");
}

/** Undoes `setMember`. Without `before`, whatever is left empty goes too. */
export function removeMember(text: string, place: Place, before: Before = { depth: -1 }): string {
  let value = valueAt(text, place);
  for (let depth = place.path.length; value; depth--) {
    const member = value.parent?.type === "property" ? value.parent : value;
    const container = member.parent as Node;
    const others = text.slice(container.offset + 1, member.offset) + text.slice(endOf(member), endOf(container) - 1);
    if (/[^\s,]/.test(others)) return cutOut(text, member);
    if (depth <= Math.max(before.depth, 0)) {
      const emptied = splice(text, container.offset + 1, endOf(container) - 1, before.blank);
      return before.depth < 0 ? emptied.replace(/(^|\n)\{\}\n$/, "") : emptied;
    }
    value = container;
  }
  return text;
}

/** Gives a list these items. Where it holds comments, it is changed an item at a time, so that they stay. */
export function setList(written: string, path: string[], items: unknown[]): string {
  const whole = { path: path.slice(0, -1), member: path.at(-1) ?? "" };
  const list = valueAt(written, whole);
  const inside = list ? insideOf(written, list) : "";
  if (!list || stripComments(inside) === inside) return setMember(written, whole, items).text;
  const placeOf = (item: unknown) => ({
    path,
    member: (other: unknown) => JSON.stringify(other) === JSON.stringify(item),
  });
  const stays = (item: unknown) => items.some(placeOf(item).member);
  const leaving = (getNodeValue(list) as unknown[]).filter((item) => !stays(item));
  const longer = items.reduceRight<string>((text, item) => setMember(text, placeOf(item), item).text, written);
  return leaving.reduce<string>((text, item) => removeMember(text, placeOf(item), { depth: path.length }), longer);
}
