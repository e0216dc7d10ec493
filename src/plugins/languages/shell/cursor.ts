import { matchesOf } from "../../../analysis/text/matching.ts";

/** One mention of the command line in shell code. */
export type Use =
  | { is: "word"; position: number; variable?: string; modifier: string; offset: number }
  | { is: "rest"; position: number; variable?: string };

const TOKEN =
  /(?<![\w$-])shift\b(?: +(\d+|"?\$\S*))?|(?:\b([A-Za-z_]\w*)\+?=\(?"?)?\$(?:([1-9@*]|[A-Za-z_]\w*)|\{([1-9]\d?|[@*]|[A-Za-z_]\w*)([^}]*)\})/g;

/** Where a script stands in its command line: how many words it has shifted away, and which variables hold one. */
export class Cursor {
  shifted = 0;
  /** The 1-based position of the word in each variable. */
  variables = new Map<string, number>();

  copy(): Cursor {
    return Object.assign(new Cursor(), { shifted: this.shifted, variables: new Map(this.variables) });
  }

  /** Whether the code reads or sets a variable that holds a word. */
  isMentionedIn(code: string): boolean {
    for (const name of this.variables.keys()) {
      if (!code.includes(name)) continue;
      if (code.includes(`$${name}`) || code.includes(`\${${name}`) || code.includes(`${name}=`)) return true;
    }
    return false;
  }

  /** The position of the word that an expression such as `"$1"`, `${2:-}` or `$command` is. */
  positionOf(expression: string): number | undefined {
    const name = expression.match(/^\s*"?\s*x?\$\{?(\w+)(?:[-:,^%=?][^}]*)?\}?\s*"?$/)?.[1] ?? "";
    return /^[1-9]/.test(name) ? this.shifted + Number(name) : this.variables.get(name);
  }

  /** Steps through a stretch of code, and tells which words it uses. */
  advance(code: string): Use[] {
    const uses: Use[] = [];
    for (const match of matchesOf(code, TOKEN)) {
      const { 0: whole, 1: amount = "1", 2: target, 3: bare, 4: braced, 5: modifier = "" } = match;
      const name = bare ?? braced;
      if (name === undefined) this.shifted += Number(amount) || 0;
      else if (name === "@" || name === "*")
        uses.push({
          is: "rest",
          position: this.shifted + (Number(modifier.match(/^: *(\d+)$/)?.[1]) || 1),
          variable: target,
        });
      else {
        const position = /^\d/.test(name) ? this.shifted + Number(name) : this.variables.get(name);
        const isWhole = /^["\s;)]|^$/.test(code.slice(match.index + whole.length).replace(/^"/, ""));
        if (target && position !== undefined && isWhole && !/^[#/]/.test(modifier))
          this.variables.set(target, position);
        else if (target && target !== name) this.variables.delete(target);
        if (position !== undefined)
          uses.push({
            is: "word",
            position,
            variable: target,
            modifier,
            offset: match.index + whole.length - modifier.length - 1,
          });
      }
    }
    return uses;
  }
}
