import { createHash } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import v8 from "node:v8";
import { buildId } from "./build.ts";
import { replaceFile, statOf } from "./files.ts";
import { sha256 } from "./hash.ts";

const CHECKSUM_BYTES = 20;
const UNUSED_AFTER_MS = 30 * 24 * 3600 * 1000;

export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "ard-toolkit");
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "ard-toolkit", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "ard-toolkit");
}

/** One value on disk. A cache only saves time, so one that is damaged, outdated or unwritable counts as empty. */
export class CacheFile<Value> {
  private readonly path: string;
  private readonly revision: string;

  /** A value saved under another `revision` is outdated. */
  constructor(purpose: string, key: string, revision = buildId) {
    this.path = join(cacheFolder(), purpose, sha256(key).slice(0, 24));
    this.revision = revision;
  }

  load(): Value | undefined {
    try {
      const bytes = fs.readFileSync(this.path);
      const body = bytes.subarray(0, -CHECKSUM_BYTES);
      return this.checksum(body).equals(bytes.subarray(-CHECKSUM_BYTES)) ? v8.deserialize(body) : undefined;
    } catch {
      return undefined;
    }
  }

  save(value: Value): void {
    try {
      const folder = dirname(this.path);
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!statOf(this.path)) removeUnused(folder);
      const body = v8.serialize(value);
      replaceFile(this.path, Buffer.concat([body, this.checksum(body)]), { durable: false });
    } catch {
      // The next run does the work again.
    }
  }

  private checksum(body: Uint8Array): Buffer {
    return createHash("sha1").update(this.revision).update(body).digest();
  }
}

function removeUnused(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const stats = statOf(join(folder, name));
    if (stats && Date.now() - Math.max(stats.atimeMs, stats.mtimeMs) > UNUSED_AFTER_MS) fs.rmSync(join(folder, name));
  }
}
