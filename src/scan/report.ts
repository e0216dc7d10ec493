import { redactText } from "../trust/redact.ts";
import { compareText } from "../util/text.ts";
import { SKIP_REASONS } from "./walk/rules.ts";

/** A file that could not be read, or only in part. */
export interface Warning {
  path: string;
  message: string;
}

export const isUnread = ({ message }: Warning) => /^skipped: (?!the link)/.test(message);

/** A file or folder that was left out on purpose. */
export interface Skip {
  path: string;
  reason: string;
}

export class Report {
  private readonly warnings = new Map<string, Warning>();
  private readonly skips = new Map<string, Skip>();

  warn(path: string, message: string): void {
    this.warnings.set(`${path}\0${message}`, { path, message: redactText(message) });
  }

  skip(path: string, reason: string): void {
    this.skips.set(path, { path, reason });
  }

  /** `listed` holds the paths of the entries: a file that a package names is listed even if the walk passed it over. */
  finish(listed: Set<string>): { warnings: Warning[]; skipped: Skip[] } {
    const byPath = (a: { path: string }, b: { path: string }) => compareText(a.path, b.path);
    return {
      warnings: [...this.warnings.values()].sort(byPath),
      skipped: [...this.skips.values()]
        .filter(({ path, reason }) => !listed.has(path) || reason === SKIP_REASONS.hidden)
        .sort(byPath),
    };
  }
}
