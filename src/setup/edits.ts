import fs from "node:fs";
import { dirname } from "node:path";
import { linkTarget } from "../config/confine.ts";
import type { Before } from "../editors/json-edit.ts";
import { redactCommand } from "../trust/redact.ts";
import { CacheFile } from "../util/cache.ts";
import { ArdError, errorCode } from "../util/errors.ts";
import { replaceFile, statOf } from "../util/files.ts";
import { ancestors } from "../util/paths.ts";
import { trimShared } from "../util/trim-shared.ts";

/** What undoing needs and the file no longer shows. Without it, whatever is left empty is removed. */
interface Memory {
  existed?: boolean;
  /** The topmost folder that was made for the file. */
  madeFolder?: string;
  before: Record<string, Before | undefined>;
}

/** One of the user's files, edited in memory until `save`. */
export class Edit {
  /** Links are followed, so that one into a dotfiles repository stays a link. */
  readonly path: string;
  readonly memory: Memory;
  original: string;
  text: string;
  private readonly mark: string;
  private readonly cache: CacheFile<Memory>;

  constructor(path: string) {
    this.path = linkTarget(path);
    const stats = statOf(this.path);
    if (stats && !stats.isFile()) throw new ArdError("not a regular file");
    const written = stats ? decodeExactly(fs.readFileSync(this.path)) : "";
    this.mark = written.startsWith("\ufeff") ? "\ufeff" : "";
    this.original = this.text = written.slice(this.mark.length);
    this.cache = new CacheFile("edits", this.path, "1");
    const madeFolder = [...ancestors(dirname(this.path))].findLast((folder) => !statOf(folder));
    this.memory = stats ? (this.cache.load() ?? { before: {} }) : { madeFolder, before: {} };
    if (stats && !written.trim()) this.memory.existed = true;
  }

  get isChanged(): boolean {
    return this.text !== this.original;
  }

  save(): void {
    if (!this.isChanged) return;
    if (this.text || this.mark || this.memory.existed) {
      if (statOf(this.path)) fs.accessSync(this.path, fs.constants.W_OK);
      replaceFile(this.path, this.mark + this.text);
      this.cache.save(this.memory);
      return;
    }
    fs.rmSync(this.path);
    const { madeFolder } = this.memory;
    for (const folder of madeFolder ? ancestors(dirname(this.path)) : []) {
      if (fs.readdirSync(folder).length) break;
      fs.rmdirSync(folder);
      if (folder === madeFolder) break;
    }
    this.cache.save({ before: {} });
  }

  /** What changes, and no more: the text around it may hold other servers' credentials. */
  diff(): string {
    const [before = [], after = []] = [this.original, this.text].map((text) =>
      text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [],
    );
    const [same] = trimShared(before, after);
    const range = ({ length }: string[]) => `${same + Math.min(length, 1)},${length}`;
    const header = `@@ -${range(before)} +${range(after)} @@`;
    // A line may hold other members beside ours, up to the whole of a one-line file.
    const [old = [], now = []] = [before, after].map((lines) => lines.join("\n").match(TOKEN) ?? []);
    const [head, tail] = trimShared(old, now);
    const shown = (sign: string, tokens: string[]) =>
      (tokens.length ? `${head ? "…" : ""}${tokens.join("")}${tail ? "…" : ""}`.split("\n") : []).map(
        (line) => sign + (line.length > 1000 ? "(a long line)" : redactCommand(line)),
      );
    return [`--- ${this.path}`, `+++ ${this.path}`, header, ...shown("-", old), ...shown("+", now)].join("\n");
  }
}

const TOKEN = /"(?:\\.|[^"\\\n])*"|[^"]|"/g;

function decodeExactly(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (error) {
    throw errorCode(error) ? new ArdError("not UTF-8 text") : error;
  }
}
