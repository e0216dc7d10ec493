import { objectWith, type Reading } from "../../analysis/command/library.ts";
import { identity } from "../../analysis/evaluate/methods.ts";
import type { Module } from "../../analysis/evaluate/module.ts";
import { Args, Closure, Dict, handleOf, Unknown, type Value } from "../../analysis/evaluate/values.ts";
import { matchesOf } from "../../analysis/text/matching.ts";
import { unique } from "../../util/json.ts";
import type { LibraryPlugin } from "../plugin.ts";

const MODULE_NAME = /["']([a-z_]\w*(?:\.\w+)+)["']/g;

/** The project's modules that the manager's own file imports or names, which is how built-in plugins are registered. */
function builtInPlugins({ path, source }: Module, { machine }: Reading): string[] {
  const named = matchesOf(source.file.text, MODULE_NAME).flatMap(
    ([, name = ""]) => machine.modules.find(name, path) ?? [],
  );
  return unique([...named, ...machine.semantics.importsOf(source.file, machine)]);
}

function callHook(name: string, args: Args, home: Module, reading: Reading): Value {
  const { machine } = reading;
  const implementation = new RegExp(`^@.*hookimpl.*\\ndef ${name}\\(`, "m");
  for (const path of builtInPlugins(home, reading)) {
    const body = implementation.test(machine.host.load(path)?.text ?? "")
      ? machine.modules.open(path).lookUp(name)
      : undefined;
    if (!(body instanceof Closure)) continue;
    // An implementation takes only the arguments that it names.
    const taken = [...args.named.entries].filter(([key]) =>
      new RegExp(`def ${name}\\([^)]*\\b${key}\\b`).test(body.original.node.code),
    );
    machine.call(body, new Args([], new Dict(taken)), { always: true });
  }
  for (const value of args.named.entries.values()) handleOf(value)?.escaped?.("the plugins that are installed");
  return new Unknown();
}

export const pluggy: LibraryPlugin = {
  name: "pluggy",
  about: {
    group: "Python",
    title: "pluggy",
    reads: "The subcommands that the project's own plugins add through hooks",
  },
  library: {
    language: "python",
    modules: /^pluggy(\.|$)/,
    mentions: /\.hook\.\w+\(/,
    markers: /\.hook\.\w+\(\s*\w+=(?:cli|\w*parsers?|\w*group|\w*command)\b/,
    describe: (reading) => ({
      resolve(path) {
        if (path === "pluggy.HookimplMarker")
          return () => (args) => (args.values[0] instanceof Closure ? args.values[0] : identity);
        if (path !== "pluggy.PluginManager") return undefined;
        return () => {
          const home = reading.machine.callingModule ?? reading.machine.entry;
          const hook = objectWith(undefined, {}, { get: (name) => (args) => callHook(name, args, home, reading) });
          return objectWith(undefined, {}, { get: (name) => (name === "hook" ? hook : () => new Unknown()) });
        };
      },
    }),
  },
};
