// How authors say that a Markdown page is not for the public.
import { asObject, type JsonObject } from "../../util/json.ts";
import { dateTimeOf } from "./dates.ts";

type Test = (value: unknown) => boolean;

/** The value, or an item of a list or of words with commas between them, is one of these. */
const isOneOf =
  (...words: string[]): Test =>
  (value) =>
    String(value)
      .toLowerCase()
      .split(",")
      .some((item) => words.includes(item.replace(/^[\s#[]+|[\s\]]+$/g, "").replace(/[-_]/g, " ")));

const isNo = isOneOf("false", "no", "n", "off", "0");
const isGiven: Test = (value) => value !== undefined && value !== null && value !== "" && value !== false;
/** Whatever is not a plain no, so that `draft: until May` holds the page back too. */
const isYes: Test = (value) => isGiven(value) && !isNo(value);
const toTime = (value: unknown) => Date.parse(dateTimeOf(value) ?? "");
/** With a day to spare, since a date with no zone may be today's where the author lives. */
const isToCome: Test = (value) => toTime(value) > Date.now() + 24 * 3600 * 1000;
const isPast: Test = (value) => toTime(value) < Date.now();
const isNeverRendered: Test = (value) => isOneOf("never", "link", "false")(asObject(value).render);

const UNFINISHED = ["draft", "drafts", "wip", "unpublished", "pending", "review", "in review", "scheduled", "future"];
const CLOSED = [
  "private",
  "hidden",
  "internal",
  "confidential",
  "secret",
  "protected",
  "restricted",
  "members",
  "paid",
];

/** The names are in lower case and without `-` or `_`. */
const MARKS: { reason: string; fields: string[]; test: Test }[] = [
  { reason: "draft", fields: ["draft", "isdraft", "wip", "unpublished"], test: isYes },
  { reason: "draft", fields: ["publish", "published", "ispublished", "dgpublish", "permalink"], test: isNo },
  { reason: "draft", fields: ["status", "state", "poststatus"], test: isOneOf(...UNFINISHED, "skip", "trash") },
  { reason: "draft", fields: ["tags"], test: isOneOf("draft") },
  { reason: "draft", fields: ["build"], test: isNeverRendered },
  { reason: "private", fields: ["private", "isprivate", "secret", "confidential", "internal"], test: isYes },
  { reason: "private", fields: ["protected", "encrypt", "encrypted", "hidden", "headless"], test: isYes },
  { reason: "private", fields: ["password", "passwords", "passphrase", "postpassword"], test: isGiven },
  { reason: "private", fields: ["public", "ispublic"], test: isNo },
  { reason: "private", fields: ["status", "state", "poststatus", "visibility", "access"], test: isOneOf(...CLOSED) },
  { reason: "private", fields: ["tags"], test: isOneOf("private") },
  { reason: "noindex", fields: ["noindex", "unlisted"], test: isYes },
  { reason: "noindex", fields: ["status", "visibility"], test: isOneOf("unlisted") },
  { reason: "noindex", fields: ["robots"], test: (value) => /\b(noindex|none)\b/i.test(String(value)) },
  { reason: "dated in the future", fields: ["date", "pubdate", "publishdate", "published"], test: isToCome },
  { reason: "expired", fields: ["expirydate", "unpublishdate"], test: isPast },
];

const DRAFTS_FOLDER = /(^|\/)_?drafts\//i;

/** Why the page is not to be published, if so. */
export function findDraftMark(path: string, fields: JsonObject): string | undefined {
  if (DRAFTS_FOLDER.test(path)) return "draft";
  return MARKS.find((mark) => mark.fields.some((name) => mark.test(fields[name])))?.reason;
}
