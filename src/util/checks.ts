import { ArdError, errorCode, reasonOf } from "./errors.ts";

/** One line of a report such as the doctor's. */
export interface Row {
  check: string;
  status: "ok" | "WARN" | "FAIL" | "SKIP";
  detail: string;
  /** What mends it. */
  next?: string;
}

/** `work` returns what it saw, or throws. An error's own hint wins over `next`. */
export async function runCheck(
  check: string,
  next: string,
  work: () => string | Promise<string>,
  status: Row["status"] = "FAIL",
): Promise<Row> {
  try {
    return { check, status: "ok", detail: await work() };
  } catch (error) {
    if (!(error instanceof ArdError) && !errorCode(error)) throw error;
    return { check, status, detail: reasonOf(error), next: (error instanceof ArdError && error.hint) || next };
  }
}
