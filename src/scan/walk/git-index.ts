import fs from "node:fs";
import { join } from "node:path";
import { statOf } from "../../util/files.ts";
import { MIB } from "../../util/limits.ts";

// The format: https://git-scm.com/docs/gitformat-index

const LARGEST_INDEX = 256 * MIB;
/** More than any file system opens. */
const LONGEST_PATH = 0x8000;
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
/** SHA-1 and SHA-256. The file does not say which it uses, but it only adds up with the right one. */
const HASH_BYTES = [20, 32];
const HAS_MORE_FLAGS = 0x4000;
const NAME_LENGTH = 0xfff;

interface IndexFile {
  /** With one character for each byte, so that they compare in git's order. */
  paths: string[];
  /** A split index holds only the changes to a shared one. Those that keep an entry's path have an empty one. */
  split?: { sharedId: string; deleted: Buffer };
}

/** Gives undefined, or throws a RangeError, where the bytes do not add up. */
function parse(bytes: Buffer, hashBytes: number): IndexFile | undefined {
  const text = bytes.toString("latin1");
  const version = bytes.readUInt32BE(4);
  if (!text.startsWith("DIRC") || version < 2 || version > 4) return undefined;
  const index: IndexFile = { paths: [] };
  let at = HEADER_BYTES;
  let path = "";
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at;
    const flags = bytes.readUInt16BE(at + STAT_BYTES + hashBytes);
    at += STAT_BYTES + hashBytes + (flags & HAS_MORE_FLAGS ? 4 : 2);
    let kept = "";
    // Version 4 says how much of the previous path to drop, and gives only what follows.
    if (version === 4) {
      let dropped = bytes.readUInt8(at) & 0x7f;
      while (bytes.readUInt8(at++) & 0x80) dropped = (dropped + 1) * 0x80 + (bytes.readUInt8(at) & 0x7f);
      kept = path.slice(0, Math.max(path.length - dropped, 0));
    }
    const end = text.indexOf("\0", at);
    path = kept + text.slice(at, end);
    if (end === -1 || path.length > LONGEST_PATH) return undefined;
    if (Math.min(path.length, NAME_LENGTH) !== (flags & NAME_LENGTH)) return undefined;
    index.paths.push(path);
    at = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  while (at < bytes.length - hashBytes) {
    const data = bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at + 4));
    const sharedId = text.startsWith("link", at) ? data.toString("hex", 0, hashBytes) : "";
    if (/[^0]/.test(sharedId)) index.split = { sharedId, deleted: data.subarray(hashBytes) };
    at += 8 + data.length;
  }
  return at === bytes.length - hashBytes ? index : undefined;
}

/** Leaves out the paths whose bits are set in an EWAH bitmap: runs of equal 64-bit words, each followed by plain ones. */
function without(paths: string[], bitmap: Buffer): string[] {
  if (!bitmap.length) return paths;
  const isDeleted = new Uint8Array(paths.length);
  const end = 8 + 8 * bitmap.readUInt32BE(4);
  for (let at = 8, position = 0; at < end; ) {
    const marker = bitmap.readBigUInt64BE(at);
    const runBits = 64 * Number((marker >> 1n) & 0xffff_ffffn);
    isDeleted.fill(Number(marker & 1n), position, position + runBits);
    position += runBits;
    at += 8;
    for (let left = Number(marker >> 33n); left > 0; left--, at += 8) {
      const word = bitmap.readBigUInt64BE(at);
      for (let bit = 0n; bit < 64n; bit++) isDeleted[position++] = Number((word >> bit) & 1n);
    }
  }
  return paths.filter((_, position) => !isDeleted[position]);
}

function readIndex(file: string, hashBytes: number): IndexFile | undefined {
  const stats = statOf(file);
  return stats?.isFile() && stats.size <= LARGEST_INDEX ? parse(fs.readFileSync(file), hashBytes) : undefined;
}

function readPaths(gitFolder: string, hashBytes: number): string[] | undefined {
  try {
    const index = readIndex(join(gitFolder, "index"), hashBytes);
    if (!index?.split) return index?.paths;
    const shared = readIndex(join(gitFolder, `sharedindex.${index.split.sharedId}`), hashBytes);
    return shared && [...without(shared.paths, index.split.deleted), ...index.paths].sort();
  } catch {
    return undefined;
  }
}

/** The paths that git tracks in one checkout. A missing or damaged index counts as empty. */
export class GitIndex {
  private readonly paths: string[];

  constructor(gitFolder: string) {
    let paths: string[] | undefined;
    for (const hashBytes of HASH_BYTES) paths ??= readPaths(gitFolder, hashBytes);
    this.paths = paths ?? [];
  }

  /** A folder is tracked if it holds something that is, or is a submodule. */
  tracks(path: string, isFolder: boolean): boolean {
    // macOS may list a name decomposed, which git stores composed.
    return [path, path.normalize()].some((spelling) => {
      const bytes = Buffer.from(spelling).toString("latin1");
      return this.firstFrom(bytes) === bytes || (isFolder && this.firstFrom(`${bytes}/`)?.startsWith(`${bytes}/`));
    });
  }

  private firstFrom(path: string): string | undefined {
    let [low, high] = [0, this.paths.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.paths[middle] ?? "") < path) low = middle + 1;
      else high = middle;
    }
    return this.paths[low];
  }
}
