import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { ArdError, reasonOf } from "../util/errors.ts";
import { isObject, unique } from "../util/json.ts";
import { nearest } from "../util/text.ts";
import type { Config } from "./keys.ts";
import { schemaFor } from "./schema.ts";

const HINT = "docs/catalog.md lists its keys.";
const KEYS =
  "dirs output host exclude ignore baseUrl entries commands run cwd expect site hide description tags queries query entry url name license citation target skills data originTrial".split(
    " ",
  );

/** The offset of the key at this path, or of the nearest thing above it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (!path.length) return 0;
  const parent = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** A key with nothing after it, as when its items are commented out, counts as absent. */
function withoutBlanks(value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === null ? [] : [[key, withoutBlanks(item)]])),
  );
}

export function parseConfigFile(name: string, text: string, workspace: string): Config {
  if (text.includes("\0")) throw new ArdError(`${name} is not UTF-8 text (is it saved as UTF-16?)`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter, prettyErrors: false });
  const at = (offset: number) => `${name}, line ${lineCounter.linePos(offset).line}`;
  const [broken] = document.errors;
  if (broken)
    throw new ArdError(
      `${at(broken.pos[0])}: not valid YAML: ${broken.message}`,
      "Quote a value that holds a colon or starts with *.",
    );
  let value: unknown;
  try {
    value = withoutBlanks(document.toJS() ?? {});
  } catch (error) {
    throw new ArdError(
      `${at(Math.max(text.search(/(?<=[-:[,] *)\*/), 0))}: not valid YAML: ${reasonOf(error)}`,
      "Quote a glob that starts with *.",
    );
  }
  const result = schemaFor(workspace).safeParse(value);
  if (result.success) return result.data;
  const mistakes = result.error.issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys")
      return `${at(offsetOf(document, issue.path))}: ${issue.path.filter((key) => typeof key === "string").at(-1) ?? "the file"} ${issue.message}`;
    return issue.keys.map((key) => {
      const near = nearest(
        key,
        KEYS.filter((known) => known !== key),
      );
      return `${at(offsetOf(document, [...issue.path, key]))}: unknown key ${JSON.stringify(key)}${near ? `; did you mean "${near}"?` : ""}`;
    });
  });
  throw new ArdError(unique(mistakes).slice(0, 10).join("\n"), HINT);
}
