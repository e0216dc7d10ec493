import type { Command, Draft } from "../../analysis/command/command.ts";
import {
  COMPUTED,
  chainable,
  defaultOf,
  guard,
  type Library,
  LOOSE,
  type Reading,
} from "../../analysis/command/library.ts";
import { optionOf, signatureOf } from "../../analysis/command/notation.ts";
import { Args, Closure, type Handle, type Native, stringOf, textOf, Unknown } from "../../analysis/evaluate/values.ts";
import type { LibraryPlugin } from "../plugin.ts";

/** A default command has no name to type, so what it declares stands on the program, marked by `own`. */
function handleOf(command: Command, reading: Reading, own: Draft = {}): Handle<Command> {
  return chainable(
    command,
    {
      option({ values: [notation, help, settings] }) {
        const draft = optionOf(stringOf(notation) ?? "");
        if (draft.flags?.length)
          command.add({
            ...draft,
            ...own,
            help: textOf(help),
            default: defaultOf(Args.fromObject(settings).get("default")),
          });
        else command.miss(COMPUTED);
      },
      command({ values: [notation, description] }) {
        const { words, positionals } = signatureOf(stringOf(notation) ?? "");
        // A command without a name is what the program does by default.
        const child =
          typeof notation === "string" && !words.length
            ? command
            : command.attach(reading.newCommand("cac"), words.join(" ") || undefined);
        child.description ??= textOf(description);
        const mark = child === command ? { notInherited: true } : {};
        for (const draft of positionals) child.add({ ...draft, ...mark });
        return handleOf(child, reading, mark);
      },
      alias: ({ values: [alias] }) => void (typeof alias === "string" && command.aliases.push(alias)),
      action({ values: [handler] }) {
        if (handler instanceof Closure) command.handler = handler;
      },
      parse() {
        reading.parse(command);
        return new Unknown();
      },
    },
    guard(command),
  );
}

const library: Library = {
  language: "javascript",
  modules: /^cac$/,
  mentions: /["'](npm:)?cac\b/,
  markers: /\bcac\w*[.(]|\.(?:option|command)\(|(?<!JSON|path|url|Date)\.parse\(/,
  describe(reading) {
    const create: Native = () => handleOf(reading.newCommand("cac"), reading);
    const module: Handle = {
      subject: undefined,
      call: create,
      get: (name) => (/^(cac|CAC|default)$/.test(name) ? create : undefined),
    };
    return { resolve: (path) => (path === "cac" ? module : undefined) };
  },
};

export const cac: LibraryPlugin = {
  name: "cac",
  about: { group: "JavaScript", title: "cac", reads: "Subcommands, aliases, defaults" },
  dialect: LOOSE,
  library,
};
