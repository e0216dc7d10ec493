import { parseShell } from "../shell/parse.ts";
import type { Step } from "../shell/step.ts";
import type { ToolTable } from "../tools/table.ts";
import { isObject } from "../util/json.ts";
import { REDACTED } from "./placeholders.ts";
import { redactCommand, redactText } from "./redact.ts";

/** These say what a thing is called, and entries are found by them. */
const NAME_KEYS = new Set(["name", "aliases"]);
/** Of a here-document, only a statement that may lose data is of any use. */
const TELLING_INPUT = /\b(drop|truncate|delete|flush)[\w (]{0,30}/gi;

const isStep = (value: object): value is Step => "argv" in value && "text" in value && "line" in value;

export function redactStep(step: Step, tools: ToolTable): Step {
  const { text, readBy, input, comment, cwd } = step;
  const rest = {
    comment: comment && redactText(comment),
    cwd: cwd && redactText(cwd),
    input: input?.match(TELLING_INPUT)?.slice(0, 10).join("; "),
    readBy: readBy && redactCommand(readBy, tools),
  };
  // What reads a step's output may show that to be a secret.
  const written = readBy && !readBy.includes(text) ? `${text} | ${readBy}` : text;
  const redacted = redactCommand(written, tools);
  if (redacted === written) return { ...step, ...rest };
  const clean = parseShell(redacted).find(({ argv }) => argv[0] === step.argv[0] || argv[0]?.includes(REDACTED));
  const { argv = [REDACTED], text: cleanText = REDACTED, env, redirects } = clean ?? {};
  return { ...step, ...rest, argv, text: cleanText, env, redirects };
}

/** What a plugin made of a file, with no secret in it. A `script` is shell code, and any other string is prose. */
export function redactFacts(value: unknown, tools: ToolTable, key = ""): unknown {
  if (NAME_KEYS.has(key)) return value;
  if (typeof value === "string") return key === "script" ? redactCommand(value, tools) : redactText(value);
  if (Array.isArray(value)) return value.map((item) => redactFacts(item, tools, key));
  if (!isObject(value)) return value;
  if (isStep(value)) return redactStep(value, tools);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, redactFacts(item, tools, name)]));
}
