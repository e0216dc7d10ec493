import fs from "node:fs";
import { resolve } from "node:path";
import { SOURCES } from "../../plugins/all.ts";
import type { FoundFile, Source, SourceFile } from "../../plugins/plugin.ts";
import { ArdError, errorCode, reasonOf } from "../../util/errors.ts";
import { decodeText } from "../../util/files.ts";
import { LIMITS, MIB } from "../../util/limits.ts";
import { readSourceBytes } from "../../util/source-bytes.ts";

/** What the sources made of one file. */
export interface FileResult {
  sha256?: string;
  /** By source name. */
  facts?: Record<string, unknown>;
  warnings?: string[];
  /** The file could not be opened, which the next scan should try again. */
  unreadable?: boolean;
}

const SIZE_LIMIT = `larger than the limit of ${LIMITS.sourceBytes / MIB} MiB`;

/** A `FileResult` as JSON, which is cached and sent between threads much faster than the objects are. */
export type PackedResult = string;

export const EMPTY_RESULT: PackedResult = "{}";
const NOTHING: FileResult = {};

export const unpack = (packed: PackedResult): FileResult => (packed === EMPTY_RESULT ? NOTHING : JSON.parse(packed));

/** Never throws: one bad file costs only itself. */
export async function readFile(workspace: string, file: FoundFile): Promise<PackedResult> {
  const sources = SOURCES.filter((source) => source.wants(file));
  const result = await readWith(sources, resolve(workspace, file.path), file);
  return JSON.stringify(sources.every(({ isOptional }) => isOptional) ? { ...result, warnings: undefined } : result);
}

async function readWith(sources: Source<unknown>[], absolute: string, file: FoundFile): Promise<FileResult> {
  const isSpeculative = sources.every((source) => source.wants(file) === "if-shebang");
  let content: ReturnType<typeof readSourceBytes>;
  try {
    if (isSpeculative && !startsWithShebang(absolute)) return {};
    content = readSourceBytes(absolute);
  } catch (error) {
    const isMisnamed = errorCode(error) === "ENOENT" && file.path.includes("\ufffd");
    return { unreadable: true, warnings: [`skipped: ${isMisnamed ? "its name is not UTF-8" : reasonOf(error)}`] };
  }

  const text = decodeText(content.bytes).replace(/\r\n?/g, "\n");
  // A self-extracting script has binary data further on, and still counts.
  if (text.slice(0, 16).includes("\0")) return { warnings: ["skipped: not UTF-8 text (is it saved as UTF-16?)"] };

  const warnings = new Set<string>();
  const facts: Record<string, unknown> = {};
  const sourceFile: SourceFile = {
    ...file,
    text,
    truncated: content.truncated,
    warn: (message) => warnings.add(message),
  };
  for (const source of sources) {
    try {
      if (content.truncated && !source.readsHeader) throw new ArdError(SIZE_LIMIT);
      const found = await source.read(sourceFile);
      if (found === undefined) continue;
      facts[source.name] = found;
      if (content.truncated) warnings.add(`${SIZE_LIMIT}, so only its start was read`);
    } catch (error) {
      warnings.add(
        `skipped: ${error instanceof ArdError ? error.message : `it could not be read (${reasonOf(error)})`}`,
      );
    }
  }
  return {
    ...(Object.keys(facts).length > 0 && { sha256: content.sha256, facts }),
    ...(warnings.size > 0 && { warnings: [...warnings] }),
  };
}

function startsWithShebang(path: string): boolean {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    if (!fs.fstatSync(descriptor).isFile()) return false;
    const head = Buffer.alloc(8);
    fs.readSync(descriptor, head);
    return decodeText(head).startsWith("#!");
  } finally {
    fs.closeSync(descriptor);
  }
}
