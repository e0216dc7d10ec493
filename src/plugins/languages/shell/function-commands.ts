// A script that ends in `"$@"` or `"cmd_$1"` runs the function that its first word names, as a task runner does.

import type { Command, SyntaxNode } from "unbash";
import { describeFrom } from "../../../analysis/text/description.ts";
import type { Cursor } from "./cursor.ts";
import { descendants, type ShellScript } from "./script.ts";

export interface FunctionCall {
  /** What stands before the user's word in the function's name. */
  prefix: string;
  /** The position of that word on the command line. */
  position: number;
  /** How many words of the command line come before the function's own `$1`. */
  skipped: number;
}

export interface FunctionCommand {
  word: string;
  name: string;
  body: SyntaxNode;
  comment: string | undefined;
}

const ALL_WORDS = /^\$(@|\{@(:?-[\w:-]*)?\})$/;
const HELPERS = new Set([
  ...["main", "usage", "help", "log", "info", "warn", "warning", "error", "err", "die", "fail", "fatal", "debug"],
  ...["say", "msg", "confirm", "retry", "require"],
]);

/** Whether a command's name is taken from the command line. */
export function callByWord({ name, args }: Command, cursor: Cursor): FunctionCall | undefined {
  const [, prefix = "", word = ""] = name?.text.replaceAll('"', "").match(/^([\w:-]*)(\$.*)$/) ?? [];
  if (ALL_WORDS.test(word)) return { prefix, position: cursor.shifted + 1, skipped: cursor.shifted + 1 };
  const position = cursor.positionOf(word);
  // As in `"${@:2}"`.
  const from = Number(args[0]?.text.match(/@: *(\d)/)?.[1] ?? 1);
  return position === undefined ? undefined : { prefix, position, skipped: cursor.shifted + from - 1 };
}

/** The comment right above a function, or else the one that opens its body. */
function commentOf({ text, passages }: ShellScript, body: SyntaxNode): string | undefined {
  const lineStart = text.lastIndexOf("\n", body.pos);
  const comments = passages.filter(({ kind }) => kind === "comment");
  const above = comments.find(({ start, end }) => end === lineStart && start > 0);
  const inside = comments.find(({ start }) => start > body.pos && /^\{\s*$/.test(text.slice(body.pos, start)));
  return describeFrom([above?.text, inside?.text], "");
}

/** The functions that are meant to be named by the user. A script that names nearly all of them itself has none. */
export function functionCommands(script: ShellScript, prefix: string): FunctionCommand[] {
  const found = [...script.functions]
    .map(([name, body]) => ({ word: name.slice(prefix.length), name, body }))
    .filter(({ word, name }) => name.startsWith(prefix) && /^[a-z][\w:.-]*$/i.test(word) && !HELPERS.has(word));
  const words = descendants(script.source.tree, "Command").flatMap(({ name, args }) =>
    name?.text === "trap" ? args.flatMap(({ text }) => text.split(/[^\w:.-]+/)) : (name?.text ?? []),
  );
  const used = new Set(words);
  const isRunner = prefix !== "" || found.filter(({ name }) => !used.has(name)).length > 1;
  return isRunner ? found.map((each) => ({ ...each, comment: commentOf(script, each.body) })) : [];
}
