import type { Command } from "../../analysis/command/command.ts";
import { typed } from "../../analysis/command/keyed-options.ts";
import {
  COMPUTED,
  chainable,
  defaultOf,
  flagFor,
  guard,
  type Library,
  LOOSE,
  type Reading,
} from "../../analysis/command/library.ts";
import { signatureOf } from "../../analysis/command/notation.ts";
import {
  type Args,
  Closure,
  type Handle,
  listOf,
  stringOf,
  textOf,
  Unknown,
  type Value,
} from "../../analysis/evaluate/values.ts";
import type { LibraryPlugin } from "../plugin.ts";

/** Every call applies to the command that was declared last. */
function programOf({ values: [usage] }: Args, reading: Reading): Handle<Command> {
  const root = reading.newCommand("sade");
  for (const draft of signatureOf(stringOf(usage) ?? "").positionals) root.add(draft);
  let current = root;
  const describe = (text: Value | undefined) =>
    void Object.assign(current, { description: listOf(text).map(textOf).join(" ") || undefined });
  return chainable(
    root,
    {
      command({ values: [notation, description] }) {
        const { words, positionals } = signatureOf(stringOf(notation) ?? "");
        const enter = (parent: Command, name: string | undefined) =>
          parent.children.find((child) => child.name === name) ?? parent.attach(reading.newCommand("sade"), name);
        current = words.length ? words.reduce(enter, root) : enter(root, undefined);
        describe(description);
        for (const draft of positionals) current.add(draft);
      },
      describe: ({ values }) => describe(values[0]),
      alias: ({ values }) => void current.aliases.push(...values.flatMap((alias) => stringOf(alias) ?? [])),
      option({ values: [notation, help, given] }) {
        const flags = stringOf(notation)
          ?.match(/\w[\w.-]*/g)
          ?.slice(0, 2)
          .map(flagFor);
        const fallback = defaultOf(given);
        if (flags) current.add({ flags, help: textOf(help), default: fallback, ...typed(typeof fallback) });
        else current.miss(COMPUTED);
      },
      action({ values: [handler] }) {
        if (handler instanceof Closure) current.handler = handler;
      },
      parse() {
        // It looks for the subcommand before it knows which flags take a value.
        for (const draft of root.children.length ? root.arguments : []) if (draft.flags) draft.afterCommand = true;
        reading.parse(root);
        return new Unknown();
      },
    },
    guard(root),
  );
}

const library: Library = {
  language: "javascript",
  modules: /^sade$/,
  mentions: /["'](npm:)?sade\b/,
  markers: /\bsade\w*[.(]|\.(?:option|command)\(|(?<!JSON|path|url|Date)\.parse\(/,
  describe: (reading) => ({ resolve: (path) => (path === "sade" ? (args) => programOf(args, reading) : undefined) }),
};

export const sade: LibraryPlugin = {
  name: "sade",
  about: { group: "JavaScript", title: "sade", reads: "Subcommands, aliases, defaults" },
  dialect: { ...LOOSE, doubleDash: true },
  library,
};
