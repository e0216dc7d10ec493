/** A word of a command that names nothing. */
export interface Fault {
  what: "task" | "script" | "subcommand" | "flag";
  name: string;
  /** The nearest that does exist. */
  nearest?: string;
}

/** What docs write where the reader is to put a name of their own. */
export const isPlaceholder = (word: string) =>
  /[$<>{}[\]*%…]|\.\.\.|^\d+$|^[A-Z_-]{3,}$|REDACTED|path\/to/.test(word) ||
  /(^|[^a-z])(foo|bar|baz|xxx+|xyz|my|your|some|example)($|[^a-z])|^(task|target|script|command|cmd|recipe|subcommand)([-_]?name)?$/i.test(
    word,
  );
