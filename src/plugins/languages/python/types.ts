import type { Draft } from "../../../analysis/command/command.ts";
import { lookUp } from "../../../analysis/evaluate/methods.ts";
import { pathOf, stringOf, type Value } from "../../../analysis/evaluate/values.ts";

const TYPES: Record<string, Draft["type"]> = {
  str: "string",
  string: "string",
  choice: "string",
  int: "integer",
  long: "integer",
  intrange: "integer",
  float: "number",
  floatrange: "number",
  bool: "boolean",
  path: "path",
  file: "path",
  filetype: "path",
  filetext: "path",
  filetextwrite: "path",
  filebinaryread: "path",
  filebinarywrite: "path",
  open: "path",
};

/** The last part of an imported name. */
export const lastNameOf = (value: Value | undefined) => {
  const path = pathOf(value);
  return path?.slice(path.lastIndexOf(".") + 1);
};

/** The type that a converter or annotation stands for, in any of the libraries. A program's own converter gives none. */
export const typeOf = (value: Value | undefined) =>
  lookUp(TYPES, (lastNameOf(value) ?? stringOf(value) ?? "").toLowerCase());
