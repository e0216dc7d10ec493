import type { Command, Draft } from "../../analysis/command/command.ts";
import { COMPUTED, choicesOf, defaultOf, objectWith, type Reading } from "../../analysis/command/library.ts";
import { lookUp } from "../../analysis/evaluate/methods.ts";
import {
  type Args,
  Dict,
  itemsOf,
  listOf,
  type Native,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { once } from "../../util/memo.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { switchWith } from "./shared/signature.ts";

const KINDS: Record<string, Draft["type"]> = {
  string: "string",
  integer: "integer",
  float: "number",
  bool: "boolean",
  boolean: "boolean",
  enum: "string",
  enum_class: "string",
  list: undefined,
  spaceseplist: undefined,
};
const DEFINERS = Object.keys(KINDS).flatMap((kind) => [`DEFINE_${kind}`, `DEFINE_multi_${kind}`]);

function define(command: Command, kind: string, repeats: boolean, args: Args): Draft | undefined {
  const name = stringOf(args.get("name", 0));
  if (!name) return void command.miss(COMPUTED);
  const isEnum = kind.startsWith("enum");
  const lowerName = (member: Value) =>
    member instanceof Dict ? String(member.entries.get("name")).toLowerCase() : member;
  const choices = isEnum
    ? itemsOf(args.get(kind === "enum" ? "enum_values" : "enum_class", 2)).map(lowerName)
    : undefined;
  const short = stringOf(args.get("short_name"));
  const draft: Draft = {
    flags: [...(short ? [`-${short}`] : []), `--${name}`],
    help: textOf(args.get("help", isEnum ? 3 : 2)),
    takesValue: true,
    type: lookUp(KINDS, kind),
    choices: choicesOf(choices, command),
    default: defaultOf(lowerName(args.get("default", 1) ?? null)),
    required: args.get("required") === true,
    repeats: repeats || undefined,
  };
  return command.add((draft.type === "boolean" && switchWith(draft, `--no${name}`)[0]) || draft);
}

function describe(reading: Reading) {
  // Its flags belong to the whole process, whichever module defines them.
  const command = once(() => reading.newCommand("absl"));
  const markRequired: Native = ({ values: [names] }) => {
    for (const draft of command().arguments)
      if (listOf(names).some((name) => draft.flags?.includes(`--${String(name)}`)))
        draft.required = draft.default === undefined;
    return null;
  };
  const parse: Native = () => {
    reading.machine.registrations.runUsersOf(DEFINERS, "filler");
    for (const name of ["flagfile", "verbosity", "log_dir"])
      command().add({ flags: [`--${name}`], takesValue: true, common: true });
    for (const name of ["logtostderr", "alsologtostderr"])
      command().add({ flags: [`--${name}`], takesValue: false, type: "boolean", common: true });
    reading.parse(command());
    return new Unknown();
  };
  function resolve(path: string): Value | undefined {
    const name =
      path
        .match(/^absl\.(?:flags\.(\w+)|(app\.run))$/)
        ?.slice(1)
        .find(Boolean) ?? "";
    if (name === "app.run") return parse;
    if (name === "FLAGS") return objectWith(undefined, {}, { call: parse });
    if (/^mark_flags?_as_required$/.test(name)) return markRequired;
    const [, multi, kind] = name.match(/^DEFINE_(multi_)?(\w+)$/) ?? [];
    return kind ? (args) => (define(command(), kind, multi !== undefined, args) ? new Unknown() : null) : undefined;
  }
  return { resolve };
}

export const absl: LibraryPlugin = {
  name: "absl",
  about: { group: "Python", title: "absl flags", reads: "The flags of every module that the program imports" },
  dialect: { equals: true, takesAnyWord: true, doubleDash: true },
  library: {
    language: "python",
    modules: /^absl(\.|$)/,
    mentions: /\b(import|from) +absl\b/,
    markers: /\bDEFINE_\w+\(|\bmark_flags?_as_required\(|\bapp\.run\(|\bFLAGS\(/,
    describe,
  },
};
