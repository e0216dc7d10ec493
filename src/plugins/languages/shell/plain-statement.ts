import type { Span } from "../../../analysis/text/passages.ts";
import { PlainNode } from "./node.ts";

const MOST_DEPTH = 40;
const NOT_PLAIN = new Error("the statement needs the grammar");

const SPACE = /(?:[ \t]|\\\n)*(?:#[^\n]*)?/y;
const BARE_TEXT = /(?:[^\s;&|()<>"'`$\\]|\\.|'[^']*'|\$'(?:[^'\\]|\\.)*'|\$(?![({'[])[#$]?)+/y;
const QUOTED_TEXT = /(?:[^"`$\\]|\\[\s\S]|\$(?![({]))+/y;
const BRACED_TEXT = /(?:[^{}"'`$\\\n]|\\.|\$(?![({]))+/y;
const ARITHMETIC = /\(\((?:[^()`\n]|(?<!\$)\([^()`\n]*\))*\)\)/y;
/** One that uses no variable but the count of the words. */
const COUNTING = /\(\((?:[^()`$\n]|\$#)*\)\)/y;
const OPENER = /(?:if|while|until|for|case|select|function|coproc|[{!]|\[\[?)(?=\s)|\(\(?/y;
const CLOSER = /(?:then|elif|else|fi|do|done|esac|\})(?![^\s;&|()<>`])|;;&?|;&|\)/y;
const TERMINATOR = /[\n;&]/y;
const IN = /in(?=[\s;])/y;
const NAME = /\w+/y;
const FUNCTION_HEAD = /(?:function +)?[\w:.-]+ *\(\)|function +[\w:.-]+/y;
const ASSIGNED = /[A-Za-z_]\w*(?:\[[\w$]+\])?\+?=/y;
const DECLARES = /(?:declare|typeset|export|readonly|local)(?![^\s;])/y;
const REDIRECT = /\d?(?:<<<|<<-?|[<>]&|>[>|]?|<)(?!\()|&>>?/y;
const DELIMITER = /\w+(?=\s)|'\w+'|"\w+"|\\\w+/y;
const AND_OR = /&&|\|\|/y;
const PIPE = /\|(?!\|)&?/y;
const TEST_OPERATOR = /&&|[|()<>\n]/y;

/** Makes the tree that tree-sitter-bash would, down to the words. A word's children are the commands in it. */
class PlainParser {
  private readonly text: string;
  private at = 0;
  private depth = 0;
  private inBackticks = false;
  private readonly heredocs: string[] = [];

  constructor(text: string) {
    this.text = text;
  }

  program(start: number): PlainNode {
    this.at = start;
    const program = this.statements(this.open("program"));
    if (this.at < this.text.length || this.heredocs.length) throw NOT_PLAIN;
    return program;
  }

  private open(type: string): PlainNode {
    return new PlainNode(this.text, type, this.at);
  }

  private close(node: PlainNode): PlainNode {
    node.endIndex = this.at;
    return node;
  }

  private wrap(type: string, first: PlainNode, field?: string): PlainNode {
    return new PlainNode(this.text, type, first.startIndex).add(first, field);
  }

  /** What the pattern matches here, or "". */
  private peek(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, pattern.lastIndex) : "";
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** A keyword or an operator, which must stand here. */
  private token(text: string): PlainNode {
    if (!text || !this.text.startsWith(text, this.at)) throw NOT_PLAIN;
    const token = this.open(text);
    token.isNamed = false;
    this.at += text.length;
    return this.close(token);
  }

  /** Skips spaces, comments and line ends, with the here-documents that follow those. */
  private skipLines(): void {
    while (this.skip(SPACE) && this.text[this.at] === "\n") {
      this.at++;
      for (let delimiter = this.heredocs.shift(); delimiter; delimiter = this.heredocs.shift()) {
        const closing = new RegExp(`^\\t*${delimiter}$`, "gm");
        if (!this.skip(closing)) throw NOT_PLAIN;
      }
    }
  }

  private atCloser(): boolean {
    return this.at >= this.text.length || this.peek(CLOSER) !== "" || (this.inBackticks && this.text[this.at] === "`");
  }

  private statements(parent: PlainNode, field?: string): PlainNode {
    if (++this.depth > MOST_DEPTH) throw NOT_PLAIN;
    for (this.skipLines(); !this.atCloser(); this.skipLines()) {
      parent.add(this.list(), field);
      if (this.text[this.at] !== "\n" && !this.atCloser() && !this.skip(TERMINATOR)) throw NOT_PLAIN;
    }
    this.depth--;
    return parent;
  }

  private list(): PlainNode {
    let node = this.redirected(this.pipeline(this.command()));
    for (;;) {
      const operator = this.peek(AND_OR);
      if (operator) {
        node = this.wrap("list", node).add(this.token(operator));
        this.skipLines();
        node = this.redirected(node.add(this.pipeline(this.command())));
      } else if (this.peek(PIPE)) node = this.redirected(this.pipeline(node));
      else return node;
    }
  }

  private pipeline(first: PlainNode): PlainNode {
    let node = first;
    while (this.skip(SPACE) && this.skip(PIPE)) {
      this.skipLines();
      node = (node === first ? this.wrap("pipeline", first) : node).add(this.command());
    }
    return node;
  }

  /** As in the grammar, a redirection holds for the whole list before it, and takes the words after it. */
  private redirected(body: PlainNode): PlainNode {
    let node = body;
    for (let operator = this.peek(REDIRECT); operator; operator = this.peek(REDIRECT)) {
      const redirect = this.open("file_redirect").add(this.token(operator));
      if (operator.endsWith("<<<")) throw NOT_PLAIN;
      if (operator.includes("<<")) {
        this.skip(SPACE);
        const delimiter = this.peek(DELIMITER);
        this.heredocs.push(delimiter.replace(/\W/g, ""));
        redirect.add(this.token(delimiter));
      }
      this.words(redirect);
      node = (node === body ? this.wrap("redirected_statement", body) : node).add(redirect);
    }
    // The grammar makes the rest of the line a part of the here-document.
    if (this.heredocs.length && this.text[this.at] !== "\n") throw NOT_PLAIN;
    return node;
  }

  private command(): PlainNode {
    if (this.peek(FUNCTION_HEAD)) return this.functionDefinition();
    const opener = this.peek(OPENER);
    switch (opener) {
      case "":
        return this.simpleCommand();
      case "if":
        return this.ifStatement();
      case "case":
        return this.caseStatement();
      case "for":
        return this.forStatement();
      case "while":
      case "until":
        return this.withBody(this.statements(this.open("while_statement").add(this.token(opener)), "condition"));
      case "{":
        return this.block("compound_statement", "{", "}");
      case "(":
        return this.block("subshell", "(", ")");
      case "((":
        return this.open("compound_statement").add(this.token(this.peek(COUNTING)));
      case "[":
      case "[[":
        return this.testCommand(opener);
      case "!": {
        const node = this.open("negated_command").add(this.token(opener));
        this.skip(SPACE);
        if (this.peek(OPENER) === "!") throw NOT_PLAIN;
        return node.add(this.command());
      }
      default:
        throw NOT_PLAIN;
    }
  }

  private block(type: string, opener: string, closer: string): PlainNode {
    return this.statements(this.open(type).add(this.token(opener))).add(this.token(closer));
  }

  private withBody(loop: PlainNode): PlainNode {
    return loop.add(this.block("do_group", "do", "done"), "body");
  }

  private functionDefinition(): PlainNode {
    const node = this.open("function_definition");
    const head = this.peek(FUNCTION_HEAD);
    this.at += head.match(/^function +/)?.[0].length ?? 0;
    node.add(this.token(head.replace(/^function +| *\(\)$/g, "")), "name");
    this.at = node.startIndex + head.length;
    this.skipLines();
    return node.add(this.block("compound_statement", "{", "}"), "body");
  }

  private branch(type: string, keyword: string): PlainNode {
    return this.statements(this.block(type, keyword, "then"));
  }

  private ifStatement(): PlainNode {
    const node = this.branch("if_statement", "if");
    while (this.peek(CLOSER) === "elif") node.add(this.branch("elif_clause", "elif"));
    if (this.peek(CLOSER) === "else") node.add(this.statements(this.open("else_clause").add(this.token("else"))));
    return node.add(this.token("fi"));
  }

  private forStatement(): PlainNode {
    const node = this.open("for_statement").add(this.token("for"));
    this.skip(SPACE);
    node.add(this.token(this.peek(NAME)));
    if (this.skip(SPACE) && this.skip(IN)) this.words(node);
    if (this.text[this.at] === ";") this.at++;
    this.skipLines();
    return this.withBody(node);
  }

  private caseStatement(): PlainNode {
    const node = this.open("case_statement").add(this.token("case"));
    this.skip(SPACE);
    node.add(this.word(), "value");
    this.skipLines();
    node.add(this.token(this.peek(IN)));
    for (this.skipLines(); this.peek(CLOSER) !== "esac"; this.skipLines()) {
      const item = this.open("case_item");
      if (this.text[this.at] === "(") this.at++;
      do {
        this.skip(SPACE);
        item.add(this.word());
      } while (this.skip(SPACE) && this.skip(PIPE));
      this.statements(item.add(this.token(")")));
      if (this.text[this.at] === ";") item.add(this.token(this.peek(CLOSER)));
      node.add(item);
    }
    return node.add(this.token("esac"));
  }

  private testCommand(opener: string): PlainNode {
    const node = this.open("test_command").add(this.token(opener));
    const closer = opener === "[" ? "]" : "]]";
    while (this.skip(SPACE) && !this.text.startsWith(closer, this.at))
      if (opener === "[" || !this.skip(TEST_OPERATOR)) node.add(this.word());
    return node.add(this.token(closer));
  }

  private simpleCommand(): PlainNode {
    const declares = this.peek(DECLARES);
    const node = this.open(declares ? "declaration_command" : "command");
    if (declares) node.add(this.token(declares));
    else if (this.text.startsWith(">&2 ", this.at)) node.add(this.token(">&2"));
    while (this.skip(SPACE) && this.atWord()) {
      if (this.peek(ASSIGNED)) node.add(this.assignment());
      else if (declares) node.add(this.word());
      else return this.withArguments(node.add(this.word(), "name"));
    }
    if (!node.children.length) throw NOT_PLAIN;
    if (!declares) node.type = "variable_assignments";
    return node;
  }

  private withArguments(command: PlainNode): PlainNode {
    if (command.children.at(-1)?.text === "unset") command.type = "unset_command";
    this.words(command, "argument");
    if (this.peek(REDIRECT) === "<<<") this.words(command.add(this.token("<<<")));
    return command;
  }

  private assignment(): PlainNode {
    const node = this.open("variable_assignment").add(this.token(this.peek(ASSIGNED)));
    if (this.text[this.at] !== "(") return this.atWord() ? node.add(this.word()) : node;
    node.add(this.token("("));
    for (this.skipLines(); this.text[this.at] !== ")"; this.skipLines()) node.add(this.word());
    return node.add(this.token(")"));
  }

  private atWord(): boolean {
    const next = this.text.charAt(this.at);
    if (next === "<" || next === ">") return this.text[this.at + 1] === "(";
    if (next === "`") return !this.inBackticks;
    return !" \t\n;&|()".includes(next) && !(next <= "9" && this.peek(REDIRECT));
  }

  private words(parent: PlainNode, field?: string): void {
    while (this.skip(SPACE) && this.atWord()) parent.add(this.word(), field);
  }

  private word(): PlainNode {
    const word = this.open("word");
    if (/[<>]/.test(this.text.charAt(this.at)))
      word.add(this.block("process_substitution", `${this.text[this.at]}(`, ")"));
    do this.skip(BARE_TEXT);
    while (this.quotes(word) || this.expansion(word));
    if (this.at === word.startIndex || this.text[this.at] === "\\") throw NOT_PLAIN;
    return this.close(word);
  }

  private quotes(word: PlainNode): boolean {
    if (this.text[this.at] !== '"') return false;
    this.at++;
    do this.skip(QUOTED_TEXT);
    while (this.expansion(word));
    this.token('"');
    return true;
  }

  private expansion(word: PlainNode): boolean {
    const first = this.text[this.at];
    if (first === "`" && !this.inBackticks) {
      if (this.text[this.at + 1] === "`") throw NOT_PLAIN;
      this.inBackticks = true;
      word.add(this.block("command_substitution", "`", "`"));
      this.inBackticks = false;
    } else if (first !== "$") return false;
    else if (this.text[this.at + 1] === "{") this.braces(word);
    else if (!this.text.startsWith("$((", this.at)) word.add(this.block("command_substitution", "$(", ")"));
    else {
      this.at++;
      this.token(this.peek(ARITHMETIC));
    }
    return true;
  }

  private braces(word: PlainNode): void {
    if (++this.depth > MOST_DEPTH) throw NOT_PLAIN;
    this.at += 2;
    do this.skip(BRACED_TEXT);
    while (this.quotes(word) || this.expansion(word));
    this.token("}");
    this.depth--;
  }
}

/**
 * Parses a statement in everyday shell, many times faster than the grammar does.
 * Gives undefined for anything else, which is left to the grammar.
 */
export function parsePlainStatement(text: string, { start, end }: Span): PlainNode | undefined {
  try {
    return new PlainParser(text.slice(0, end)).program(start);
  } catch (error) {
    if (error === NOT_PLAIN) return undefined;
    throw error;
  }
}
