import { type Command, forEachChild, type SyntaxNode, type While } from "unbash";

/** Where a command stands in its script. */
interface Surroundings {
  /** It runs only in some cases: in an `if`, a loop or a `case`, or after `||`. */
  isConditional?: boolean;
  isBackground?: boolean;
  /** It stands in `$(…)` or the like. */
  isSubstituted?: boolean;
  readsPipe?: boolean;
  /** The command that gets its output, through a pipe or a substitution. */
  reader?: Command;
  /** It is the condition of this loop, which is sure to be reached. */
  conditionOf?: While;
}

export interface SimpleCommand extends Surroundings {
  node: Command;
  /** Where the `cd` commands before it lead. */
  cwd?: string;
}

export interface Selection {
  /** The words that the script is called with. Of a `case` that has an arm for one of them, only that arm runs. */
  choices?: string[];
  skipsFunctions?: boolean;
}

const HAS_SUBSTITUTION = /\$\(|`|[<>]\(/;
const DEEPEST_NESTING = 200;

/** The simple commands under a node, in the order that they run. */
export function simpleCommands(root: SyntaxNode, { choices = [], skipsFunctions }: Selection = {}): SimpleCommand[] {
  const found: SimpleCommand[] = [];
  let cwd: string | undefined;
  let depth = 0;

  const visitChildren = (node: SyntaxNode, around: Surroundings) => forEachChild(node, (child) => visit(child, around));
  function inSubshell(work: () => void): void {
    const outer = cwd;
    work();
    cwd = outer;
  }

  function visitCommand(node: Command, around: Surroundings): void {
    visitChildren(node, { ...around, reader: node });
    const name = node.name?.value;
    const target = name === "cd" || name === "pushd" ? node.args.find(({ text }) => text !== "--") : undefined;
    if (name === "popd" || target?.text === "-") cwd = undefined;
    else if (target?.type === "Word")
      cwd = /^[/~$]/.test(target.value) ? target.value : `${cwd ?? "."}/${target.value}`;
    else found.push({ ...around, node, cwd });
  }

  function visit(node: SyntaxNode, around: Surroundings): void {
    if (depth > DEEPEST_NESTING) return;
    depth++;
    visitByType(node, around);
    depth--;
  }

  function visitByType(node: SyntaxNode, around: Surroundings): void {
    switch (node.type) {
      case "Command":
        visitCommand(node, around);
        break;
      case "Word":
        if (HAS_SUBSTITUTION.test(node.text)) visitChildren(node, around);
        break;
      case "HereDoc":
        break;
      case "Statement":
        visit(node.command, node.background ? { ...around, isBackground: true } : around);
        break;
      case "Subshell":
        inSubshell(() => visit(node.body, around));
        break;
      case "CommandExpansion":
      case "ProcessSubstitution":
        // Escaped backticks make a source of their own, whose offsets are not the script's.
        if (!node.script?.source) inSubshell(() => visitChildren(node, { ...around, isSubstituted: true }));
        break;
      case "Pipeline":
        for (const [at, command] of node.commands.entries()) {
          const next = node.commands[at + 1];
          visit(command, { ...around, readsPipe: at > 0, reader: next?.type === "Command" ? next : around.reader });
        }
        break;
      case "AndOr":
        for (const [at, command] of node.commands.entries())
          visit(command, node.operators[at - 1] === "||" ? { ...around, isConditional: true } : around);
        break;
      case "Case": {
        const chosen = node.items.find(({ pattern }) => pattern.some(({ value }) => choices.includes(value)));
        if (chosen) visit(chosen.body, around);
        else visitChildren(node, { ...around, isConditional: true });
        break;
      }
      case "Function":
        if (!skipsFunctions) inSubshell(() => visit(node.body, { ...around, isConditional: true }));
        break;
      case "While":
        visit(node.clause, { ...around, isConditional: true, conditionOf: around.isConditional ? undefined : node });
        visit(node.body, { ...around, isConditional: true });
        break;
      case "If":
      case "For":
        visitChildren(node, { ...around, isConditional: true });
        break;
      default:
        visitChildren(node, around);
    }
  }

  visit(root, {});
  return found;
}
