import type { Command, Draft } from "../../../analysis/command/command.ts";
import { holdsSecret } from "../../../analysis/evaluate/secrets.ts";
import type { Scalar } from "../../../catalog/record.ts";
import { unescaped } from "../shared/outline.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";

/** A literal, or a constant of the same file. */
export function scalarOf(node: SyntaxNode | null | undefined, depth = 0): Scalar | undefined {
  if (!node || depth > 40) return undefined;
  const { type, text } = node;
  if (type === "string") return text.slice(1, -1).replace(/\\(['\\])/g, "$1");
  if (type === "encapsed_string") return unescaped(text.slice(1, -1));
  if (type === "heredoc" || type === "nowdoc") return text.replace(/^.*\n|\n.*$/g, "");
  if (type === "integer" || type === "float") return Number(text.replaceAll("_", ""));
  if (type === "boolean") return /true/i.test(text);
  if (type === "binary_expression" && node.childForFieldName("operator")?.text === ".") {
    const parts = ["left", "right"].map((side) => scalarOf(node.childForFieldName(side), depth + 8));
    return parts.includes(undefined) ? undefined : parts.join("");
  }
  const constant = text.match(/^(?:self|static)::(\w+)$/)?.[1];
  const element =
    constant &&
    node.tree.rootNode.descendantsOfType("const_element").find((each) => each.firstNamedChild?.text === constant);
  const value = element ? scalarOf(element.lastNamedChild, depth + 20) : undefined;
  return constant && typeof value === "string" && holdsSecret(constant, value) ? undefined : value;
}

export const textOf = (node: SyntaxNode | null | undefined) => scalarOf(node)?.toString();

/** The arguments of a call, a `new` or an attribute, in the order of these parameters, however they are given. */
export function argumentsOf(call: SyntaxNode, parameters: string[]): (SyntaxNode | undefined)[] {
  const given =
    call.namedChildren
      .find(({ type }) => type === "arguments")
      ?.namedChildren.filter(({ type }) => type === "argument") ?? [];
  const nameOf = (node: SyntaxNode | undefined) => node?.childForFieldName("name")?.text;
  return parameters.map(
    (name, at) =>
      (given.find((each) => nameOf(each) === name) ?? (nameOf(given[at]) ? undefined : given[at]))?.lastNamedChild ??
      undefined,
  );
}

const shortFlags = (node: SyntaxNode | undefined) =>
  textOf(node)
    ?.split("|")
    .flatMap((letter) => (letter ? letter.replace(/^-?/, "-") : [])) ?? [];
const helpOf = (node: SyntaxNode | undefined) => textOf(node)?.replace(/<\/?(info|comment)?>/g, "");

/** From `addOption`, `addArgument` and the constructors that take the same. */
export function addInput(command: Command, call: SyntaxNode, isOption: boolean): void {
  const [named, mode, help, given] = argumentsOf(call, [
    "name",
    ...(isOption ? ["shortcut"] : []),
    "mode",
    "description",
    "default",
  ]).filter((_, at) => !isOption || at !== 1);
  const [name, modes] = [textOf(named)?.replace(/^--/, ""), mode?.text ?? "null"];
  if (!name || !/^null$|Input(Option|Argument)::/.test(modes))
    return void command.miss("an argument is worked out as it runs");
  const [isList, isRequired] = [modes.includes("IS_ARRAY"), modes.includes("REQUIRED")];
  const details = { help: helpOf(help), default: scalarOf(given) };
  if (!isOption)
    return void command.add({
      ...details,
      name,
      required: isRequired,
      nargs: isList ? (isRequired ? "+" : "*") : isRequired ? undefined : "?",
    });
  const takesValue = isRequired || modes.includes("OPTIONAL");
  const negation = modes.includes("NEGATABLE") ? `--no-${name}` : undefined;
  command.add({
    ...details,
    flags: [...shortFlags(argumentsOf(call, ["name", "shortcut"])[1]), `--${name}`, ...(negation ? [negation] : [])],
    negation,
    takesValue,
    type: takesValue ? "string" : "boolean",
    nargs: takesValue && !isRequired ? "?" : undefined,
    repeats: isList || undefined,
  });
}

/** From `#[Argument]` or `#[Option]` on a parameter of `__invoke`. */
export function addParameter(command: Command, attribute: SyntaxNode, isOption: boolean): void {
  const parameter = attribute.parent?.parent?.parent;
  const [help, named, shortcut] = argumentsOf(attribute, ["description", "name", "shortcut"]);
  const [variable = "", kind = ""] = ["name", "type"].map((field) =>
    parameter?.childForFieldName(field)?.text.replace(/^[$?]/, ""),
  );
  const name = textOf(named) ?? variable.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase();
  const given = parameter?.childForFieldName("default_value");
  const type: Draft["type"] =
    kind === "int" ? "integer" : kind === "float" ? "number" : kind === "bool" ? "boolean" : "string";
  const details = { help: helpOf(help), type, default: scalarOf(given) };
  const negation = details.default === true ? `--no-${name}` : undefined;
  const flags = [...shortFlags(shortcut), `--${name}`, ...(negation ? [negation] : [])];
  command.add(
    isOption
      ? { ...details, flags, negation, takesValue: kind !== "bool", repeats: kind === "array" || undefined }
      : { ...details, name, required: !given, nargs: kind === "array" ? (given ? "*" : "+") : given ? "?" : undefined },
  );
}
