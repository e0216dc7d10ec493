import { ArdError } from "../util/errors.ts";
import { shorten } from "../util/text.ts";
import type { Keyed } from "./scope.ts";

/** What is wrong with some of the values for a command line. */
export interface Problem {
  text: string;
  /** The arguments that it is about, so that a form can show it there. */
  keys: string[];
}

export const labelOf = ({ key, name }: Keyed) => (key === name ? `"${key}"` : `"${key}" (${name})`);

export const problemWith = (argument: Keyed, fault: string): Problem => ({
  text: `${labelOf(argument)} ${fault}`,
  keys: [argument.key],
});

export class ValuesError extends ArdError {
  readonly problems: Problem[];

  constructor(problems: Problem[], usage: string) {
    const message = problems.map(({ text }) => text).join("; ");
    super(shorten(message.replaceAll("?;", "?"), 6000), `Usage: ${usage}`, "usage");
    this.problems = problems;
  }
}
