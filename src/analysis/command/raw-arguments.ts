import { unique } from "../../util/json.ts";
import { escapeRegExp } from "../../util/text.ts";
import type { Machine } from "../evaluate/machine.ts";
import { type Handle, isScalar, itemsOf, Unknown, type Value } from "../evaluate/values.ts";
import { addHelp, type OptionLine, positionalsOf } from "../text/usage.ts";
import type { Command, Draft } from "./command.ts";
import { type Library, objectWith, type Reading } from "./library.ts";

const isFlag = (value: Value): value is string => typeof value === "string" && /^--?[A-Za-z][\w-]*$/.test(value);
const MOST_POSITIONS = 20;

/** Watches what a program does with `sys.argv` or `process.argv`, when no library reads them for it. */
class RawArguments {
  private command: Command | undefined;
  private readonly positions: Draft[] = [];
  private rest: { from: number; draft: Draft } | undefined;
  /** The first place whose word it compares with a flag. */
  private firstFlagPlace = Infinity;
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  private get machine(): Machine {
    return this.reading.machine;
  }

  private use(): Command {
    this.command ??= this.reading.newCommand("argv");
    return this.command;
  }

  private giveUp(): Unknown {
    this.use().miss("it goes through its command line by hand");
    return new Unknown();
  }

  private addFlags(values: Value[], takesValue: boolean | undefined): void {
    const flags = values.filter(isFlag);
    const isOneOption = flags.length === 2 && flags.filter((flag) => flag.length === 2).length === 1;
    for (const group of isOneOption ? [flags] : flags.map((flag) => [flag])) {
      if (group.join() !== "-h" && !this.use().arguments.some((known) => known.flags?.includes(group[0] ?? ""))) {
        this.use().add({ flags: group, takesValue, type: takesValue === false ? "boolean" : undefined });
      }
    }
  }

  /** One word of the command line. */
  private word(draft: Draft): Handle {
    return {
      subject: draft,
      get: (name) => (/^starts[wW]ith$/.test(name) ? () => this.giveUp() : undefined),
      bound: (name) => {
        draft.name ??= name.replace(/^_+/, "").toLowerCase();
      },
      operate: (operator, other) => {
        if (operator === "as") draft.type = other as Draft["type"];
        else if (operator === "or")
          Object.assign(draft, { required: false, default: isScalar(other) ? other : undefined });
        else if (itemsOf([other].flat()).some(isFlag)) {
          // Whether a value follows the flag is more than a comparison tells.
          this.addFlags([other].flat(), undefined);
          if ([other].flat().some((flag) => flag === "-h" || flag === "--help")) return;
          const place = this.positions.indexOf(draft);
          if (place !== -1) this.firstFlagPlace = Math.min(this.firstFlagPlace, place);
          this.giveUp();
        }
      },
    };
  }

  /** The word that a loop's counter picks. The flags that it is compared with are the program's. */
  private anyWord(): Handle {
    this.giveUp();
    return this.word({});
  }

  /** Adds what the usage text says of a flag, as far as the code of a loop that we could not follow bears it out. */
  private addDocumented({ flags, value, isJoined, help }: OptionLine, command: Command): void {
    if (flags.includes("--help") || flags.join() === "-h") return;
    const [first, ...aliases] = command.arguments.filter((each) => each.flags?.some((flag) => flags.includes(flag)));
    const isTested = (word: string) =>
      new RegExp(`(==|\\(|case) *["']${escapeRegExp(word)}["']`).test(this.reading.text);
    if (!first) {
      const joined = flags.filter((flag) => isTested(`${flag}=`) || (isJoined && isTested(flag)));
      const tested = flags.filter(isTested);
      if (joined.length) command.add({ flags: joined, takesValue: true, joined: true });
      else if (tested.length && value === undefined) command.add({ flags: tested, takesValue: undefined });
      return;
    }
    if ([first, ...aliases].some(({ takesValue }) => takesValue !== undefined)) return;
    // It is compared with a whole word, so a value is the next one. `--size <w> <h>` takes more than we can give.
    first.takesValue = value !== undefined && !/^[<[]/.test(help) ? true : undefined;
    first.flags = unique([first, ...aliases].flatMap((each) => each.flags ?? []));
    for (const alias of aliases) command.arguments.splice(command.arguments.indexOf(alias), 1);
  }

  private at(position: number): Value {
    if (position < 0) return new Unknown();
    if (position >= MOST_POSITIONS) return this.giveUp();
    this.use();
    const draft = this.positions[position] ?? { required: this.machine.isCertain };
    this.positions[position] = draft;
    return this.word(draft);
  }

  /** The words from `offset` on, where 0 is the first word after the program. */
  list(offset: number): Handle {
    let taken = 0;
    const rest = () => {
      this.use();
      this.rest ??= { from: offset + taken, draft: {} };
      return this.word(this.rest.draft);
    };
    const slice = (from: Value, to: Value) => {
      if (typeof from !== "number" || from < 0) return from === null && to === null ? this.list(offset) : this.giveUp();
      return typeof to === "number" && to > 0 && to < MOST_POSITIONS
        ? Array.from({ length: to - from }, (_, index) => this.at(offset + from + index))
        : this.list(offset + from);
    };
    const shift = () => (this.machine.isCertain ? this.at(offset + taken++) : this.giveUp());
    const contains = (item: Value) => {
      this.addFlags([item], false);
      return new Unknown();
    };
    const find = (flag: Value | undefined) => {
      if (flag !== undefined && isFlag(flag)) this.use().add({ flags: [flag], takesValue: undefined });
      return this.giveUp();
    };
    const unfollowed = Object.fromEntries(
      ["remove", "filter", "find", "forEach", "map", "some", "splice", "join", "reduce"].map((name) => [
        name,
        () => this.giveUp(),
      ]),
    );
    return objectWith(
      this,
      {
        ...unfollowed,
        slice: ({ values: [from = null, to = null] }) => slice(from, to),
        shift,
        pop: ({ values: [position] }) => (position === 0 ? shift() : this.giveUp()),
        includes: ({ values: [item = null] }) => contains(item),
        index: ({ values }) => find(values[0]),
        indexOf: ({ values }) => find(values[0]),
      },
      {
        slice,
        index: (key) => (typeof key === "number" && key >= 0 ? this.at(offset + taken + key) : this.anyWord()),
        unpack: (length, restAt) =>
          Array.from({ length }, (_, index) =>
            index === restAt ? this.list(offset + index) : this.at(offset + index),
          ),
        items: () => [rest()],
        operate: (operator, other) => operator === "in" && contains(other),
        escaped: () => void this.giveUp(),
      },
    );
  }

  finish(): void {
    const { command, rest, reading } = this;
    if (!command) return;
    for (const option of command.complete ? [] : (reading.usage?.options ?? [])) this.addDocumented(option, command);
    const documented = positionalsOf(reading.usage?.synopses[0]);
    const drafts = Array.from(this.positions, (draft) => draft ?? {});
    if (rest && rest.from >= drafts.length) drafts.push({ ...rest.draft, required: false, nargs: "*" });
    const hasFlags = command.arguments.length > 0 && !command.complete;
    // A flag that is looked for anywhere stays among the words, so it must not take the place of an operand.
    const afterOperands = Math.min(this.positions.length, this.firstFlagPlace);
    for (const option of command.arguments) {
      option.afterOperands = afterOperands || undefined;
      option.heeded = this.firstFlagPlace === Infinity ? undefined : "in-place";
    }
    let mayBeRequired = !hasFlags;
    for (const [position, { name, type, required, nargs, default: fallback }] of drafts.entries()) {
      const told = documented[position];
      const isRequired: boolean = mayBeRequired && (told?.required ?? required ?? false);
      mayBeRequired = isRequired;
      const many = nargs && (isRequired ? "+" : "*");
      command.add({
        name: name ?? told?.name ?? `arg${position + 1}`,
        type,
        default: fallback,
        required: isRequired,
        nargs: many ?? (isRequired ? undefined : "?"),
      });
    }
    addHelp(command.arguments, reading.usage);
  }
}

/** Where a language keeps the command line. */
export interface Argv {
  /** The array's dotted name. */
  path: string;
  /** How many of its items come before the user's words. */
  skipped: number;
}

export function rawArguments({ path, skipped }: Argv): Omit<Library, "language"> {
  return {
    mentions: /\bargv\b/,
    markers: /\bargv\b/,
    describe(reading) {
      const raw = new RawArguments(reading);
      return {
        resolve: (imported) => (imported === path ? raw.list(-skipped) : undefined),
        finish: () => raw.finish(),
      };
    },
  };
}
