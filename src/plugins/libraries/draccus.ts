import type { Command, Draft } from "../../analysis/command/command.ts";
import { checkWords, choicesOf, objectWith, type Reading } from "../../analysis/command/library.ts";
import { lookUp } from "../../analysis/evaluate/methods.ts";
import { Args, Class, isHandle, type Native, Unknown, type Value } from "../../analysis/evaluate/values.ts";
import { nameOf } from "../languages/python/annotations.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { ARGPARSE } from "./argparse.ts";
import {
  byName,
  declareFields,
  type Field,
  isRecord,
  type Style,
  signatureOf,
  spelledOut,
} from "./shared/signature.ts";

/** For a choice at the top. One further down, whose flags few will want, gets a smaller share. */
const MOST_CHOICE_FLAGS = 100;
const REGISTRY = "draccus choices";
const isChoiceType = (type: Value | undefined): type is Class =>
  type instanceof Class && type.lineage().some((base) => isHandle(base) && base.subject === REGISTRY);

function describe(reading: Reading) {
  const { machine } = reading;
  const registered: { name: Value; kind: Value }[] = [];

  const declared = new Map<string, Field>();

  /** `--robot.type` picks a subclass, whose fields are then the other `--robot.*` flags. */
  function declareChoice(command: Command, base: Class, field: Field, path: string[]): void {
    machine.registrations.runUsersOf(
      base.classes().map(({ name }) => `${name}.register_subclass`),
      "marker",
      base.scope.module,
    );
    const choices = registered.filter(({ kind }) => kind instanceof Class && kind.lineage().includes(base));
    const names = choices.map(({ name }) => name);
    const type: Draft = {
      flags: [`--${path.join(".")}.type`],
      help: field.help ?? `Which kind of ${field.name}.`,
      takesValue: true,
      type: "string",
    };
    command.add({ ...type, choices: names.length ? choicesOf(names, command) : undefined });
    const kinds = choices.flatMap(({ kind }) => (kind instanceof Class ? kind : []));
    const flags = new Set(kinds.flatMap(({ node }) => node.fields?.().map(nameOf) ?? []));
    const areListed = flags.size <= MOST_CHOICE_FLAGS / path.length ** 2;
    if (!areListed) command.miss(`the flags that depend on --${path.join(".")}.type are too many to list`);
    for (const kind of [base, ...(areListed ? kinds : [])])
      declareFields(command, kind, style, machine, path, { fallback: undefined, hasDefault: true });
  }

  const style: Style = {
    flagOf: (path) => `--${path.join(".")}`,
    switchOf: spelledOut,
    memberOf: byName,
    lists: "literal",
    nests: true,
    // A file may give what the command line does not.
    adjust: (_, draft) =>
      draft.required
        ? { ...draft, required: false, help: `${draft.help ?? ""} Needed, unless the config file gives it.`.trim() }
        : draft,
    declareOwn(command, field, path) {
      const { type, fallback } = field;
      const place = path.join(".");
      const earlier = declared.get(place);
      // Of namesakes in a choice's subclasses the first stands, unless they are records with other fields.
      if (earlier && (earlier.type === type || !isRecord(type))) {
        const draft = earlier.fallback === fallback ? undefined : command.option(`--${place}`);
        if (draft)
          Object.assign(
            draft,
            { default: undefined },
            earlier.type !== type && { choices: undefined, type: undefined },
          );
        return true;
      }
      declared.set(place, field);
      // A subclass that was registered is a plain record.
      if (field.isList || !isChoiceType(type) || registered.some(({ kind }) => kind === type)) return false;
      declareChoice(command, type, field, path);
      return true;
    },
  };

  function parse(config: Value | undefined, words?: Value): Value {
    const command = reading.newCommand("draccus");
    declared.clear();
    declareFields(command, config, style, machine);
    command.add({
      flags: ["--config_path"],
      takesValue: true,
      type: "path",
      help: "A file with settings.",
      common: true,
    });
    checkWords(words, command);
    reading.parse(command);
    return new Unknown();
  }

  const registry = objectWith(REGISTRY, {
    register_subclass({ values: [, name = null, given] }) {
      const register: Native = ({ values: [kind = null] }) => {
        registered.push({ name, kind });
        return kind;
      };
      return given ? register(new Args([given])) : register;
    },
  });
  const exports: Record<string, Value> = {
    parse: (args) => parse(args.get("config_class", 0), args.get("args", 2)),
    wrap:
      () =>
      ({ values: [body] }) =>
      () =>
        parse(signatureOf(body, machine)?.fields[0]?.type),
    ChoiceRegistry: registry,
    PluginRegistry: registry,
  };
  return {
    resolve: (path: string) => lookUp(exports, path.match(/^(?:draccus|pyrallis)\.(?:\w+\.)?(\w+)$/)?.[1] ?? ""),
  };
}

export const draccus: LibraryPlugin = {
  name: "draccus",
  about: {
    group: "Python",
    title: "draccus, pyrallis",
    reads: "Nested dataclasses, and the subclasses that a `ChoiceRegistry` holds",
  },
  dialect: ARGPARSE,
  library: {
    language: "python",
    modules: /^(draccus|pyrallis)(\.|$)/,
    mentions: /\b(import|from) +(draccus|pyrallis)\b/,
    markers: /\b(?:draccus|pyrallis)\.(?:parse|wrap)\b/,
    describe,
  },
};
