/** `usage`: the request was wrong. `not-found`: it named nothing. `failed`: the job could not be done. */
export type ErrorKind = "usage" | "not-found" | "failed";

/** A mistake that the user can mend. Any other error is our bug, and keeps its stack trace. */
export class ArdError extends Error {
  override name = "ArdError";
  /** The next step. */
  readonly hint: string | undefined;
  readonly kind: ErrorKind;

  constructor(message: string, hint?: string, kind: ErrorKind = "failed") {
    super(message);
    this.hint = hint;
    this.kind = kind;
  }
}

export const usageError = (message: string, hint?: string) => new ArdError(message, hint, "usage");

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** An error's cause in plain words, without the code, system call and path that Node puts around it. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.match(/^E[A-Z]+: ([^,]+)/)?.[1] ?? message;
}
