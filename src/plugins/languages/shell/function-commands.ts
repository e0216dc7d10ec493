// A script that ends in `"$@"` or `"cmd_$1"` runs the function that its first word names, as a task runner does.

import type { SyntaxNode } from "unbash";
import { describeFrom } from "../../../analysis/text/description.ts";
import type { Cursor } from "./cursor.ts";
import { descendants, type ShellScript } from "./script.ts";

export interface FunctionCall {
  /** What stands before the user's word in the function's name. */
  prefix: string;
  /** The position of that word on the command line. */
  position: number;
}

export interface FunctionCommand {
  word: string;
  name: string;
  body: SyntaxNode;
  comment: string | undefined;
}

const ALL_WORDS = /^\$(@|\{@(:?-[\w:-]*)?\})$/;
const HELPERS = new Set(["main", "usage", "help"]);

/** Whether a command's name is taken from the command line. */
export function callByWord(name: string, cursor: Cursor): FunctionCall | undefined {
  const [, prefix = "", word = ""] = name.replaceAll('"', "").match(/^([\w:-]*)(\$.*)$/) ?? [];
  const position = ALL_WORDS.test(word) ? cursor.shifted + 1 : cursor.positionOf(word);
  return position === undefined ? undefined : { prefix, position };
}

/** The comment right above a function, or else the one that opens its body. */
function commentOf({ text, passages }: ShellScript, body: SyntaxNode): string | undefined {
  const lineStart = text.lastIndexOf("\n", body.pos);
  const comments = passages.filter(({ kind }) => kind === "comment");
  const above = comments.find(({ start, end }) => end === lineStart && start > 0);
  const inside = comments.find(({ start }) => start > body.pos && /^\{\s*$/.test(text.slice(body.pos, start)));
  return describeFrom([above?.text, inside?.text], "");
}

/** The functions that are meant to be named by the user. A script whose functions all serve it has none. */
export function functionCommands(script: ShellScript, prefix: string): FunctionCommand[] {
  const calls = descendants(script.source.tree, "Command");
  const callsOf = (name: string) => calls.filter((call) => call.name?.text === name);
  const named = [...script.functions]
    .filter(([name]) => name.startsWith(prefix) && /^[a-z][\w:.-]*$/i.test(name.slice(prefix.length)))
    .filter(([name]) => !HELPERS.has(name.slice(prefix.length)));
  // One task may call another, but only a helper is given words of the script's own.
  const isHelper = (name: string) => callsOf(name).some(({ args }) => args.some(({ text }) => !text.includes("@")));
  const marksHelpers = prefix || [...script.functions.keys()].some((name) => name.startsWith("_"));
  const tasks = marksHelpers ? named : named.filter(([name]) => !isHelper(name));
  if (tasks.filter(([name]) => prefix || !callsOf(name).length).length < 2) return [];
  return tasks.map(([name, body]) => ({
    word: name.slice(prefix.length),
    name,
    body,
    comment: commentOf(script, body),
  }));
}
