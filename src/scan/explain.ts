import { posix, resolve } from "node:path";
import { CONFIG_FILE } from "../config/config.ts";
import { ArdError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { isInside, realPath, relativePath } from "../util/paths.ts";
import type { Settings } from "./options.ts";
import type { JudgedScan } from "./phases.ts";
import { scanWithReasons } from "./scan.ts";
import { SKIP_REASONS } from "./walk/rules.ts";

/** Why one file is in the catalog, or is not. */
export interface Explanation {
  path: string;
  listed: boolean;
  reasons: string[];
  entries: { identifier: string; invoke: string; importance?: number }[];
  /** What would change the outcome. */
  hint?: string;
}

function explainFile(
  path: string,
  { catalog, sidecar, candidates, skipped, warnings }: JudgedScan,
  { dirs }: Settings,
): Explanation {
  const entriesWith = (test: (record: (typeof sidecar)[string]) => unknown) =>
    catalog.entries.flatMap(({ identifier }) => {
      const record = sidecar[identifier];
      return record && test(record) ? { identifier, invoke: record.invoke, importance: record.importance } : [];
    });
  const entries = entriesWith(({ source }) => source?.path === path);
  const own = candidates.filter(({ evidence }) => evidence.path === path);
  const reasons = [...new Set(own.flatMap(({ verdict }) => verdict.reasons))].slice(0, 6);
  const troubles = warnings.filter((warning) => warning.path === path).map(({ message }) => message);
  if (entries.length) return { path, listed: true, reasons: [...reasons, ...troubles], entries };

  const wholes = entriesWith(({ otherSources = [] }) => otherSources.some((other) => other.path === path));
  if (wholes.length) return { path, listed: true, reasons: ["it is part of another entry"], entries: wholes };
  const show = `To list it anyway, put this in ${CONFIG_FILE}:\n  entries:\n    ${JSON.stringify(path)}: { hide: false }`;
  const skip = skipped.find((each) => each.path === path || (each.path.endsWith("/") && path.startsWith(each.path)));
  const out = (why: string[], hint?: string) => ({
    path,
    listed: false,
    reasons: [...why, ...troubles],
    entries: [],
    hint,
  });
  if (own.some(({ verdict }) => verdict.listed)) return out(troubles.length ? [] : [`it is ${SKIP_REASONS.hidden}`]);
  if (own.length) return out(reasons, show);
  if (skip)
    return out([`${skip.path} is left out as: ${skip.reason}`], skip.reason === SKIP_REASONS.test ? show : undefined);
  if (troubles.length) return out([]);
  return out([
    dirs.length
      ? "it lies outside the config's dirs, or is no script"
      : "it is no script, and declares no task, command, skill or server",
  ]);
}

/** Scans the workspace, and says for each file why it is in or out. A folder stands for the candidates in it. */
export async function explain(given: string[], settings: Settings): Promise<Explanation[]> {
  const { workspace } = settings;
  const paths = given.map((each) => {
    const absolute = [resolve(each), resolve(workspace, each)]
      .map(realPath)
      .find((path) => statOf(path) && isInside(workspace, path));
    if (!absolute)
      throw new ArdError(`${each} is no file or folder in ${workspace}`, "Give a path in the repository.", "not-found");
    return { path: relativePath(workspace, absolute), isFolder: statOf(absolute)?.isDirectory() };
  });
  const result = await scanWithReasons(settings);
  return paths.flatMap(({ path, isFolder }) => {
    const prefix = posix.join(path, "/").replace(/^\.\/$/, "");
    const inside = isFolder
      ? result.candidates.map(({ evidence }) => evidence.path).filter((each) => each.startsWith(prefix))
      : [];
    return (inside.length ? [...new Set(inside)].sort() : [isFolder ? prefix : path]).map((each) =>
      explainFile(each, result, settings),
    );
  });
}
