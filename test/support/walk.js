import { Report } from "../../src/scan/report.ts";
import { walk } from "../../src/scan/walk/walk.ts";

/** The files that the walk finds, less git's own, and the reason for each path that it skips. */
export function walked(workspace, options) {
  const report = new Report();
  const wants = ({ name }) => !name.startsWith(".git");
  const defaults = { workspace, dirs: [], exclude: [], useIgnoreFiles: true, keepEditorFiles: false, wants };
  const { files } = walk({ ...defaults, ...options }, report);
  const skipped = Object.fromEntries(report.finish(new Set()).skipped.map(({ path, reason }) => [path, reason]));
  return { files: [...files.keys()].sort(), skipped };
}

export const emptyFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
