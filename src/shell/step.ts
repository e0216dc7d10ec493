/** One simple command of a task, a doc or a script. It is plain JSON. */
export interface Step {
  /** Its words without their quotes. Variables and templates stay as they are written. */
  argv: string[];
  /** As it is written, on one line. */
  text: string;
  line: number;
  /** Where it stands in another file than the one that was read, such as a sourced helper. */
  path?: string;
  /** The `NAME=value` words before it. */
  env?: string[];
  redirects?: string[];
  /** The here-document or here-string that it reads. */
  input?: string;
  /** Where the `cd` commands before it lead. */
  cwd?: string;
  /** The comment beside it, or on the line above. */
  comment?: string;
  isConditional?: boolean;
  isBackground?: boolean;
  /** It is one part of a pipeline, or stands in a substitution. */
  isPart?: boolean;
  /** The text of the command that reads its output. */
  readBy?: string;
  /** Its line is no valid shell code. */
  isBroken?: boolean;
}

/** Whether a command of this name runs a file in the current shell. */
export const isSourcing = (name: string | undefined) => name === "source" || name === ".";
