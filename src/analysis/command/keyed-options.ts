import { unique } from "../../util/json.ts";
import { Dict, listOf, Unknown, type Value } from "../evaluate/values.ts";
import type { Command, Draft } from "./command.ts";
import { flagFor } from "./library.ts";

const TYPES = new Map<unknown, Draft>([
  ["boolean", { type: "boolean", takesValue: false }],
  ["count", { type: "count", takesValue: false, repeats: true }],
  ["string", { type: "string", takesValue: true }],
  ["number", { type: "number", takesValue: true }],
  ["array", { takesValue: true, repeats: true }],
]);

/** What a type's name says about an option. */
export const typed = (name: unknown): Draft => TYPES.get(name) ?? {};

/** Options that a library describes bit by bit, each by a key or one of its aliases. */
export class KeyedOptions {
  readonly command: Command;

  constructor(command: Command) {
    this.command = command;
  }

  find(key: string): Draft | undefined {
    return this.command.arguments.find(({ flags, name }) => (flags ? flags.includes(flagFor(key)) : name === key));
  }

  /** Adds what is known of an option, and declares it if it is new. */
  set(key: Value, known: Draft = {}): Draft | undefined {
    if (key instanceof Unknown) this.command.complete = false;
    if (typeof key !== "string" || key === "_" || key === "") return undefined;
    const draft = this.find(key) ?? this.command.add({ flags: [flagFor(key)] });
    const { required, ...told } = known;
    return Object.assign(
      draft,
      Object.fromEntries(Object.entries(told).filter(([, value]) => value !== undefined)),
      required && { required },
    );
  }

  alias(key: Value, aliases: Value | undefined): void {
    const draft = this.set(key);
    for (const alias of listOf(aliases)) {
      const other = draft?.flags && this.set(alias);
      if (!draft?.flags || !other?.flags || other === draft) continue;
      Object.assign(draft, { ...other, ...draft, flags: unique([...draft.flags, ...other.flags]) });
      this.command.arguments.splice(this.command.arguments.indexOf(other), 1);
    }
  }

  /** Calls `visit` for each key of an object, or with `value` for each of a list of keys. */
  each(
    keys: Value | undefined,
    value: Value | undefined,
    visit: (key: Value, value: Value | undefined) => unknown,
  ): undefined {
    if (keys instanceof Dict && keys.open) this.command.complete = false;
    if (keys instanceof Dict) for (const [key, own] of keys.entries) visit(key, own ?? undefined);
    else for (const key of listOf(keys)) visit(key, value);
  }

  /** These libraries turn a switch that is on by default off with `--no-x`, and take a value where the default is one. */
  settle(): void {
    for (const draft of this.command.arguments) {
      if (draft.takesValue !== undefined) continue;
      if (typeof draft.default === "boolean") Object.assign(draft, typed("boolean"));
      else if (draft.default !== undefined || draft.choices) draft.takesValue = true;
    }
  }
}
