import { isUtf8 } from "node:buffer";
import { ArdError } from "../util/errors.ts";
import { decodeText } from "../util/files.ts";
import { readSourceBytes } from "../util/source-bytes.ts";

export type OpenedFile = ReturnType<typeof readSourceBytes> & {
  /** With `\n` line ends, no byte order mark, and no run of blanks longer than any layout needs. */
  text: string;
};

const HUNDRED_BLANKS = /[^\S\n]{100}/y;

/** Many patterns take quadratic time on a run of blanks, so they are all spared long ones here. */
function withShortBlanks(text: string): string {
  // A long run fills one of these windows, and looking at them costs far less than a search.
  for (let at = 0; at < text.length; at += 100) {
    HUNDRED_BLANKS.lastIndex = at;
    if (HUNDRED_BLANKS.test(text)) return text.replace(/(?<![^\S\n])([^\S\n]{200})[^\S\n]+/g, "$1");
  }
  return text;
}

export function openFile(absolute: string): OpenedFile {
  const content = readSourceBytes(absolute);
  const decoded = decodeText(content.bytes);
  // A self-extracting script has binary data further on, and still counts.
  if (decoded.slice(0, 16).includes("\0")) throw new ArdError("not UTF-8 text (is it saved as UTF-16?)");
  const text = decoded.includes("\r") ? decoded.replace(/\r\n?/g, "\n") : decoded;
  return { ...content, text: withShortBlanks(text) };
}

const hasConflictMarkers = (text: string) =>
  text.includes("\n>>>>>>> ") && text.includes("\n=======\n") && `\n${text}`.includes("\n<<<<<<< ");

/** Why a file's text may not be what its author meant. */
export function flawOf({ bytes, text, truncated }: OpenedFile): string | undefined {
  if (hasConflictMarkers(text)) return "it has merge conflict markers";
  return truncated || isUtf8(bytes)
    ? undefined
    : "it is not valid UTF-8 (is it saved as Latin-1?), so some text is garbled";
}
