import { posix } from "node:path";
import { Command, type Draft } from "../../analysis/command/command.ts";
import {
  COMPUTED,
  chainable,
  choicesOf,
  defaultOf,
  FOREIGN_PARSER,
  guard,
  type Library,
  POSIX,
  type Reading,
} from "../../analysis/command/library.ts";
import { optionOf, signatureOf } from "../../analysis/command/notation.ts";
import { addOperands } from "../../analysis/command/operands.ts";
import {
  Args,
  Closure,
  Dict,
  type Handle,
  listOf,
  type Native,
  pathOf,
  stringOf,
  subjectOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import { parseUsage } from "../../analysis/text/usage.ts";
import { once } from "../../util/memo.ts";
import { sourceAt } from "../languages/javascript/imports.ts";
import type { LibraryPlugin } from "../plugin.ts";

/** An `Option` or `Argument` object. */
class Declaration {
  draft: Draft = {};
  isKnown = false;
  hasConflicts = false;
  choices: Value | undefined;
  readonly isOption: boolean;

  constructor(isOption: boolean) {
    this.isOption = isOption;
  }

  /** From `(notation, help, convert?, default?)`. */
  read({ values: [notation, help, third, fourth] }: Args): this {
    this.isKnown = typeof notation === "string";
    const written = textOf(notation) ?? "";
    this.draft = this.isOption
      ? optionOf(written)
      : (signatureOf(/[<[]/.test(written) ? written : `<${written}>`).positionals[0] ?? {});
    this.draft.help = textOf(help);
    const converts = third instanceof Closure || third instanceof Unknown;
    this.draft.default = defaultOf(converts || fourth !== undefined ? fourth : third);
    if (third instanceof Closure || pathOf(third)) this.convertWith(third);
    return this;
  }

  convertWith(converter: Value | undefined): undefined {
    const code = converter instanceof Closure ? converter.node.code : (pathOf(converter) ?? "");
    if (/\bparseInt\b/.test(code)) this.draft.type = "integer";
    else if (/\b(parseFloat|Number)\b/.test(code)) this.draft.type = "number";
    if (
      converter instanceof Closure &&
      converter.node.parameters.length === 2 &&
      /concat|push|\.\.\.|\+ *1/.test(code)
    ) {
      Object.assign(this.draft, { repeats: true }, this.draft.takesValue === false && { type: "count" });
    }
  }

  addTo(command: Command): undefined {
    if (!this.isKnown) command.miss(COMPUTED);
    if (this.hasConflicts) command.miss("some of its options cannot be given together");
    this.draft.choices = choicesOf(this.choices, command);
    if (this.isOption ? this.draft.flags?.length && !this.draft.flags.join().includes("…") : this.isKnown)
      command.add(this.draft);
  }
}

function declarationOf(isOption: boolean, reading: Reading): Native {
  return (args) => {
    const declaration = new Declaration(isOption).read(args);
    const set = (known: Draft) => void Object.assign(declaration.draft, known);
    return chainable(declaration, {
      constructor: (given: Args) => void declaration.read(given),
      choices: ({ values }) => void Object.assign(declaration, { choices: values[0] }),
      default: ({ values }) => set({ default: defaultOf(values[0]) }),
      makeOptionMandatory: ({ values }) =>
        set({ required: values[0] !== false && declaration.draft.default === undefined }),
      conflicts: () => void Object.assign(declaration, { hasConflicts: true }),
      hideHelp: ({ values }) => set({ hidden: values[0] !== false }),
      argParser: ({ values }) => declaration.convertWith(values[0]),
      argOptional: () => set({ required: false, nargs: declaration.draft.nargs === "+" ? "*" : "?" }),
      env({ values: [name] }) {
        if (typeof name === "string") reading.env.add(name);
        return set({ valueNames: [name] });
      },
    });
  };
}

/** The file of `tool install` is `tool-install`, beside the program's own. */
function executableOf(name: string, settings: Args, { machine: { entry, host } }: Reading): string | undefined {
  const { dir, name: program } = posix.parse(entry.path);
  return sourceAt(posix.join(dir, stringOf(settings.get("executableFile")) ?? `${program}-${name}`), host);
}

/** A command's own operands are for its own action, and never stand before a subcommand. */
function keepOperandsFromSubcommands(command: Command): void {
  if (!command.children.length) return;
  for (const draft of command.arguments) if (!draft.flags) draft.notInherited = true;
  for (const child of command.children)
    if (child.parent === command && child !== command) keepOperandsFromSubcommands(child);
}

function programOf(command: Command, reading: Reading, exports?: (name: string) => Value | undefined): Handle<Command> {
  const add = ({ values: [value] }: Args) => (subjectOf(value, Declaration) ?? new Declaration(true)).addTo(command);
  const describe = ({ values: [text, ofArguments] }: Args) => {
    command.description = textOf(text) ?? command.description;
    if (ofArguments instanceof Dict)
      for (const draft of command.arguments) draft.help ??= textOf(ofArguments.entries.get(draft.name ?? ""));
  };
  const addAliases = ({ values }: Args) =>
    void command.aliases.push(...listOf(values[0]).flatMap((alias) => stringOf(alias) ?? []));
  const parse = () => {
    const usage = command.usage === undefined ? undefined : parseUsage(`Usage: program ${command.usage}`);
    addOperands(command, usage, /\b(program|commander|cli|command)\.args\b/.test(reading.code));
    // Other modules may add to the program that the library itself holds.
    if (exports) reading.machine.registrations.runUsersOf(["program"], "table");
    keepOperandsFromSubcommands(command);
    reading.parse(command);
  };
  return chainable(
    command,
    {
      constructor: ({ values }: Args) => void Object.assign(command, { name: stringOf(values[0]) }),
      name: ({ values }) =>
        values.length ? void Object.assign(command, { name: stringOf(values[0]) }) : new Unknown(),
      usage: ({ values }) => void Object.assign(command, { usage: textOf(values[0]) }),
      description: describe,
      summary: describe,
      alias: addAliases,
      aliases: addAliases,
      option: (args) => new Declaration(true).read(args).addTo(command),
      requiredOption(args) {
        const option = new Declaration(true).read(args);
        option.draft.required = option.draft.default === undefined;
        option.addTo(command);
      },
      argument: (args) => new Declaration(false).read(args).addTo(command),
      arguments({ values: [notation] }) {
        if (typeof notation !== "string") command.miss(COMPUTED);
        for (const draft of signatureOf(stringOf(notation) ?? "").positionals) command.add(draft);
      },
      addOption: add,
      addArgument: add,
      createOption: declarationOf(true, reading),
      createArgument: declarationOf(false, reading),
      createCommand: newProgram(reading),
      command({ values: [notation, second, third] }) {
        const { words, positionals } = signatureOf(stringOf(notation) ?? "");
        const child = reading.newCommand("commander");
        // The catch-all has no name to type.
        if (words[0] === "*") child.parent = command;
        else command.attach(child, words[0]);
        for (const draft of positionals) child.add(draft);
        // With a description it is a program of its own, in another file.
        if (textOf(second) === undefined) return programOf(child, reading);
        const own = reading.readProgram(executableOf(words[0] ?? "", Args.fromObject(third), reading) ?? "");
        if (own) Object.assign(command.attach(own, words[0]), { description: textOf(second) });
        else Object.assign(child.miss("its program was not found"), { description: textOf(second) });
        return undefined;
      },
      addCommand({ values: [value] }) {
        const child = subjectOf(value, Command);
        if (child) command.attach(child);
        else command.missChildren("a subcommand is made in code that was not found");
      },
      action({ values: [handler] }) {
        // A handler that the chain goes on from is not code that we lose the parser to.
        if (!(handler instanceof Closure)) return;
        reading.machine.calls.followed.add(handler.node);
        command.handler = handler;
      },
      allowUnknownOption({ values }) {
        if (values[0] !== false) command.miss("it takes options that it does not declare");
      },
      passThroughOptions: ({ values }) => void Object.assign(command, { stopsAtOperand: values[0] !== false }),
      opts: () => new Unknown(),
      parse,
      parseAsync: parse,
    },
    {
      ...guard(command),
      get: (name) =>
        exports?.(name) ??
        (name === "commands"
          ? command.children.map((child) => programOf(child, reading))
          : name === "args"
            ? new Unknown()
            : undefined),
    },
  );
}

const newProgram =
  (reading: Reading): Native =>
  ({ values }) =>
    programOf(Object.assign(reading.newCommand("commander"), { name: stringOf(values[0]) }), reading);

const library: Library = {
  language: "javascript",
  modules: /^commander$/,
  mentions: /["'](npm:)?(commander|@commander-js\/extra-typings)\b/,
  markers:
    /\.(?:option|requiredOption|addOption|command|addCommand|arguments?|addArgument|parseAsync)\(|(?<!JSON|path|url|Date)\.parse\(|\bnew (?:\w+\.)?Command\b/,
  describe(reading) {
    // In old versions the module is itself the program.
    const module: () => Handle = once(() =>
      programOf(reading.newCommand("commander"), reading, (name) => {
        if (name === "Command") return newProgram(reading);
        if (name === "Option" || name === "Argument") return declarationOf(name === "Option", reading);
        return name === "program" || name === "default" ? module() : undefined;
      }),
    );
    return {
      resolve: (path) => (/^(commander(\/esm\.mjs)?|@commander-js\/extra-typings)$/.test(path) ? module() : undefined),
      adopt(method, first) {
        if (!/^(option|requiredOption|command|arguments?)$/.test(method) || typeof first !== "string") return undefined;
        return programOf(reading.newCommand("commander").miss(FOREIGN_PARSER), reading);
      },
    };
  },
};

export const commander: LibraryPlugin = {
  name: "commander",
  about: {
    group: "JavaScript",
    title: "commander",
    reads: "`Option` objects, negations, subcommands in files of their own",
  },
  dialect: { ...POSIX, flagSpelling: "exact" },
  library,
};
