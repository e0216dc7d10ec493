import ts from "typescript";
import { CONSTRUCTOR } from "../../../analysis/evaluate/classes.ts";
import {
  block,
  breakable,
  type ClassNode,
  deletion,
  lazy,
  literal,
  loop,
  type Node,
  named,
  operator,
  UNKNOWN,
  withinDepth,
} from "../../../analysis/evaluate/syntax.ts";
import { once } from "../../../util/memo.ts";
import { MAIN_GUARD } from "./summarise.ts";

const { SyntaxKind: Kind } = ts;

const OPERATORS: Record<string, string> = { "&&": "and", "||": "or", "===": "==", "!==": "!=" };
/** What compilers wrap around an import. */
const INTEROP = /^(\w+\.)?(__import(Default|Star)|__toESM|_interop\w+|__toModule)\d*$/;
const IS_MAIN_GUARD = new RegExp(`^\\s*(?:${MAIN_GUARD.source})$`);

export const moduleName = (specifier: string) =>
  specifier.replace(/^(node|npm|jsr):/, "").replace(/(?<=.)@[\d^~][^/]*/, "");
const importOf = (specifier: string, runs?: boolean): Node => ({ is: "import", path: moduleName(specifier), runs });
/** Names that no code can spell: whether the module is the program, `import.meta`, and what imports and getters do. */
export const [IS_MAIN, META, EXPORT_OF, IMPORT, GETTER] = [" main", " meta", " export", " import", " getter"];
const declare = (target: Node, value: Node): Node => ({ is: "assign", target, value, declares: true });
const call = (callee: Node, ...args: Node[]): Node => ({ is: "call", callee, args });

/** Gives the function that turns the compiler's tree into the evaluator's. `code` is the source with its strings blanked. */
export function lowererOf(code: string): (node: ts.Node | undefined) => Node {
  const codeOf = (node: ts.Node) => code.slice(node.pos, node.end).trim();
  const keyOf = (name: ts.Node): Node => (ts.isMemberName(name) ? literal(name.text) : lower(name));
  const hoisted = (statements: readonly ts.Node[]) =>
    block(
      statements
        .toSorted((a, b) => Number(ts.isFunctionDeclaration(b)) - Number(ts.isFunctionDeclaration(a)))
        .map(lower),
    );

  const lower: (node: ts.Node | undefined) => Node = withinDepth((node) => {
    if (!node) return literal(null);
    if (ts.isIdentifier(node)) return node.text === "undefined" ? literal(null) : named(node.text);
    if (ts.isStringLiteralLike(node)) return literal(node.text);
    if (ts.isNumericLiteral(node)) return literal(Number(node.text));
    if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword)
      return literal(node.kind === Kind.TrueKeyword);
    if (node.kind === Kind.NullKeyword || ts.isOmittedExpression(node)) return literal(null);
    if (node.kind === Kind.ThisKeyword || node.kind === Kind.SuperKeyword)
      return named(node.kind === Kind.ThisKeyword ? "this" : "super");
    if (node.end - node.pos < 40 && IS_MAIN_GUARD.test(codeOf(node))) return named(IS_MAIN);
    if (ts.isMetaProperty(node)) return named(META);
    if (ts.isPropertyAccessExpression(node))
      return { is: "member", object: lower(node.expression), name: node.name.text };
    if (ts.isElementAccessExpression(node))
      return { is: "index", object: lower(node.expression), key: lower(node.argumentExpression) };
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return lowerCall(node);
    if (ts.isTemplateExpression(node)) {
      return {
        is: "template",
        parts: [
          literal(node.head.text),
          ...node.templateSpans.flatMap((span) => [lower(span.expression), literal(span.literal.text)]),
        ],
      };
    }
    if (ts.isTaggedTemplateExpression(node)) return lower(node.template);
    if (ts.isArrayLiteralExpression(node) || ts.isArrayBindingPattern(node))
      return { is: "list", items: node.elements.map(lower) };
    if (ts.isSpreadElement(node)) return { is: "spread", value: lower(node.expression) };
    if (ts.isObjectLiteralExpression(node)) return { is: "dict", entries: node.properties.map(lowerProperty) };
    if (ts.isObjectBindingPattern(node)) {
      return {
        is: "dict",
        entries: node.elements.map((part) =>
          part.dotDotDotToken ? [undefined, lower(part.name)] : [keyOf(part.propertyName ?? part.name), lower(part)],
        ),
      };
    }
    if (ts.isBindingElement(node)) {
      const target = lower(node.name);
      return node.dotDotDotToken
        ? { is: "spread", value: target }
        : node.initializer
          ? { is: "fallback", target, value: lower(node.initializer) }
          : target;
    }
    if (ts.isBinaryExpression(node)) return lowerBinary(node);
    if (ts.isPrefixUnaryExpression(node)) {
      if (node.operator === Kind.ExclamationToken) return operator("not", lower(node.operand));
      if (node.operator === Kind.MinusToken) return operator("-", literal(0), lower(node.operand));
    }
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      const counts = node.operator === Kind.PlusPlusToken || node.operator === Kind.MinusMinusToken;
      return counts
        ? { is: "assign", target: lower(node.operand), value: UNKNOWN }
        : call(named("Number"), lower(node.operand));
    }
    if (ts.isConditionalExpression(node))
      return { is: "if", test: lower(node.condition), yes: lower(node.whenTrue), no: lower(node.whenFalse) };
    if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return lowerFunction(node);
    if (ts.isClassExpression(node)) return lowerClass(node);
    if (node.kind === ts.SyntaxKind.DeleteExpression) return deletion(lower((node as ts.DeleteExpression).expression));
    if (ts.isVoidExpression(node)) return block([lower(node.expression), literal(null)]);
    if (ts.isExportAssignment(node)) return declare(named("default"), lower(node.expression));
    const isWrapper =
      ts.isParenthesizedExpression(node) ||
      ts.isAwaitExpression(node) ||
      ts.isYieldExpression(node) ||
      ts.isAssertionExpression(node) ||
      ts.isNonNullExpression(node) ||
      ts.isSatisfiesExpression(node) ||
      ts.isComputedPropertyName(node) ||
      ts.isExpressionStatement(node) ||
      ts.isExpressionWithTypeArguments(node);
    return isWrapper ? lower(node.expression) : lowerStatement(node);
  });

  function lowerStatement(node: ts.Node): Node {
    if (ts.isBlock(node)) return hoisted(node.statements);
    if (ts.isVariableStatement(node)) return lower(node.declarationList);
    if (ts.isVariableDeclarationList(node))
      return block(node.declarations.map(({ name, initializer }) => declare(lower(name), lower(initializer))));
    if (ts.isFunctionDeclaration(node)) return declare(named(node.name?.text ?? "default"), lowerFunction(node));
    if (ts.isClassDeclaration(node)) return declare(named(node.name?.text ?? "default"), lowerClass(node));
    if (ts.isIfStatement(node))
      return { is: "if", test: lower(node.expression), yes: lower(node.thenStatement), no: lower(node.elseStatement) };
    if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
      const target = lower(
        ts.isVariableDeclarationList(node.initializer) ? node.initializer.declarations[0]?.name : node.initializer,
      );
      return { is: "for", target, items: lower(node.expression), body: lower(node.statement) };
    }
    if (ts.isForStatement(node))
      return block([lower(node.initializer), loop(block([lower(node.incrementor), lower(node.statement)]))]);
    if (ts.isIterationStatement(node, false)) return loop(lower(node.statement));
    if (ts.isSwitchStatement(node)) return lowerSwitch(node);
    if (ts.isTryStatement(node)) return block([lower(node.tryBlock), lower(node.finallyBlock)]);
    if (ts.isReturnStatement(node) || ts.isThrowStatement(node))
      return { is: "jump", kind: ts.isReturnStatement(node) ? "return" : "raise", value: lower(node.expression) };
    if (ts.isBreakOrContinueStatement(node))
      return { is: "jump", kind: ts.isBreakStatement(node) ? "break" : "continue" };
    if (ts.isEnumDeclaration(node)) {
      return declare(named(node.name.text), {
        is: "dict",
        entries: node.members.map(({ name, initializer }) => [keyOf(name), initializer ? lower(initializer) : UNKNOWN]),
      });
    }
    if (ts.isImportDeclaration(node) && ts.isStringLiteral(node.moduleSpecifier))
      return lowerImport(node.moduleSpecifier.text, node.importClause);
    if (
      ts.isImportEqualsDeclaration(node) &&
      ts.isExternalModuleReference(node.moduleReference) &&
      ts.isStringLiteral(node.moduleReference.expression)
    ) {
      return declare(named(node.name.text), importOf(node.moduleReference.expression.text));
    }
    return UNKNOWN;
  }

  /** An arm runs for its own word, and for those of the empty arms above it. */
  function lowerSwitch({ expression, caseBlock }: ts.SwitchStatement): Node {
    const subject = named(" subject");
    let tests: Node[] = [];
    const arms = caseBlock.clauses.flatMap((arm): Node[] => {
      tests.push(ts.isCaseClause(arm) ? operator("==", subject, lower(arm.expression)) : UNKNOWN);
      if (!arm.statements.length) return [];
      const test = tests.reduce((a, b) => operator("or", a, b));
      tests = [];
      return [{ is: "if", test, yes: hoisted(arm.statements) }];
    });
    return block([declare(subject, lower(expression)), breakable(block(arms))]);
  }

  function lowerImport(specifier: string, clause: ts.ImportClause | undefined): Node {
    if (!clause) return importOf(specifier, true);
    const { name, namedBindings: bindings } = clause;
    const bindTo = (local: ts.Identifier, member?: string): Node => ({
      is: "defer",
      name: local.text,
      value: member ? call(named(EXPORT_OF), importOf(specifier), literal(member)) : importOf(specifier),
    });
    return block([
      ...(name ? [bindTo(name, "default")] : []),
      ...(bindings && ts.isNamespaceImport(bindings) ? [bindTo(bindings.name)] : []),
      ...(bindings && ts.isNamedImports(bindings) ? bindings.elements : []).map((part) =>
        bindTo(part.name, (part.propertyName ?? part.name).text),
      ),
    ]);
  }

  function lowerCall(node: ts.CallExpression | ts.NewExpression): Node {
    const [first, , , fourth] = node.arguments ?? [];
    const name = node.expression.end - node.expression.pos < 200 ? codeOf(node.expression) : "";
    if (/^(_*require|import)$/.test(name) && first) {
      // An import whose value is dropped or returned is there to be run.
      const before = code.slice(Math.max(node.pos - 30, 0), node.end - codeOf(node).length);
      const runs = /(^|[;{}\n]|=>|\breturn|\bvoid)\s*(await\s*)?$/.test(before) && !/[=(,:]\s*$/.test(before);
      return ts.isStringLiteralLike(first) ? importOf(first.text, runs) : call(named(IMPORT), lower(first));
    }
    if (INTEROP.test(name)) return lower(first);
    if (/\b__awaiter$/.test(name)) return call(lower(fourth));
    const callee: Node =
      name === "super" ? { is: "member", object: named("super"), name: CONSTRUCTOR } : lower(node.expression);
    const lowered = call(callee, ...(node.arguments ?? []).map(lower));
    return name === "process.exit" ? { is: "jump", kind: "raise", value: lowered } : lowered;
  }

  function lowerBinary({ left, right, operatorToken }: ts.BinaryExpression): Node {
    const written = ts.tokenToString(operatorToken.kind) ?? "";
    const [a, b] = [lower(left), lower(right)];
    if (written === ",") return block([a, b]);
    if (written === "=") return { is: "assign", target: a, value: b };
    const assigns =
      operatorToken.kind >= Kind.FirstCompoundAssignment && operatorToken.kind <= Kind.LastCompoundAssignment;
    const name = assigns ? written.slice(0, -1) : written;
    const value = operator(OPERATORS[name] ?? name, a, b);
    return assigns ? { is: "assign", target: a, value } : value;
  }

  function lowerProperty(property: ts.ObjectLiteralElementLike): [Node | undefined, Node] {
    if (ts.isSpreadAssignment(property)) return [undefined, lower(property.expression)];
    if (ts.isMethodDeclaration(property)) return [keyOf(property.name), lowerFunction(property)];
    return [
      keyOf(property.name),
      ts.isPropertyAssignment(property)
        ? lower(property.initializer)
        : ts.isShorthandPropertyAssignment(property)
          ? lower(property.name)
          : UNKNOWN,
    ];
  }

  function lowerFunction(node: ts.FunctionLikeDeclaration): Node {
    const { name, body } = node;
    return {
      is: "function",
      name: name && ts.isMemberName(name) ? name.text : "",
      parameters: node.parameters.map(({ name: target, initializer, dotDotDotToken }) => ({
        target: lower(target),
        fallback: initializer && lower(initializer),
        rest: dotDotDotToken && "positional",
      })),
      code: codeOf(node),
      inheritsThis: ts.isArrowFunction(node),
      body: once(() =>
        block([
          // `constructor(private name)` stores its parameter.
          ...node.parameters.flatMap(({ modifiers, name: own }): Node[] =>
            modifiers && ts.isIdentifier(own)
              ? [
                  {
                    is: "assign",
                    target: { is: "member", object: named("this"), name: own.text },
                    value: named(own.text),
                  },
                ]
              : [],
          ),
          body && ts.isBlock(body) ? lower(body) : { is: "jump", kind: "return", value: lower(body) },
        ]),
      ),
    };
  }

  function lowerClass(node: ts.ClassLikeDeclaration): Node {
    const lowerMember = (member: ts.ClassElement): ReturnType<ClassNode["members"]> => {
      const name = ts.isConstructorDeclaration(member)
        ? CONSTRUCTOR
        : member.name && ts.isMemberName(member.name)
          ? member.name.text
          : undefined;
      const isFunction =
        ts.isMethodDeclaration(member) || ts.isConstructorDeclaration(member) || ts.isGetAccessor(member);
      const source = isFunction ? member.body : ts.isPropertyDeclaration(member) ? member.initializer : undefined;
      if (name === undefined || !source) return [];
      const value = lazy(() => (isFunction ? lowerFunction(member) : lower(source)));
      return [{ name, code: codeOf(member), value: ts.isGetAccessor(member) ? call(named(GETTER), value) : value }];
    };
    const bases = node.heritageClauses?.find(({ token }) => token === Kind.ExtendsKeyword)?.types ?? [];
    const plain: Node = {
      is: "class",
      name: node.name?.text ?? "",
      bases: bases.map(lower),
      code: codeOf(node),
      members: once(() => node.members.flatMap(lowerMember)),
    };
    return (ts.getDecorators(node) ?? []).reduceRight<Node>(
      (value, { expression }) => ({ is: "decorate", decorator: lower(expression), value }),
      plain,
    );
  }

  return lower;
}
