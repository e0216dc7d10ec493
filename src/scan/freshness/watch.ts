import fs from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, reasonOf } from "../../util/errors.ts";
import { isRacy, statOf } from "../../util/files.ts";
import type { Footprint } from "./footprint.ts";

const OUT_OF_WATCHES = "the system has run out of file watches (on Linux, raise the limits in fs.inotify)";

/** A watch goes with its folder when one above is moved, and another folder may then take the path. */
function identityOf(folder: string): string {
  const stats = statOf(folder);
  return `${stats?.ino}:${stats?.birthtimeMs}`;
}

function isBelowAny(folders: Set<string>, path: string): boolean {
  const parent = dirname(path);
  return parent !== path && (folders.has(parent) || isBelowAny(folders, parent));
}

/**
 * Reports changes in the folders that a scan listed. Each has its own watch, as a recursive one would descend into
 * dependencies. On Windows that costs nothing, and a watch blocks renames above it, so there only the top is watched.
 */
export class FolderWatch {
  private readonly watchers = new Map<string, { watcher: fs.FSWatcher; identity: string }>();
  private readonly onChange: (path: string) => void;
  private readonly recursive: boolean;
  private listed = new Set<string>();
  private files = new Set<string>();
  /** Files that changed and were not reported. The scan that is under way may be the first to read one. */
  private passedOver = new Set<string>();
  /** Why a folder could not be watched, so that changes may go unseen. Each `follow` tries again. */
  problem: string | undefined;

  constructor(onChange: (path: string) => void, platform = process.platform) {
    this.onChange = onChange;
    this.recursive = platform === "win32";
  }

  /** Returns whether something may have changed between the scan's start, at `since`, and its being watched. */
  follow({ folders: listed, files }: Footprint, since = 0): boolean {
    const { recursive } = this;
    this.files = new Set(files);
    const hasGrown =
      (recursive && listed.some((folder) => !this.listed.has(folder))) ||
      [...this.passedOver].some((path) => this.files.has(path));
    [this.listed, this.passedOver, this.problem] = [new Set(listed), new Set(), undefined];
    const folders = recursive ? listed.filter((folder) => !isBelowAny(this.listed, folder)) : listed;
    const wanted = new Map(folders.map((folder) => [folder, identityOf(folder)]));
    for (const [folder, { identity }] of this.watchers) if (wanted.get(folder) !== identity) this.drop(folder);
    const added = folders.filter((folder) => !this.watchers.has(folder));
    for (const folder of added) {
      try {
        const watcher = fs.watch(folder, { persistent: false, recursive }, (event, name) => {
          const path = join(folder, name ?? "");
          // Without a name, events were lost.
          if (name && !this.matters(event, path)) return;
          // A folder that was removed and made again needs a new watch.
          if (event === "rename") this.drop(path);
          this.onChange(path);
        });
        watcher.on("error", () => this.drop(folder));
        this.watchers.set(folder, { watcher, identity: wanted.get(folder) ?? "" });
      } catch (error) {
        // What is gone, or closed to us, cannot be scanned either.
        const code = errorCode(error);
        if (!/^(ENOENT|ENOTDIR|EACCES)$/.test(code ?? ""))
          this.problem ??= code === "ENOSPC" || code === "EMFILE" ? OUT_OF_WATCHES : reasonOf(error);
      }
    }
    const unwatched = new Set(added);
    const hasChanged = (path: string) => {
      const stats = statOf(path);
      return stats ? isRacy(stats, since) : unwatched.has(path) && this.watchers.has(path);
    };
    return hasGrown || added.some(hasChanged) || files.some((file) => unwatched.has(dirname(file)) && hasChanged(file));
  }

  /** A log that grows changes no entry. */
  private matters(event: string, path: string): boolean {
    if (!this.listed.has(dirname(path)) && !this.listed.has(path)) return false;
    if (event === "rename" || this.files.has(path)) return true;
    this.passedOver.add(path);
    return false;
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.watcher.close();
    this.watchers.delete(folder);
  }

  close(): void {
    this.follow({ folders: [], files: [] });
  }
}
