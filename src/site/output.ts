import fs from "node:fs";
import { dirname, join } from "node:path";
import { toFileText } from "../catalog/write.ts";
import { ArdError } from "../util/errors.ts";
import { stageFile, statOf } from "../util/files.ts";
import { sha256 } from "../util/hash.ts";
import { asObject, asStrings } from "../util/json.ts";
import { ancestors, resolveInside } from "../util/paths.ts";
import { compareText } from "../util/text.ts";
import type { Site } from "./tools/site.ts";

const RECORD = "ard/published.json";
/** Its part about the dot-folders, which `rm -r dist/*` and some generators leave when they clean. */
const DOT_RECORD = ".well-known/ard-published.json";

/** What the last run left in the built folder. */
export interface Published {
  site?: Site;
  /** The function's path under the site's address. */
  endpoint?: string;
  /** Our entries in the catalog, which may hold the owner's too. */
  identifiers: string[];
  /** The hash of each file that is wholly ours. */
  files: Record<string, unknown>;
}

function recordAt(path: string): Published | undefined {
  try {
    const record = asObject(JSON.parse(fs.readFileSync(path, "utf8")));
    return { ...record, identifiers: asStrings(record.identifiers), files: asObject(record.files) };
  } catch {
    return undefined;
  }
}

export const readPublished = (folder: string): Published =>
  recordAt(join(folder, RECORD)) ?? recordAt(join(folder, DOT_RECORD)) ?? { identifiers: [], files: {} };

const hashOf = (content: string | Uint8Array) => sha256(content).slice(0, 16);

/** Writes into a built site. A file is ours only while it is as we wrote it; any other is the owner's, and stays. */
export class Output {
  readonly before: Published;
  private readonly written = new Map<string, string>();
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    this.before = readPublished(folder);
  }

  private placeOf(path: string): string {
    const place = resolveInside(this.folder, path);
    if (!place) throw new ArdError(`${path} is a link that leads out of ${this.folder}`);
    return place;
  }

  bytesOf(path: string): Buffer | undefined {
    return statOf(join(this.folder, path))?.isFile() ? fs.readFileSync(this.placeOf(path)) : undefined;
  }

  isOurs(path: string): boolean {
    return path in this.before.files && this.before.files[path] === hashOf(this.bytesOf(path) ?? "");
  }

  isFree(path: string): boolean {
    return !statOf(join(this.folder, path)) || this.isOurs(path);
  }

  /** Changes a file that is the owner's, or that we share with them. */
  edit(path: string, content: string | Uint8Array): void {
    if (this.bytesOf(path)?.equals(Buffer.from(content))) return;
    const place = this.placeOf(path);
    fs.mkdirSync(dirname(place), { recursive: true });
    stageFile(place, content, { durable: false }).commit();
  }

  remove(path: string): void {
    fs.rmSync(this.placeOf(path));
  }

  /** Writes a file of ours. False if the owner has one there. */
  write(path: string, content: string | Uint8Array): boolean {
    if (this.written.has(path) || !(this.isFree(path) || this.bytesOf(path)?.equals(Buffer.from(content))))
      return false;
    this.edit(path, content);
    this.written.set(path, hashOf(content));
    return true;
  }

  /** Removes what the last run wrote and this one did not, and records this one. Tells how many files that was. */
  finish(record: Omit<Published, "files">): { written: number; removed: number } {
    const stale = Object.keys(this.before.files).filter(
      (path) => !this.written.has(path) && resolveInside(this.folder, path) && this.isOurs(path),
    );
    const places = stale.map((path) => this.placeOf(path));
    for (const place of places) fs.rmSync(place);
    for (const start of new Set(places.map(dirname))) {
      for (const folder of ancestors(start)) {
        if (folder === this.folder || !statOf(folder) || fs.readdirSync(folder).length) break;
        fs.rmdirSync(folder);
      }
    }
    this.record(record, []);
    return { written: this.written.size, removed: stale.length };
  }

  /** After a failure, so that the next run knows its own files. */
  abandon(): void {
    if (this.written.size) this.record(this.before, Object.entries(this.before.files));
  }

  private record(record: Omit<Published, "files">, kept: [string, unknown][]): void {
    const files = Object.fromEntries([...new Map([...kept, ...this.written])].sort(([a], [b]) => compareText(a, b)));
    this.edit(RECORD, toFileText({ ...record, files }));
    const hidden = Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith(".")));
    this.edit(DOT_RECORD, toFileText({ identifiers: record.identifiers, files: hidden }));
  }
}
