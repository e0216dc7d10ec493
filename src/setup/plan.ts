import { linkTarget, writableIn } from "../config/confine.ts";
import { ArdError, errorCode, reasonOf } from "../util/errors.ts";
import { asText } from "../util/json.ts";
import { Edit } from "./edits.ts";

export interface Step {
  /** An editor, its hook, or the instructions. */
  subject: string;
  path?: string;
  outcome: "added" | "removed" | "unchanged" | "skipped" | "failed";
  reason?: string;
  diff?: string;
}

/** The files that one run changes. A file that cannot be read costs only its own step. */
export class Plan {
  readonly steps: Step[] = [];
  private readonly edits = new Map<string, Edit>();
  private readonly workspace: string;
  private readonly options: { remove?: boolean; dryRun?: boolean };

  constructor(workspace: string, options: { remove?: boolean; dryRun?: boolean }) {
    this.workspace = workspace;
    this.options = options;
  }

  private open(path: string, isInProject: boolean): Edit {
    const target = isInProject ? writableIn(this.workspace, path) : linkTarget(path);
    const edit = this.edits.get(target) ?? new Edit(target);
    this.edits.set(edit.path, edit);
    return edit;
  }

  /** `work` may return a remark for its step. */
  change(subject: string, path: string, isInProject: boolean, work: (edit: Edit) => unknown): void {
    const { remove, dryRun } = this.options;
    let opened = "";
    try {
      const edit = this.open(path, isInProject);
      opened = edit.path;
      const reason = asText(work(edit));
      if (!dryRun) edit.save();
      const outcome = edit.isChanged ? (remove ? "removed" : "added") : "unchanged";
      this.steps.push({ subject, path, outcome, reason, diff: dryRun && edit.isChanged ? edit.diff() : undefined });
      edit.original = edit.text;
    } catch (error) {
      if (!(error instanceof ArdError) && !errorCode(error)) throw error;
      this.edits.delete(opened);
      this.steps.push({ subject, path, outcome: "failed", reason: reasonOf(error) });
    }
  }

  /** Looks into a file as it is by now. One that cannot be read tells nothing. */
  look<Result>(path: string, isInProject: boolean, read: (edit: Edit) => Result): Result | undefined {
    try {
      return read(this.open(path, isInProject));
    } catch {
      return undefined;
    }
  }
}
