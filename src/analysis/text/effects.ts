import { join } from "shlex";
import type { Effect, EffectName } from "../../catalog/record.ts";
import { parseShell } from "../../shell/parse.ts";
import type { Step } from "../../shell/step.ts";
import { remembered } from "../../util/memo.ts";
import { escapeRegExp, lineIndex } from "../../util/text.ts";
import type { Behaviour } from "../analysis.ts";
import { matchesOf } from "./matching.ts";
import type { Passage } from "./passages.ts";

/** How a language's code shows what it does. */
export interface EffectSigns {
  /** The functions that have each effect. A name that starts with a dot is a method of any object. */
  calls: Partial<Record<EffectName, string[]>>;
  /** What no call shows, such as a test for the root user. */
  patterns?: Partial<Record<EffectName, RegExp>>;
  /** Matches the start of a call whose strings are a command. */
  spawn?: RegExp;
}

/** A file, with its strings and comments blanked in `code`. */
export interface OutlinedFile {
  text: string;
  code: string;
  passages: Passage[];
}

const DESTRUCTIVE_SQL = /^\s*(drop\s+(database|schema|table)|truncate\s+table|TRUNCATE)\s(?!.*te?mp)/i;

/** An author asks before what cannot be undone, so a deletion in such code is no tidying up. */
const ASKS_FIRST = /\bconfirm(ation_option)?\(|\bare you sure\b/i;
/** The question may itself say so, where the deletion is in other code. Files and caches are mostly made again. */
const ASKS_TO_DELETE =
  /\bare you sure.{0,30} (delete|drop|destroy|wipe|erase|purge) (?!.*(file|dir|folder|cache|build))/i;
const DELETES_RECORDS = /(?:\.|->|::)(?:delete|destroy|drop|purge|truncate)\w*\(/g;

const compiled = new WeakMap<EffectSigns, { pattern: RegExp; effects: Map<string, EffectName> }>();

function compile({ calls }: EffectSigns) {
  const pairs = Object.entries(calls).flatMap(([effect, names]) =>
    names.map((name) => [name, effect as EffectName] as const),
  );
  const spell = ([name]: (typeof pairs)[number]) => (/^\w/.test(name) ? "(?<![\\w$])" : "") + escapeRegExp(name);
  return {
    pattern: new RegExp(`(?:${pairs.map(spell).join("|")})(?![\\w$-])(?=[( !,]|::|$)`, "gm"),
    effects: new Map(pairs),
  };
}

/** The commands that stand as strings right after a call such as `subprocess.run(`. */
function findSpawned({ code, passages }: OutlinedFile, spawn: RegExp, lineAt: (offset: number) => number): Step[] {
  const strings = passages.filter(({ kind }) => kind === "string");
  let next = 0;
  return matchesOf(code, spawn).flatMap(({ 0: call, index }) => {
    const from = index + call.length;
    const to = from + (code.slice(from, from + 400).match(/^[\s[,]*/)?.[0].length ?? 0);
    while ((strings[next]?.start ?? Infinity) < index) next++;
    const words = strings.slice(next, next + 12).flatMap(({ start, text }) => (start < to ? text : []));
    const line = lineAt(index);
    // Whether the call is reached is not known, so it is never sure to keep the program running.
    const steps = words.length ? parseShell(words.length > 1 ? join(words) : (words[0] ?? "")) : [];
    return steps.map((step) => ({ ...step, line, isConditional: true }));
  });
}

export function findBehaviour(file: OutlinedFile, signs: EffectSigns): Behaviour {
  const lineAt = lineIndex(file.text);
  const { pattern, effects: byCall } = remembered(compiled, signs, () => compile(signs));
  const isDefinition = (offset: number) =>
    /\b(def|function|fn|func) $/.test(file.code.slice(Math.max(offset - 10, 0), offset));
  const effects = matchesOf(file.code, pattern).flatMap(({ 0: name, index }): Effect | [] => {
    const effect = byCall.get(name);
    return effect && !isDefinition(index) ? { effect, line: lineAt(index) } : [];
  });
  for (const [effect, sign] of Object.entries(signs.patterns ?? {}))
    for (const { index } of matchesOf(file.code, sign))
      effects.push({ effect: effect as EffectName, line: lineAt(index) });
  const asks = ASKS_FIRST.test(file.text);
  for (const { kind, text, start } of file.passages)
    if (
      kind === "string" &&
      ((/^\s*[DT]R[OU]/.test(text) && DESTRUCTIVE_SQL.test(text)) || (asks && ASKS_TO_DELETE.test(text)))
    )
      effects.push({ effect: "destroys-data", line: lineAt(start) });
  for (const { index } of asks ? matchesOf(file.code, DELETES_RECORDS) : [])
    effects.push({ effect: "destroys-data", line: lineAt(index) });
  return { effects, steps: signs.spawn ? findSpawned(file, signs.spawn, lineAt) : [] };
}

/** The first group of each match of `pattern` in the source that does not lie in a string or comment. */
export function namesInCode(text: string, code: string, pattern: RegExp): string[] {
  return matchesOf(text, pattern)
    .filter(({ index }) => code[index] === text[index])
    .flatMap((match) => match.slice(1).find(Boolean) ?? []);
}
