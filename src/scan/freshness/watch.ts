import fs from "node:fs";
import { dirname, join } from "node:path";
import { statOf } from "../../util/files.ts";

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
  /** False once a folder could not be watched, so that changes may go unseen. */
  isReliable = true;

  constructor(onChange: (path: string) => void, platform = process.platform) {
    this.onChange = onChange;
    this.recursive = platform === "win32";
  }

  /** Returns whether any of the folders is new, in which case it may have changed before it was watched. */
  follow(listed: string[]): boolean {
    const { recursive } = this;
    const hasGrown = recursive && listed.some((folder) => !this.listed.has(folder));
    this.listed = new Set(listed);
    const folders = recursive ? listed.filter((folder) => !isBelowAny(this.listed, folder)) : listed;
    const wanted = new Map(folders.map((folder) => [folder, identityOf(folder)]));
    for (const [folder, { identity }] of this.watchers) if (wanted.get(folder) !== identity) this.drop(folder);
    const added = folders.filter((folder) => !this.watchers.has(folder));
    for (const folder of added) {
      try {
        const watcher = fs.watch(folder, { persistent: false, recursive }, (event, name) => {
          const path = join(folder, name ?? "");
          // Without a name, events were lost.
          if (recursive && name && !this.matters(event, path)) return;
          // A folder that was removed and made again needs a new watch.
          if (event === "rename") this.drop(path);
          this.onChange(path);
        });
        watcher.on("error", () => this.drop(folder));
        this.watchers.set(folder, { watcher, identity: wanted.get(folder) ?? "" });
      } catch {
        this.isReliable &&= !fs.existsSync(folder);
      }
    }
    return hasGrown || added.some((folder) => this.watchers.has(folder));
  }

  /** Windows also reports a folder as changed when something in it is, and that may be an ignored one. */
  private matters(event: string, path: string): boolean {
    const isListed = this.listed.has(dirname(path)) || this.listed.has(path);
    return isListed && (event === "rename" || !statOf(path)?.isDirectory());
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.watcher.close();
    this.watchers.delete(folder);
  }

  close(): void {
    this.follow([]);
  }
}
