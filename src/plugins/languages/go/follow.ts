import { Command } from "../../../analysis/command/command.ts";
import { holdsSecret } from "../../../analysis/evaluate/secrets.ts";
import { isSecretName } from "../../../trust/secret-names.ts";
import { remembered } from "../../../util/memo.ts";
import { unescaped } from "../shared/outline.ts";
import type { Forest, SyntaxNode } from "../shared/tree-sitter.ts";
import { callCobra } from "./cobra.ts";
import { handOver, Libraries } from "./libraries.ts";
import { type Declaration, type Module, withoutActions } from "./packages.ts";
import { as, commandOf, fieldsOf, type Scope, textOf, type Value } from "./values.ts";

const RELEVANT = /\bcobra\.Command\b|\bp?flag\.[A-Z]|Flags\(\)|\wVarP?\(&|\.(AddCommand|Execute\w*)\(/;
/** How far from `main`, and into how many packages, calls are followed on the chance that they lead to a parser. */
const [SEARCH_DEPTH, SEARCH_PACKAGES] = [3, 25];
const [MOST_DEPTH, MOST_STEPS] = [24, 300_000];

const field = (node: SyntaxNode | null | undefined, name: string) => node?.childForFieldName(name) ?? undefined;
const partsOf = (node: SyntaxNode | undefined) => node?.namedChildren.filter(({ type }) => type !== "comment") ?? [];

/** Follows a program from `main`, through only the functions that may build its command line. Every branch is taken. */
export class Follower extends Libraries {
  private readonly module: Module;
  private readonly forest: Forest;
  private readonly nodes = new Map<Declaration, SyntaxNode | undefined>();
  private readonly globals = new Map<string, Map<string, Value>>();
  private readonly evaluated = new Set<Declaration>();
  private readonly running = new Set<number>();
  private steps = 0;

  constructor(module: Module, forest: Forest) {
    super();
    this.module = module;
    this.forest = forest;
  }

  get isExhausted(): boolean {
    return this.steps > MOST_STEPS;
  }

  private get depth(): number {
    return this.running.size;
  }

  /** Whether it was come to, and understood. */
  hasRead(declaration: Declaration): boolean {
    return this.nodes.get(declaration)?.hasError === false;
  }

  start(folder: string): void {
    const main = this.find(folder, "main");
    for (const path of main?.file.unnamed ?? []) this.find(this.module.folderOf(path), "init");
    if (main) this.enter(main, []);
  }

  /** A package's declaration. The first look into a package runs its set-up, as an import does. */
  private find(folder: string | undefined, name: string): Declaration | undefined {
    if (folder === undefined) return undefined;
    const { declared, setUp } = this.module.packageAt(folder);
    if (!this.globals.has(folder)) {
      this.globals.set(folder, new Map());
      for (const each of setUp) if (RELEVANT.test(each.code) || each.isFunction) this.enter(each, []);
    }
    const [first, second] = declared.get(name) ?? [];
    return second && name.startsWith(".") ? undefined : first;
  }

  private global(folder: string, name: string): Value {
    const found = this.find(folder, name);
    if (found && !found.isFunction) this.enter(found, []);
    const node = found?.isFunction && RELEVANT.test(found.code) ? this.nodeOf(found) : undefined;
    return found && node
      ? { is: "function", node, scope: { file: found.file, variables: new Map() } }
      : this.globals.get(folder)?.get(name);
  }

  private nodeOf(declaration: Declaration): SyntaxNode | undefined {
    return remembered(this.nodes, declaration, () => partsOf(this.forest.parse(`${withoutActions(declaration)}\n`))[0]);
  }

  private enter(declaration: Declaration, args: Value[], self?: Value): Value {
    const { file, isFunction } = declaration;
    const node = this.evaluated.has(declaration) ? undefined : this.nodeOf(declaration);
    if (isFunction) return node && this.apply(node, { file, variables: new Map() }, args, self);
    this.evaluated.add(declaration);
    return this.evaluate(node, { file, variables: remembered(this.globals, file.folder, () => new Map()) });
  }

  private apply(node: SyntaxNode, outer: Scope, args: Value[], self?: Value): Value {
    // A function that calls itself walks a tree that is built already.
    if (this.running.has(node.id)) return undefined;
    if (this.depth >= MOST_DEPTH) return void handOver(args, "code that is nested too deeply");
    const scope: Scope = { file: outer.file, variables: new Map(outer.variables) };
    const rest = [...args];
    for (const parameter of partsOf(field(node, "parameters")))
      for (const { text } of parameter.childrenForFieldName("name"))
        scope.variables.set(text, parameter.type.startsWith("variadic") ? rest.splice(0) : rest.shift());
    const receiver = field(partsOf(field(node, "receiver"))[0], "name");
    if (receiver) scope.variables.set(receiver.text, self);
    const result = field(partsOf(field(node, "result"))[0], "name")?.text;
    this.running.add(node.id);
    this.evaluate(field(node, "body"), scope);
    this.running.delete(node.id);
    return scope.returned ?? scope.variables.get(result ?? "");
  }

  private importAt(node: SyntaxNode | undefined, { variables, file }: Scope): string | undefined {
    return node?.type === "identifier" && !variables.has(node.text) ? file.imports.get(node.text) : undefined;
  }

  private assign(target: SyntaxNode, value: Value, scope: Scope, declares: boolean): void {
    const name = field(target, "field")?.text ?? target.text;
    if (name === "NoOptDefVal") {
      const call = field(target, "operand");
      const set = commandOf(this.evaluate(field(field(call, "function"), "operand"), scope));
      const flag = `--${textOf(this.evaluate(partsOf(field(call, "arguments"))[0], scope))}`;
      Object.assign(set?.arguments.find(({ flags }) => flags?.includes(flag)) ?? {}, { nargs: "?", joined: true });
    } else if (target.type === "selector_expression")
      fieldsOf(this.evaluate(field(target, "operand"), scope))?.set(name, value);
    else if (declares || scope.variables.has(name)) scope.variables.set(name, value);
    else if (commandOf(value)) this.globals.get(scope.file.folder)?.set(name, value);
  }

  private construct(type: SyntaxNode | undefined, body: SyntaxNode | undefined, scope: Scope): Value {
    const inner = (node: SyntaxNode | undefined) => (node?.type === "literal_element" ? partsOf(node)[0] : node);
    const items = partsOf(body);
    if (type?.type === "slice_type") return body ? items.map((item) => this.evaluate(inner(item), scope)) : [];
    if (type?.type !== "type_identifier" && type?.type !== "qualified_type") return undefined;
    const fields = new Map<string, Value>();
    for (const [key, value] of items.map(partsOf))
      if (key && value) fields.set(key.text, this.evaluate(inner(value), scope));
    const from = scope.file.imports.get(field(type, "package")?.text ?? "");
    const name = field(type, "name")?.text ?? type.text;
    if (from?.endsWith("/cobra") && name === "Command")
      return { is: "cobra", command: new Command("cobra"), fields, children: [] };
    return { is: "struct", folder: from ? this.module.folderOf(from) : scope.file.folder, type: name, fields };
  }

  private evaluate(node: SyntaxNode | undefined, scope: Scope): Value {
    if (!node || this.steps++ > MOST_STEPS) return undefined;
    const value = this.valueOfNode(node, scope);
    const isNamed = node.type === "identifier" || node.type === "selector_expression";
    return isNamed && typeof value === "string" && holdsSecret(node.text, value) ? undefined : value;
  }

  private valueOfNode(node: SyntaxNode, scope: Scope): Value {
    const at = (name: string) => this.evaluate(field(node, name), scope);
    switch (node.type) {
      case "interpreted_string_literal":
        return unescaped(node.text.slice(1, -1));
      case "raw_string_literal":
        return node.text.slice(1, -1);
      case "int_literal":
      case "float_literal":
        return /^0\d/.test(node.text) ? undefined : Number(node.text.replaceAll("_", ""));
      case "true":
      case "false":
        return node.type === "true";
      case "identifier":
        return scope.variables.has(node.text)
          ? scope.variables.get(node.text)
          : this.global(scope.file.folder, node.text);
      case "func_literal":
        return { is: "function", node, scope };
      case "composite_literal":
        return this.construct(field(node, "type"), field(node, "body"), scope);
      case "call_expression":
        return this.call(node, scope);
      case "unary_expression": {
        const [value, operator] = [at("operand"), field(node, "operator")?.type];
        return operator === "-" && typeof value === "number"
          ? -value
          : operator === "&" || operator === "*"
            ? value
            : undefined;
      }
      case "binary_expression": {
        const [left, right] = [textOf(at("left")), textOf(at("right"))];
        const isText = field(node, "operator")?.type === "+" && left !== undefined && right !== undefined;
        return isText && left.length + right.length < 10_000 ? left + right : undefined;
      }
      case "selector_expression": {
        const [from, name = ""] = [this.importAt(field(node, "operand"), scope), field(node, "field")?.text];
        if (!from) return fieldsOf(at("operand"))?.get(name);
        const folder = this.module.folderOf(from);
        if (folder) return this.depth > SEARCH_DEPTH || this.mayOpen(folder) ? this.global(folder, name) : undefined;
        if (name === "CommandLine" && from.endsWith("flag")) return from === "flag" ? this.standard : this.posix;
        return { is: "foreign", path: `${from}.${name}` };
      }
      case "var_spec":
      case "const_spec":
      case "short_var_declaration":
      case "assignment_statement": {
        const isSpec = node.type.endsWith("spec");
        const values = partsOf(field(node, isSpec ? "value" : "right")).map((each) => this.evaluate(each, scope));
        const zero = values.length ? undefined : this.construct(field(node, "type"), undefined, scope);
        if ((field(node, "operator")?.type ?? "=") !== "=") return undefined;
        const targets = isSpec
          ? node.childrenForFieldName("name").filter(({ isNamed }) => isNamed)
          : partsOf(field(node, "left"));
        for (const [place, target] of targets.entries())
          this.assign(target, values[place] ?? zero, scope, node.type !== "assignment_statement");
        return undefined;
      }
      case "return_statement": {
        const value = this.evaluate(partsOf(partsOf(node)[0])[0], scope);
        if (!commandOf(scope.returned)) scope.returned = value;
        return undefined;
      }
      case "for_statement": {
        const range = partsOf(node).find(({ type }) => type === "range_clause");
        const [list, name] = [this.evaluate(field(range, "right"), scope), partsOf(field(range, "left"))[1]];
        for (const item of Array.isArray(list) ? list : [undefined]) {
          if (name) scope.variables.set(name.text, item);
          at("body");
        }
        return undefined;
      }
      default: {
        const outer = this.label;
        if (node.type === "expression_case")
          this.label = textOf(this.evaluate(partsOf(field(node, "value"))[0], scope));
        const values = partsOf(node).map((part) => this.evaluate(part, scope));
        this.label = outer;
        return /^(parenthesized_expression|variadic_argument)$/.test(node.type) ? values[0] : undefined;
      }
    }
  }

  private mayOpen(folder: string): boolean {
    return this.globals.has(folder) || this.globals.size < SEARCH_PACKAGES;
  }

  private call(node: SyntaxNode, scope: Scope): Value {
    const callee = field(node, "function");
    const [operand, name = ""] = [field(callee, "operand"), (field(callee, "field") ?? callee)?.text];
    const from = this.importAt(operand, scope);
    const self = from ? undefined : this.evaluate(operand, scope);
    const args = partsOf(field(node, "arguments")).flatMap((each): Value[] => {
      const value = this.evaluate(each, scope);
      return each.type === "variadic_argument" && Array.isArray(value) ? value : [value];
    });
    // As in `getenv("API_KEY", "fallback")`.
    if (typeof args[0] === "string" && /^[A-Z_\d]+$/.test(args[0]) && isSecretName(args[0])) return undefined;
    const declaration = node.parent?.parent;
    const target = name.includes("Var")
      ? partsOf(field(node, "arguments"))[0]
      : (field(declaration ?? undefined, "left") ?? field(declaration ?? undefined, "name"));
    this.variable = target?.text;
    const [cobra, set] = [as("cobra", self), as("flags", self)];
    if (cobra && /^Execute(Context)?C?$/.test(name)) this.executed ??= cobra;
    if (cobra) return callCobra(cobra, name, args);
    if (set) return void this.onFlags(set, name, args);
    if (from && !this.module.folderOf(from)) return this.callForeign(`${from}.${name}`, args);
    if (!operand && name === "append")
      return Array.isArray(args[0]) ? [...args[0], ...args.slice(1)].slice(0, 2000) : [undefined, ...args.slice(1)];
    const closure = as(
      "function",
      operand
        ? fieldsOf(self)?.get(name)
        : callee?.type === "func_literal"
          ? this.evaluate(callee, scope)
          : scope.variables.get(name),
    );
    if (closure) return this.apply(closure.node, closure.scope, args);

    const struct = as("struct", self);
    const folder = from ? this.module.folderOf(from) : (struct?.folder ?? scope.file.folder);
    const carries = args.some(commandOf);
    const isSearching = !this.executed && !this.parsed.length && this.depth <= SEARCH_DEPTH;
    const isWanted = carries || /cmd|command|flag/i.test(name) || /^New/.test(name);
    if (!folder || !(isWanted || this.globals.has(folder) || (isSearching && this.mayOpen(folder)))) return undefined;
    const isMethod = operand && !from;
    const found = isMethod
      ? (this.find(folder, `${struct?.type}.${name}`) ?? this.find(folder, `.${name}`))
      : this.find(folder, name);
    if (!found?.isFunction) return void handOver(args, name.slice(0, 60));
    const isSmall = found.code.length < 400 && (name.startsWith("New") || name.startsWith("new"));
    return carries || isSmall || RELEVANT.test(found.code) || (isSearching && this.depth < SEARCH_DEPTH)
      ? this.enter(found, args, self)
      : undefined;
  }
}
