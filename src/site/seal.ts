// A guide carries a hash of its own text, so that an owner's edit shows even when the record of our files is lost.
import { sha256 } from "../util/hash.ts";

/** Stands where `seal` puts the hash. */
export const BLANK_SEAL = "ard-toolkit:00000000";
const SEAL = /ard-toolkit:[\da-f]{8}\b/;

const sealFor = (content: string | Buffer) => `ard-toolkit:${sha256(content).slice(0, 8)}`;

/** `rest` is bytes, since all of a site's text may be too long for a string. */
export function seal(head: string, rest: Buffer[] = []): Buffer {
  const bytes = Buffer.concat([Buffer.from(head), ...rest]);
  bytes.write(sealFor(bytes), bytes.indexOf(BLANK_SEAL));
  return bytes;
}

/** `text` has LF line ends. False for what an earlier release wrote, which has no seal. */
export const hasBrokenSeal = (text: string) =>
  SEAL.test(text) && !text.includes(sealFor(text.replace(SEAL, BLANK_SEAL)));
