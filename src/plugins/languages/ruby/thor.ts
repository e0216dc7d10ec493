import { Command, type Draft } from "../../../analysis/command/command.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";
import { type Call, callOf, field, keywordOf, partsOf, scalarOf, textOf, textsOf } from "./syntax.ts";

const lastNameOf = (node: SyntaxNode | undefined) => node?.text.split(/::|< */).at(-1) ?? "";

function optionOf(call: Call, command: Command): Draft[] {
  const name = textOf(call.args[0])?.replaceAll("_", "-");
  if (!name) command.miss("the name of an option is worked out as it runs");
  const [type, choices] = [textOf(keywordOf(call, "type")), textsOf(keywordOf(call, "enum"))];
  const negation = type === "boolean" && !/^(no|skip)-/.test(name ?? "") ? `--no-${name}` : undefined;
  const draft: Draft = {
    flags: [
      ...textsOf(keywordOf(call, "aliases")).map((alias) => alias.replace(/^(?!-)/, "-")),
      `--${name}`,
      ...(negation ? [negation] : []),
    ],
    negation,
    help: textOf(keywordOf(call, "desc"), true),
    type: type === "boolean" ? type : type === "numeric" ? "number" : "string",
    takesValue: type !== "boolean",
    nargs: type === "array" || type === "hash" ? "+" : undefined,
    required: scalarOf(keywordOf(call, "required")) === true,
    repeats: scalarOf(keywordOf(call, "repeatable")) === true || undefined,
    choices: choices.length ? choices : undefined,
    default: scalarOf(keywordOf(call, "default")),
  };
  return name ? [draft] : [];
}

const operandsOf = (method: SyntaxNode) =>
  partsOf(field(method, "parameters")).flatMap((parameter): Draft[] => {
    const name = (field(parameter, "name") ?? parameter).text;
    if (parameter.type === "identifier") return [{ name, required: true }];
    if (parameter.type === "splat_parameter") return [{ name: name === "*" ? "args" : name, nargs: "*" }];
    return parameter.type === "optional_parameter"
      ? [{ name, nargs: "?", default: scalarOf(field(parameter, "value")) }]
      : [];
  });

/** Adds what a class and its bases declare. */
function addClass(root: Command, name: string, classes: Map<string, SyntaxNode>, above: string[]): Command {
  const node = classes.get(name);
  if (!node || above.includes(name) || above.length > 6)
    return root.miss(`the class ${name} was not found in the project`);
  const base = lastNameOf(field(node, "superclass"));
  if (base !== "Thor") addClass(root, base, classes, [...above, name]);
  root.needsCommand = true;
  const aliases: Call["pairs"] = [];
  let [next, isDescribed] = [new Command("thor"), false];
  const attach = (word: string | undefined) => {
    if (isDescribed) root.attach(next, word);
    [next, isDescribed] = [new Command("thor"), false];
  };
  for (const statement of partsOf(field(node, "body"))) {
    if (statement.type === "identifier" && /^(private|protected)$/.test(statement.text)) break;
    if (statement.type === "method") {
      const method = field(statement, "name")?.text;
      for (const operand of operandsOf(statement)) next.add(operand);
      // Thor takes a dash for an underscore, and its usage line shows which one people type.
      attach(next.usage?.replaceAll("-", "_") === method ? next.usage : method);
    }
    const call = callOf(statement);
    if (!call) continue;
    const { method, args, pairs, block } = call;
    if (method === "desc") {
      Object.assign(next, { usage: textOf(args[0], true)?.split(" ")[0], description: textOf(args[1], true) });
      isDescribed = true;
    } else if (/^(method_)?option$/.test(method)) for (const draft of optionOf(call, next)) next.add(draft);
    else if (method === "class_option")
      for (const draft of optionOf(call, root)) root.add({ ...draft, afterCommand: true });
    else if (method === "subcommand") {
      addClass(next, lastNameOf(args[1]), classes, [...above, name]);
      attach(textOf(args[0]));
    } else if (method === "map") aliases.push(...pairs);
    else if (/^default_(command|task)$/.test(method)) root.needsCommand = false;
    else if (/^(method_)?options$/.test(method)) next.miss("it declares options in a hash");
    else if (/^(class_options|argument)$/.test(method)) root.miss(`it uses ${method}`);
    else if (
      method === "register" ||
      (block && !/^no_(commands|tasks)$/.test(method)) ||
      (method === "include" && !args[0]?.text.startsWith("Thor"))
    )
      root.missChildren("it may add commands as it runs");
    else if (!/^(long_desc|include|require\w*|package_name|no_\w+|attr_\w+|check_\w+!|private\w*)$/.test(method))
      next.miss(`${method} may add options`);
  }
  for (const [from, to] of aliases)
    root.children
      .find((child) => child.name?.replaceAll("-", "_") === textOf(to))
      ?.aliases.push(...textsOf(from).filter((alias) => /^\w/.test(alias)));
  return root;
}

/** The command line of the Thor class that one of these files starts. */
export function readThor(trees: SyntaxNode[], started: string): Command | undefined {
  const all = trees.flatMap((tree) => tree.descendantsOfType("class")).filter((node) => field(node, "superclass"));
  const classes = new Map(all.map((node) => [lastNameOf(field(node, "name")), node]));
  return classes.has(started) ? addClass(new Command("thor"), started, classes, []) : undefined;
}
