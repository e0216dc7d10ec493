import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { ArdError } from "./errors.ts";
import { isObject, type JsonObject } from "./json.ts";
import { lineAt, wordsOfName } from "./text.ts";

/**
 * Parses TOML, or JSON with comments and trailing commas, by the file's ending. An error gives the
 * line and never the text there, which could be a secret.
 */
export function parseConfig(path: string, text: string): JsonObject {
  if (path.endsWith(".toml")) {
    try {
      return parseToml(text);
    } catch (error) {
      throw new ArdError(`not valid TOML${error instanceof TomlError ? ` (line ${error.line})` : ""}`);
    }
  }
  const errors: ParseError[] = [];
  const document: unknown = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [first] = errors;
  if (first) {
    const cause = wordsOfName(printParseErrorCode(first.error)).join(" ");
    throw new ArdError(`not valid JSON (${cause} on line ${lineAt(text, first.offset)})`);
  }
  if (!isObject(document)) throw new ArdError("not a JSON object");
  return document;
}
