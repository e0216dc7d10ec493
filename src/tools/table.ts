import type { EffectName, Job } from "../catalog/record.ts";
import { unique } from "../util/json.ts";
import { once } from "../util/memo.ts";
import { escapeRegExp, fitsPattern, oneLine } from "../util/text.ts";
import { dryRun, HARMFUL } from "./actions.ts";
import type { Action, Mode, Tool, Tools } from "./tool.ts";

/** What one call of a known tool does, with its subcommand and its flags taken into account. */
export interface ToolUse {
  tool: Tool;
  action: Action;
  /** The tool's name and its subcommand, as the table spells them. */
  words: string[];
  /** The place in the call of the first word after those. */
  restAt: number;
  /** The operands after its subcommand. */
  operands: string[];
  /** Several for a build with several goals. */
  purposes: string[];
  job: Job | undefined;
  /** All the jobs that it does: those of each goal, and `format` for a linter that fixes. */
  jobs: Job[];
  effects: EffectName[];
  /** What its flags rule out, also for a command that it wraps. */
  cancels: EffectName[];
}

/** Every tool that has one of these flags means the same by it. */
const COMMON_MODES: Mode[] = [
  dryRun("--dry-run", "--dryrun", "--dry", "--pretend", "--what-if"),
  {
    when: ["--version"],
    isAlone: true,
    purpose: "Show its version",
    job: null,
    cancels: [...HARMFUL, "keeps-running", "uses-network"],
  },
  { when: ["--help"], purpose: "Show its help", job: null, cancels: [...HARMFUL, "keeps-running", "uses-network"] },
];
const SWITCHED_OFF = new Set(["false", "0", "no", "none"]);
const LONGEST_SUBCOMMAND = 4;

const isFlag = (word: string) => word.length > 1 && word.startsWith("-");

/**
 * The flags and operands of a call, with `-rf` also as `-r` and `-f`, and `--to=x` also as `--to`.
 * The letters after one of the `valued` flags are its value.
 */
export function spellings(words: string[], valued: string[] = []): Set<string> {
  const all = new Set(words);
  for (const word of words.filter(isFlag)) {
    const [flag = "", value] = word.split("=");
    if (value !== undefined && !SWITCHED_OFF.has(value)) all.add(flag);
    for (const letter of /^-[A-Za-z]{2,4}$/.test(word) ? word.slice(1) : "") {
      all.add(`-${letter}`);
      if (valued.includes(`-${letter}`)) break;
    }
  }
  return all;
}

function selectModes(modes: Mode[], words: string[], valued: string[], operands: string[], input: string): Mode[] {
  const given = spellings(words, valued);
  const has = (pattern: string) =>
    given.has(pattern) || (pattern.includes("*") && words.some((word) => fitsPattern(word, pattern)));
  const text = once(() => oneLine(`${words.join(" ")} ${input}`).toLowerCase());
  const isTarget = (pattern: string) => operands.slice(1).some((word) => fitsPattern(word, pattern));
  // An operand that starts with a colon is one of git's patterns, which may mean all but that path.
  const isEachOperand = (patterns: string[]) =>
    operands.length > 0 &&
    operands.every(
      (word) => !word.startsWith(":") && patterns.some((each) => fitsPattern(word.replace(/^\.\/|\/$/g, ""), each)),
    );
  const isSelected = ({ when, whenTarget, whenEachOperand, whenText, isAlone }: Mode) =>
    (when?.some(has) && (!isAlone || words.length === 1)) ||
    (whenTarget && isTarget(whenTarget)) ||
    (whenEachOperand && isEachOperand(whenEachOperand)) ||
    whenText?.some((phrase) => text().includes(phrase));
  return modes.filter((mode) => isSelected(mode) && !mode.unless?.some(has));
}

/** The places of a call's operands, from `start` on. `+nightly` picks a toolchain. */
export function operandPlaces(words: string[], start: number, valued: string[]): number[] {
  const places: number[] = [];
  for (let at = start; at < words.length; at++) {
    const word = words[at] ?? "";
    if (valued.includes(word)) at++;
    else if (!isFlag(word) && !word.startsWith("+")) places.push(at);
  }
  return places;
}

function findSubcommand({ commands, valued = [] }: Tool, words: string[]): [key: string, restAt: number] | undefined {
  if (!commands) return undefined;
  const places = operandPlaces(words, 1, valued);
  if (!places.length) return Object.hasOwn(commands, "") ? ["", 1] : undefined;
  for (const [skipped, place] of places.entries()) {
    for (let length = Math.min(LONGEST_SUBCOMMAND, places.length - skipped); length > 0; length--) {
      const taken = places.slice(skipped, skipped + length);
      const key = taken.map((at) => words[at]).join(" ");
      if (key && Object.hasOwn(commands, key)) return [key, (taken.at(-1) ?? 0) + 1];
    }
    // An unknown word may be the value of a flag that the row does not list.
    const before = words[place - 1] ?? "";
    if (!isFlag(before) || before.includes("=")) break;
  }
  return undefined;
}

function findVerbs({ verbs }: Tool, operands: string[]): [word: string, action: Action][] {
  const patterns = Object.entries(verbs ?? {});
  return operands.flatMap((word): [string, Action][] => {
    const [, action] = patterns.find(([pattern]) => fitsPattern(word, pattern)) ?? [];
    return action ? [[word, action]] : [];
  });
}

/** All that is known of the programs that projects call. */
export class ToolTable {
  private readonly byName = new Map<string, [name: string, tool: Tool]>();

  private readonly withSecrets = new Set<string>();
  private secretTakers: RegExp | undefined;

  /** Where several groups have a row for one tool, their subcommands add up. */
  constructor(groups: Tools[]) {
    for (const [name, row] of groups.flatMap((group) => Object.entries(group))) {
      const known = this.byName.get(name)?.[1];
      const tool = known ? { ...known, ...row, commands: { ...known.commands, ...row.commands } } : row;
      const hasSecrets = [tool, ...Object.values(tool.commands ?? {})].some(({ secrets }) => secrets);
      for (const spelling of [name, ...(tool.aliases ?? [])]) {
        this.byName.set(spelling, [name, tool]);
        if (hasSecrets) this.withSecrets.add(spelling);
      }
    }
  }

  /** By a program's path, with or without its version. A variable such as `$(KUBECTL)` is taken by its name. */
  find(program: string): [name: string, tool: Tool] | undefined {
    const name = program.slice(program.lastIndexOf("/") + 1);
    const known = this.byName.get(name);
    if (known || /^[a-z_-]*$/.test(name)) return known;
    const variable = name.match(/^(?:\$[({]?|\{\{ *\.?)(\w+)(?::-[^}]*)?[)} ]*$/)?.[1];
    if (variable)
      return this.byName.get(
        variable
          .toLowerCase()
          .replace(/_(bin|cmd|exe)$/, "")
          .replaceAll("_", "-"),
      );
    return this.byName.get(name.replace(/^npm:|@[^@]*$|\.(exe|cmd|bat|phar)$|[\d.]+$/g, ""));
  }

  /** The rows of the tools that an ecosystem's projects install. */
  installedBy(ecosystem: string): [name: string, tool: Tool][] {
    return unique(
      [...this.byName].flatMap(([spelling, row]) =>
        row[1].installedBy === ecosystem && spelling === row[0] ? [row] : [],
      ),
    );
  }

  hasSubcommand(program: string, word: string): boolean {
    return Object.hasOwn(this.find(program)?.[1].commands ?? {}, word);
  }

  hasSecrets(program: string): boolean {
    return this.withSecrets.has(program.slice(program.lastIndexOf("/") + 1));
  }

  /** A quick look for a tool that takes a secret which no name marks. */
  mayTakeSecret(text: string): boolean {
    this.secretTakers ??= new RegExp(`(?<![\\w-])(?:${[...this.withSecrets].map(escapeRegExp).join("|")}) `);
    return this.secretTakers.test(text);
  }

  /** `words` start with the program. `input` is the text that it is given to read. */
  lookUp(words: string[], input = ""): ToolUse | undefined {
    const [name, tool] = this.find(words[0] ?? "") ?? [];
    if (!name || !tool) return undefined;
    const [key, restAt = 1] = findSubcommand(tool, words) ?? [];
    const command = key === undefined ? undefined : tool.commands?.[key];
    const valued = [...(tool.valued ?? []), ...(command?.valued ?? [])];
    const places = operandPlaces(words, restAt, valued);
    const operands = places.map((at) => words[at] ?? "");
    const verbs = command ? [] : findVerbs(tool, operands);
    const actions = verbs.length ? verbs.map(([, action]) => action) : [command ?? tool];
    const action = actions.findLast(({ job }) => job) ?? actions.at(-1) ?? tool;

    // The flags of a wrapped command are not the wrapper's.
    const startsAnother = action.interprets || (action.wraps && !action.wraps.after);
    const ownEnd = startsAnother ? places[action.wraps?.operands ?? 0] : undefined;

    const ownWords = words.slice(1, ownEnd);
    const possible = [...unique([...actions, tool]).flatMap(({ modes = [] }) => modes), ...COMMON_MODES];
    const modes = selectModes(possible, ownWords, valued, operands, input);
    const cancels = modes.flatMap(({ cancels = [] }) => cancels);
    const effects = [tool.sharedEffects, ...actions.map(({ effects }) => effects), ...modes.map(({ adds }) => adds)];
    const purpose = modes.findLast((mode) => mode.purpose)?.purpose;
    const jobOfMode = modes.findLast((mode) => mode.job !== undefined)?.job;
    const jobs = jobOfMode === undefined ? actions.map((each) => each.job) : [jobOfMode];
    if (modes.some(({ fixes }) => fixes)) jobs.push("lint", "format");
    const verb = verbs.findLast(([, each]) => each === action)?.[0];
    return {
      tool,
      action,
      words: [name, ...((key || verb)?.split(" ") ?? [])],
      restAt,
      operands: operands.filter((word) => !verbs.some(([each]) => each === word)),
      purposes: purpose ? [purpose] : unique(actions.flatMap((each) => each.purpose ?? [])),
      job: jobOfMode === undefined ? action.job : (jobOfMode ?? undefined),
      jobs: unique(jobs.flatMap((each) => each ?? [])),
      effects: unique(effects.flatMap((each) => each ?? [])).filter((effect) => !cancels.includes(effect)),
      cancels,
    };
  }
}
