// A guide carries a hash of its own text, so that an owner's edit shows even when the record of our files is lost.
import { sha256 } from "../util/hash.ts";

/** Stands where `seal` puts the hash. */
export const BLANK_SEAL = "ard-toolkit:00000000";
const SEAL = /ard-toolkit:[\da-f]{8}\b/;

const sealFor = (text: string) =>
  `ard-toolkit:${sha256(text.replace(SEAL, BLANK_SEAL).replaceAll("\r\n", "\n")).slice(0, 8)}`;

export const seal = (text: string) => text.replace(SEAL, sealFor(text));

/** False for what an earlier release wrote, which has no seal. */
export const hasBrokenSeal = (text: string) => SEAL.test(text) && !text.includes(sealFor(text));
