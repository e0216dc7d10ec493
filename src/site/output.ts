import fs from "node:fs";
import { dirname, join } from "node:path";
import { toFileText } from "../catalog/write.ts";
import { ArdError } from "../util/errors.ts";
import { stageFile, statOf } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";
import { asObject, asStrings, unique } from "../util/json.ts";
import { ancestors, resolveInside } from "../util/paths.ts";
import { compareText } from "../util/text.ts";
import { Journal } from "./journal.ts";
import { findOwnFiles } from "./own-files.ts";
import type { Site } from "./tools/site.ts";

const RECORD = "ard/published.json";
/** Its part about the dot-folders, which `rm -r dist/*` and some generators leave when they clean. */
const DOT_RECORD = ".well-known/ard-published.json";
const JOURNAL = ".well-known/.ard-journal";

/** What the last finished run left in the built folder. */
export interface Published {
  site?: Site;
  /** The function's path under the site's address. */
  endpoint?: string;
  /** Our entries in the catalog, which may hold the owner's too. */
  identifiers: string[];
  /** The hash of each file that is wholly ours. */
  files: Record<string, unknown>;
}

function readRecord(path: string): Published | undefined {
  try {
    const record = asObject(JSON.parse(fs.readFileSync(path, "utf8")));
    return { ...record, identifiers: asStrings(record.identifiers), files: asObject(record.files) };
  } catch {
    return undefined;
  }
}

export const readPublished = (folder: string): Published =>
  readRecord(join(folder, RECORD)) ?? readRecord(join(folder, DOT_RECORD)) ?? { identifiers: [], files: {} };

const hashContent = (content: string | Uint8Array) => sha256(content).slice(0, 16);

/** Git may have changed a file's line ends since we wrote it, in either direction. */
function hasHash(bytes: Buffer, hashes: string[]): boolean {
  if (hashes.includes(hashContent(bytes))) return true;
  const text = bytes.toString("latin1");
  return ["\n", "\r\n"].some((end) => hashes.includes(hashContent(Buffer.from(text.replace(/\r?\n/g, end), "latin1"))));
}

/** Writes into a built site. A file is ours only while it is as we wrote it; any other is the owner's, and stays. */
export class Output {
  readonly folder: string;
  /** The catalog's entries that earlier runs wrote. */
  readonly earlierIdentifiers: string[];
  /** The hashes that each file of earlier runs may have. A run that was killed adds to them. */
  private readonly earlier = new Map<string, string[]>();
  private readonly written = new Map<string, string>();
  private readonly journal: Journal;

  constructor(folder: string) {
    this.folder = folder;
    this.journal = new Journal(this.locate(JOURNAL));
    const record = readPublished(folder);
    const unfinished = this.journal.read();
    this.earlierIdentifiers = unique([...record.identifiers, ...unfinished.identifiers]);
    for (const [path, hash] of Object.entries(record.files)) this.remember(path, String(hash));
    for (const { path, hash } of unfinished.files) this.remember(path, hash);
    for (const path of findOwnFiles(folder, new Set(this.earlier.keys())))
      this.remember(path, hashContent(this.bytesOf(path) ?? ""));
  }

  private remember(path: string, hash: string): void {
    this.earlier.set(path, [...(this.earlier.get(path) ?? []), hash]);
  }

  private locate(path: string): string {
    const place = resolveInside(this.folder, path);
    if (!place) throw new ArdError(`${path} is a link that leads out of ${this.folder}`);
    return place;
  }

  get wasPublished(): boolean {
    return this.earlier.size > 0;
  }

  bytesOf(path: string): Buffer | undefined {
    return statOf(join(this.folder, path))?.isFile() ? fs.readFileSync(this.locate(path)) : undefined;
  }

  isOurs(path: string): boolean {
    const hashes = this.earlier.get(path);
    const bytes = hashes && this.bytesOf(path);
    return hashes !== undefined && bytes !== undefined && hasHash(bytes, hashes);
  }

  isFree(path: string): boolean {
    return !statOf(join(this.folder, path)) || this.isOurs(path);
  }

  private holds(path: string, content: string | Uint8Array): boolean {
    return this.bytesOf(path)?.equals(Buffer.from(content)) === true;
  }

  /** Changes a file that is the owner's, or that we share with them. */
  edit(path: string, content: string | Uint8Array): void {
    if (this.holds(path, content)) return;
    const place = this.locate(path);
    fs.mkdirSync(dirname(place), { recursive: true });
    stageFile(place, content, { durable: false }).commit();
  }

  remove(path: string): void {
    fs.rmSync(this.locate(path));
  }

  /** Writes a file of ours. False if the owner has one there. */
  write(path: string, content: string | Uint8Array): boolean {
    if (this.written.has(path) || !(this.holds(path, content) || this.isFree(path))) return false;
    const hash = hashContent(content);
    if (!this.earlier.get(path)?.includes(hash)) this.journal.add({ path, hash });
    this.edit(path, content);
    this.written.set(path, hash);
    return true;
  }

  /** To be called before these entries are put into the catalog. */
  claimEntries(identifiers: string[]): void {
    this.journal.add({ identifiers });
  }

  /** Removes what earlier runs wrote and this one did not, and records this one. Tells how many files that was. */
  finish(record: Omit<Published, "files">): { written: number; removed: number } {
    const stale = [...this.earlier.keys()].filter(
      (path) => !this.written.has(path) && resolveInside(this.folder, path) && this.isOurs(path),
    );
    for (const path of stale) this.remove(path);
    this.removeEmptyFolders([...this.earlier.keys()].filter((path) => !this.written.has(path)));
    const files = [...this.written].sort(([a], [b]) => compareText(a, b));
    const hidden = files.filter(([path]) => path.startsWith("."));
    this.edit(RECORD, toFileText({ ...record, files: Object.fromEntries(files) }));
    this.edit(DOT_RECORD, toFileText({ identifiers: record.identifiers, files: Object.fromEntries(hidden) }));
    this.journal.remove();
    return { written: this.written.size, removed: stale.length };
  }

  private removeEmptyFolders(removedFiles: string[]): void {
    const starts = removedFiles.flatMap((path) => resolveInside(this.folder, dirname(path)) ?? []);
    for (const start of new Set(starts)) {
      for (const folder of ancestors(start)) {
        if (folder === this.folder || !statOf(folder)?.isDirectory() || fs.readdirSync(folder).length) break;
        fs.rmdirSync(folder);
      }
    }
  }
}
