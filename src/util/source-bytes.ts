import fs from "node:fs";
import { ArdError } from "./errors.ts";
import { LIMITS } from "./limits.ts";

const HEADER_BYTES = 16 * 1024;

/** A source file as the scanner sees it; the sidecar records the hash of `bytes`. Of a file past the limit, only the start. */
export function readSourceBytes(path: string): { bytes: Buffer; truncated: boolean; stats: fs.Stats } {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw new ArdError("not a regular file");
    const truncated = stats.size > LIMITS.sourceBytes;
    const buffer = Buffer.allocUnsafe(truncated ? HEADER_BYTES : stats.size);
    const bytes = buffer.subarray(0, fs.readSync(descriptor, buffer));
    return { bytes, truncated, stats };
  } finally {
    fs.closeSync(descriptor);
  }
}
