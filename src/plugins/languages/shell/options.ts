import type { Command as ShellCommand, SyntaxNode } from "unbash";
import type { Command, Draft } from "../../../analysis/command/command.ts";
import { optionsOfSpec } from "../../../analysis/command/getopt-spec.ts";
import { unique } from "../../../util/json.ts";
import type { Cursor } from "./cursor.ts";
import type { Arm, ShellScript } from "./script.ts";
import { descendants } from "./script.ts";

const FLAG_PATTERN = /^(--?[A-Za-z0-9?][\w.:-]*?)(=?\??\*|=)?$/;

/** Expands `-[vV]`, and `--?(no-)x` as far as it is plain. */
function spellingsOf(pattern: string): string[] {
  const [, before = "", letters, after = ""] = pattern.match(/^([^[]*)\[(\w{1,6})\]([^[]*)$/) ?? [];
  return letters ? [...letters].map((letter) => before + letter + after) : [pattern];
}

export const flagsOfArm = ({ patterns }: Arm): string[] =>
  unique(patterns.flatMap(spellingsOf).flatMap((pattern) => pattern.match(FLAG_PATTERN)?.[1] ?? []));

/** An arm that only prints the help. */
export const showsHelp = (flags: string[], code: string) =>
  flags.every((flag) => /^-?-?(h|help|usage|\?)$/.test(flag)) && /usage|help|exit|\bcat\b/i.test(code);

/**
 * The options that one arm of a hand-written parser takes. `cursor` stands at the arm's start, the flag is
 * at `position`, and `shiftsAfter` more words are dropped before the loop's next turn.
 */
export function optionsOfArm(arm: Arm, cursor: Cursor, position: number, shiftsAfter: number): Draft[] {
  const flags = flagsOfArm(arm);
  if (!flags.length || showsHelp(flags, arm.code)) return [];
  const uses = cursor.advance(arm.code);
  const words = uses.filter((use) => use.is === "word");
  const endsLoop =
    /\b(break|exit|return|exec)\b[^\n]*[\s;&]*$/.test(arm.code) && !/(\|\||&&) *(break|exit|return)/.test(arm.code);
  const dropped =
    endsLoop || /\bcontinue\b/.test(arm.code) || /\b(if|case)\b/.test(arm.code) ? 0 : cursor.shifted + shiftsAfter;
  const following = Math.max(...words.map((word) => word.position), dropped, position) - position;
  const cutsValue =
    words.some(
      (word) => word.position === position && /^[#:/]/.test(word.modifier) && !word.modifier.startsWith(":-"),
    ) || /\b(cut|sed|expr)\b/.test(arm.code);
  const hasJoinedForm = arm.patterns.some((pattern) => /=\??\*$/.test(pattern) || (pattern.endsWith("*") && cutsValue));
  const takesRest = endsLoop && uses.some((use) => use.is === "rest") && following === 0 && cursor.shifted >= position;
  const takesValue = following > 0 || hasJoinedForm || takesRest;
  const draft: Draft = {
    help: arm.comment,
    takesValue,
    type: takesValue ? "string" : "boolean",
    joined: (hasJoinedForm && following === 0) || undefined,
    nargs: takesRest
      ? "+"
      : following > 1 && words.filter((word) => word.position > position).length > 1
        ? following
        : undefined,
    takesRest: takesRest || undefined,
    repeats: (takesValue && /\w\+=\(/.test(arm.code)) || undefined,
  };
  // An arm that looks at which flag it got serves several options.
  const passesFlagOn =
    !hasJoinedForm && words.some((word) => word.position === position && (word.variable || !takesValue));
  const stems = flags.filter(
    (flag) => !flags.some((other) => other.length > flag.length && flag.length > 2 && other.startsWith(flag)),
  );
  const areSeveral =
    stems.filter((flag) => flag.length > 2).length > 1 || stems.filter((flag) => flag.length === 2).length > 1;
  // So does one that only drops it.
  const isIgnored = !/\w/.test(arm.code.replace(/\bshift( +\d+)?/g, ""));
  return (passesFlagOn || isIgnored) && areSeveral
    ? flags.map((flag) => ({ ...draft, flags: [flag] }))
    : [{ ...draft, flags }];
}

/** Adds an option, as one with any that shares a flag: `--x)` and `--x=*)` are two arms. */
export function addOption(command: Command, option: Draft): Draft {
  const twin = command.arguments.find(({ flags }) => flags?.some((flag) => option.flags?.includes(flag)));
  if (!twin) return command.add(option);
  const [valued, other] = twin.takesValue && !(twin.joined && option.takesValue) ? [twin, option] : [option, twin];
  const isOptional = valued.joined && !other.takesValue;
  return Object.assign(
    twin,
    { ...valued, help: twin.help ?? option.help, flags: unique([...(twin.flags ?? []), ...(option.flags ?? [])]) },
    isOptional && { nargs: "?" },
  );
}

/** The options that a call of `getopt` names, or undefined where its words cannot be worked out. */
export function optionsOfGetopt({ args }: ShellCommand, script: ShellScript): Draft[] | undefined {
  const isTraditional = !args[0]?.text.startsWith("-");
  const words = args.map((word) => script.literalValue(word) ?? word.text.match(/^--?\w+=/)?.[0].concat("\0") ?? "\0");
  let short: string | undefined;
  const long: string[] = [];
  for (let word = words.shift(); word !== undefined && !(word === "--" && short !== undefined); word = words.shift()) {
    const [, flag = "", joined] = word.match(/^(--\w+|-[olns])=?(.+)?$/s) ?? [];
    const value = () => joined ?? words.shift() ?? "";
    if (/^--?o/.test(flag)) short = value();
    else if (/^--?l/.test(flag)) long.push(...value().split(/[,\s]+/));
    else if (/^--?[ns]/.test(flag)) value();
    else if (!word.startsWith("-")) {
      short ??= word;
      break;
    }
  }
  if ([short, ...long].some((spec) => spec?.includes("\0"))) return undefined;
  // Only GNU's getopt moves the flags to the front.
  const heeded = isTraditional || short?.startsWith("+") ? "before-operands" : undefined;
  return optionsOfSpec(short ?? "", long).map((option) => ({ ...option, heeded }));
}

/** The options of a `while getopts` loop. */
export function optionsOfGetopts(loop: SyntaxNode, script: ShellScript): { options: Draft[]; isComplete: boolean } {
  const written = descendants(loop, "Command").find(({ name }) => name?.text === "getopts")?.args[0];
  const spec = written && script.literalValue(written);
  const [statement] = descendants(loop, "Case");
  const arms = statement ? script.armsOf(statement) : [];
  const armOf = (letter: string) => arms.find(({ patterns }) => patterns.includes(letter));
  // Without the spec, the arms still name the letters.
  const letters =
    spec ??
    arms
      .flatMap(({ patterns, code }) =>
        patterns.filter((each) => /^\w$/.test(each)).map((each) => (code.includes("OPTARG") ? `${each}:` : each)),
      )
      .join("");
  const options = optionsOfSpec(letters.replaceAll("::", ":"), []).flatMap((option) => {
    const arm = armOf(option.flags?.[0]?.slice(1) ?? "");
    if (!option.takesValue && showsHelp(option.flags ?? [], arm?.code ?? "usage")) return [];
    return {
      ...option,
      help: arm?.comment,
      repeats: (option.takesValue && /\w\+=\(/.test(arm?.code ?? "")) || undefined,
    };
  });
  return { options, isComplete: spec !== undefined && !spec.includes("-") };
}
