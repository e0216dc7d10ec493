import { posix } from "node:path";
import type { Dialect, Interface } from "../../catalog/record.ts";
import { depthOf, namesOf, type Scope, scopeOf } from "../../inspect/scope.ts";
import { pluginNamed } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { nearest } from "../../util/text.ts";
import { wordsGiven } from "../assemble/call-graph.ts";
import { type Fault, isPlaceholder } from "./fault.ts";

/** Parsers add these by themselves. */
const BUILT_IN = /^(--?(h|\?|help|help-all|[vV]|version)|--(install|show)-completion|help|completions?)$/;
/** Parsers differ in the case and the dashes that they accept. */
const loose = (flag: string) => flag.replace(/^--no-|[-_]/g, "").toLowerCase();

function isSpellingOf(known: string, flag: string, { flagSpelling }: Dialect): boolean {
  // A short flag may have others, or its value, behind it.
  if (!flag.startsWith("--")) return known === flag.slice(0, 2) || (!flagSpelling && loose(known) === loose(flag));
  if (flagSpelling) return flagSpelling === "prefix" && known.startsWith(flag);
  return loose(known).startsWith(loose(flag));
}

function optionFor(flag: string, { arguments: all }: Scope, dialect: Dialect) {
  const exact = all.find(({ flags }) => flags.includes(flag));
  return exact ?? all.find(({ flags }) => flags.some((known) => isSpellingOf(known, flag, dialect)));
}

/** The first of these words that a program is known not to take. */
export function faultInWords(program: Interface, words: string[]): Fault | undefined {
  let scope = scopeOf(program);
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const operands = scope.arguments.filter(
      (each) => each.kind === "positional" && depthOf(each) === scope.path.length,
    );
    if (word === "--" || /^\d?[<>]/.test(word)) return undefined;
    if (/^--?[a-z]/i.test(word)) {
      const [flag = "", value] = word.split("=");
      const option = optionFor(flag, scope, pluginNamed(program.parser)?.dialect ?? {});
      if (option) {
        if (
          option.takesValue !== false &&
          (option.takesValue === undefined || option.nargs !== undefined) &&
          scope.children.length
        )
          return undefined;
        if (option.takesValue && value === undefined && (flag.startsWith("--") || option.flags.includes(flag))) at++;
        continue;
      }
      // With no parser, it takes its words as they come.
      if (
        !scope.complete ||
        !program.parser ||
        program.parser === "argv" ||
        BUILT_IN.test(flag) ||
        isPlaceholder(flag) ||
        /[^\w.-]/.test(flag)
      )
        return undefined;
      return {
        what: "flag",
        name: flag,
        nearest: nearest(
          flag,
          scope.arguments.flatMap(({ flags }) => flags),
        ),
      };
    }
    const child = scope.children.find(({ command, aliases = [] }) => command.at(-1) === word || aliases.includes(word));
    if (child) scope = scopeOf(program, child.command);
    else if (scope.children.length) {
      const isSure =
        scope.complete &&
        !operands.length &&
        /^[a-z][\w:-]*$/.test(word) &&
        !BUILT_IN.test(word) &&
        !isPlaceholder(word);
      return isSure ? { what: "subcommand", name: word, nearest: nearest(word, namesOf(scope.children)) } : undefined;
    }
    // A list may take the rest of the line for another program.
    else if (
      operands.some(({ nargs }) => nargs === "*" || nargs === "+") &&
      operands.some(({ name }) => /arg|cmd|command|rest/i.test(name))
    )
      return undefined;
  }
  return undefined;
}

/** The first word of a call that the program is known not to take. */
export function faultInCall(resource: Resource, invocation: Invocation): Fault | undefined {
  const { kind, record, toolWords = [] } = resource;
  if (kind === "task" || invocation.args.some((word) => /`|\$\(/.test(word))) return undefined;
  // The `run ./cmd/x` of `go run ./cmd/x` only starts it.
  const starting = posix.basename(invocation.callee) === toolWords[0] ? toolWords.length - 1 : 0;
  return faultInWords(
    { ...record, arguments: record.arguments ?? [] },
    wordsGiven(resource, invocation).slice(starting),
  );
}
