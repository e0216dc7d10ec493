// What may be told of a server's definition. References to variables stay, and literal values become blanks to fill.
import type { ServerSettings } from "../catalog/record.ts";
import { REDACTED } from "../trust/placeholders.ts";
import { redactArguments, redactText, redactValue } from "../trust/redact.ts";
import { isSafeDefault } from "../trust/secret-defaults.ts";
import { asText, type JsonObject, unlessEmpty } from "../util/json.ts";
import { expandVariables, type ServerDefinition } from "./servers.ts";

/** A bare `$X` inside a longer word may be part of a password, so only one that stands alone is a reference. */
const REFERENCE = /(\$\{[^{}]+\}|\{env:\w+\}|(?<!\S)\$[A-Z_][A-Z0-9_]*(?!\S))/;
/** Text between references that tells nothing. */
const MERE_GLUE = /^((Bearer|Basic|token) +|[\s/:,;=@.-]*)$/i;
/** The keys of a server's entry that a block for an editor carries, or that do not change how it runs. */
const CARRIED_KEYS = new Set([
  ...["command", "args", "url", "httpUrl", "serverUrl", "type", "transport", "cwd", "envFile"],
  ...["env", "environment", "env_vars", "headers", "http_headers", "env_http_headers", "bearer_token_env_var"],
  ...["description", "disabled", "enabled", "source"],
]);

const toReference = (name: string, fallback?: string) => `\${${name}${fallback === undefined ? "" : `:-${fallback}`}}`;

/** Whether a default is no secret, by its variable's name, its own shape, and what redaction leaves of it in its place. */
const mayShow = (name: string, fallback: string, redactedInPlace: string) =>
  !fallback.includes("${") && isSafeDefault(name, fallback) && redactedInPlace.includes(fallback);

const withDefaults = (text: string) => expandVariables(text, ".", (name, fallback) => fallback ?? toReference(name));

/** A server's command, or its address alone, with no credential left. */
export function shownWords(server: ServerDefinition): string[] {
  const secrets = [...Object.values(server.env), ...Object.values(server.headers)].filter(
    (value) => /^[\w+=-]{8,}$/.test(value) && /[\dA-Z]/.test(value),
  );
  const withoutSecrets = (text: string) => secrets.reduce((clean, secret) => clean.replaceAll(secret, REDACTED), text);
  const words = (server.url ? [server.url] : server.command).map(withoutSecrets);
  const inPlace = redactArguments(words.map(withDefaults));
  // Redaction knows a plain reference for a placeholder, so the defaults are put back afterwards.
  const plain = redactArguments(words.map((word) => expandVariables(word, ".", (name) => toReference(name))));
  return plain.map((word, at) => {
    const defaults = new Map<string, string>();
    expandVariables(words[at] ?? "", ".", (name, fallback) => {
      if (fallback !== undefined && mayShow(name, fallback, inPlace[at] ?? "")) defaults.set(name, fallback);
      return "";
    });
    return word.replace(/\$\{(\w+)\}/g, (_, name) => toReference(name, defaults.get(name)));
  });
}

function shownValue(key: string, value: string): string {
  const inPlace = redactValue(withDefaults(value), key);
  const parts = value.split(REFERENCE);
  const isLiteral = (part: string, at: number) =>
    at % 2 === 0 && (parts.length === 1 ? part !== "" : !MERE_GLUE.test(part));
  const blanks = parts.filter(isLiteral).length;
  let blank = 0;
  return parts
    .map((part, at) => {
      if (isLiteral(part, at)) return blanks > 1 ? `<${key} part ${++blank}>` : `<${key}>`;
      if (at % 2 === 0 || /^\$\{(input:[\w.-]+|workspaceFolder)\}$/.test(part)) return part;
      const isVariable = expandVariables(part, "", () => "") === "";
      if (!isVariable) return `<${key}>`;
      return expandVariables(part, toReference("workspaceFolder"), (name, fallback) =>
        toReference(name, fallback !== undefined && mayShow(name, fallback, inPlace) ? fallback : undefined),
      );
    })
    .join("");
}

function shownTable(table: Record<string, string>): Record<string, string> | undefined {
  const rows = Object.entries(table).map(([key, value]) => [key, shownValue(key, value)]);
  return rows.length ? Object.fromEntries(rows) : undefined;
}

export function shownSettings(entry: JsonObject, server: ServerDefinition): ServerSettings {
  const shownPath = (path: string | undefined) =>
    path && redactText(expandVariables(path, ".", (name) => toReference(name)));
  const passed = Object.fromEntries(server.passedEnv.map((name) => [name, toReference(name)]));
  return {
    env: shownTable({ ...passed, ...server.env }),
    headers: shownTable(server.headers),
    cwd: shownPath(server.cwd),
    envFile: shownPath(asText(entry.envFile)),
    otherKeys: unlessEmpty(Object.keys(entry).filter((key) => !CARRIED_KEYS.has(key))),
  };
}
