import type { Command } from "../../analysis/command/command.ts";
import type { Reading } from "../../analysis/command/library.ts";
import { CONSTRUCTOR } from "../../analysis/evaluate/classes.ts";
import { getMember } from "../../analysis/evaluate/objects.ts";
import { Args, Class, Closure, Dict, itemsOf, Namespace, Unknown, type Value } from "../../analysis/evaluate/values.ts";
import { namesOf } from "../languages/python/reflection.ts";
import type { LibraryPlugin } from "../plugin.ts";
import { byValue, declareFields, type Style, switchWith } from "./shared/signature.ts";

const DEEPEST_GROUP = 3;

const style: Style = {
  flagOf: (path) => `--${path.join(".")}`,
  switchOf: (draft, flag) => switchWith(draft, `--no${flag.slice(2)}`),
  // It converts nothing to an enum.
  memberOf: byValue,
  lists: "literal",
  isPositional: ({ hasDefault, only }) => !hasDefault && only !== "named",
};
/** A constructor's parameters can only be flags. */
const flagsOnly: Style = { ...style, isPositional: undefined };

/** A function is a command. The members of anything else are its subcommands. */
function declare(command: Command, component: Value | undefined, reading: Reading, depth = 0): undefined {
  const { machine } = reading;
  if (component instanceof Closure) return declareFields(command, component, style, machine);
  if (component instanceof Class) declareFields(command, component, flagsOnly, machine);
  const object = component instanceof Class ? machine.call(component, new Args()) : (component ?? null);
  const isTable = object instanceof Dict && !object.instanceOf;
  const names = isTable ? itemsOf(object) : namesOf(object);
  if (!names) return void command.miss("what it makes its commands from was not found");
  if (object instanceof Dict) command.description ||= object.instanceOf?.node.doc;
  for (const name of names) {
    if (typeof name !== "string") command.missChildren("the name of a subcommand is worked out as it runs");
    if (typeof name !== "string" || name.startsWith("_") || name === CONSTRUCTOR) continue;
    const member = isTable ? object.entries.get(name) : getMember(object, name, machine);
    const isGroup = member instanceof Class || (member instanceof Dict && (isTable || member.instanceOf));
    // Of a module, fire offers what it imports too, which nobody means to call.
    const isImported =
      object instanceof Namespace &&
      (member instanceof Closure || member instanceof Class) &&
      member.scope.module !== object.module;
    if (isImported || !(member instanceof Closure || isTable || (isGroup && depth < DEEPEST_GROUP))) continue;
    const child = command.attach(reading.newCommand("fire"), name);
    if (name.includes("_")) child.aliases.push(name.replaceAll("_", "-"));
    declare(child, member, reading, depth + 1);
  }
  command.needsCommand = true;
}

export const fire: LibraryPlugin = {
  name: "fire",
  about: {
    group: "Python",
    title: "fire",
    reads: "Functions, classes, objects, tables and modules; help from docstrings",
  },
  dialect: { equals: true, operandsFirst: true, knowsNegativeNumbers: true },
  library: {
    language: "python",
    modules: /^fire(\.|$)/,
    mentions: /\b(import|from) +fire\b/,
    markers: /\bFire\(/,
    describe: (reading) => ({
      resolve(path) {
        if (!/^fire\.(core\.)?Fire$/.test(path)) return undefined;
        return (args) => {
          const command = reading.newCommand("fire");
          declare(command, args.get("component", 0) ?? new Namespace(reading.machine.entry), reading);
          reading.parse(command);
          return new Unknown();
        };
      },
    }),
  },
};
