import { firstItems, joinItems, lookUp, stringMethod } from "../../../analysis/evaluate/methods.ts";
import { joinPlace } from "../../../analysis/evaluate/places.ts";
import type { Semantics } from "../../../analysis/evaluate/semantics.ts";
import { Class, Closure, Dict, Namespace, Place, textOf, type Value, Word } from "../../../analysis/evaluate/values.ts";
import { builtinAt } from "./builtins.ts";
import { PythonFile } from "./file.ts";
import { isStandard } from "./imports.ts";
import { dictMethod, listMethod, STRING_METHODS, splitAtMost } from "./methods.ts";
import { exported, globalName, importsOf, placeMember, resolve } from "./modules.ts";
import { classAttribute, functionAttribute } from "./reflection.ts";
import { formatWithBraces, formatWithPercent } from "./strings.ts";

function textMethod(object: Value, name: string): Value | undefined {
  if (name === "format") return (args) => formatWithBraces(object, args);
  if (name === "join") return (args) => joinItems(firstItems(args), object);
  const method = stringMethod(object, lookUp(STRING_METHODS, name));
  if (!method || !/^r?split$/.test(name)) return method;
  return (args) => {
    const [separator, most] = [args.values[0], args.get("maxsplit", 1)];
    const isLimited = typeof object === "string" && typeof separator === "string" && typeof most === "number";
    return isLimited ? splitAtMost(object, separator, most, name === "rsplit") : method(args);
  };
}

export const semantics: Semantics = {
  isPython: true,
  global: globalName,
  isStandard,
  parse: (file) => PythonFile.of(file).source(),
  resolve,
  importsOf,
  valueOf: (module) => new Namespace(module),
  exported,
  importers: ["import_module", "__import__"],

  builtin(path, machine) {
    const builtin = builtinAt(path);
    return builtin && ((args) => builtin(args, machine));
  },

  member(object, name, machine) {
    if (Array.isArray(object)) return listMethod(object, name, machine);
    if (object instanceof Dict) return dictMethod(object, name, machine);
    if (object instanceof Closure) return functionAttribute(object, name, machine);
    if (object instanceof Class) return classAttribute(object, name, machine);
    if (object instanceof Place) return placeMember(object, name, machine);
    // Its spelling as a function's or module's name still stands for it.
    if (object instanceof Word) return /^(lower|strip|replace)$/.test(name) ? () => object : undefined;
    return textOf(object) === undefined ? undefined : textMethod(object, name);
  },

  operate(operator, a, b) {
    if (operator === "%" && textOf(a) !== undefined) return formatWithPercent(a, b);
    if (operator === "/" && a instanceof Place) return joinPlace([a, b]);
    return operator === "-" && Array.isArray(a) && Array.isArray(b) ? a.filter((item) => !b.includes(item)) : undefined;
  },
};
