import fs from "node:fs";
import { join } from "node:path";
import { statOf } from "../../util/files.ts";

/** A watch goes with its folder when one above is moved, and another folder may then take the path. */
function identityOf(folder: string): string {
  const stats = statOf(folder);
  return `${stats?.ino}:${stats?.birthtimeMs}`;
}

/** Watches the folders that a scan listed, and no others: a recursive watch would descend into dependencies. */
export class FolderWatch {
  private readonly watchers = new Map<string, { watcher: fs.FSWatcher; identity: string }>();
  private readonly onChange: (path: string) => void;
  /** False once a folder could not be watched, so that changes may go unseen. */
  isReliable = true;

  constructor(onChange: (path: string) => void) {
    this.onChange = onChange;
  }

  /** Returns whether any of the folders is new, in which case it may have changed before it was watched. */
  follow(folders: string[]): boolean {
    const wanted = new Map(folders.map((folder) => [folder, identityOf(folder)]));
    for (const [folder, { identity }] of this.watchers) if (wanted.get(folder) !== identity) this.drop(folder);
    const added = folders.filter((folder) => !this.watchers.has(folder));
    for (const folder of added) {
      try {
        const watcher = fs.watch(folder, { persistent: false }, (event, name) => {
          const path = join(folder, name ?? "");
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
    return added.some((folder) => this.watchers.has(folder));
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.watcher.close();
    this.watchers.delete(folder);
  }

  close(): void {
    this.follow([]);
  }
}
