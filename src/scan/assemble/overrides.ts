import { spellingsOf } from "../../catalog/identifier.ts";
import { CONFIG_FILE, type Config } from "../../config/config.ts";
import type { Resource } from "../../plugins/resource.ts";
import { redactText } from "../../trust/redact.ts";
import { mapStrings } from "../../util/json.ts";
import { oneLine } from "../../util/text.ts";
import type { Report } from "../report.ts";
import { SKIP_REASONS } from "../walk/rules.ts";

const tailOf = (identifier: string) => identifier.split(":").slice(3).join(":");

/** Whether a config's word for an entry means this one: its identifier, that identifier from the kind on, or its file. */
export function isNamedBy(key: string, identifier: string, path: unknown): boolean {
  return spellingsOf(key).includes(identifier) || tailOf(identifier) === key || path === key.replace(/^\.\//, "");
}

/** Applies the `entries` of the config: hides some, and gives others a better description, tags and queries. */
export function applyOverrides(
  identifiers: Map<Resource, string>,
  entries: Config["entries"] = {},
  report: Report,
): void {
  const all = [...identifiers];
  for (const [key, written] of Object.entries(entries)) {
    const { hide, description, tags = [], queries = [] } = mapStrings(written, (text) => redactText(oneLine(text)));
    const named = all.filter(([resource, identifier]) => isNamedBy(key, identifier, resource.path));
    if (!named.length) {
      const meant = all.find(([{ name }]) => name === key)?.[1];
      const hint = meant ? `; did you mean "${tailOf(meant)}"?` : "";
      report.warn(CONFIG_FILE, `entries: ${JSON.stringify(key)} names no entry${hint}`);
    }
    for (const [resource] of named) {
      if (hide && identifiers.delete(resource)) report.skip(key, SKIP_REASONS.hidden);
      resource.description = description ?? resource.description;
      resource.tags = [...tags, ...(resource.tags ?? [])];
      resource.queries = [...queries, ...(resource.queries ?? [])];
      // An entry holds five queries at most; search gets them all.
      if (queries.length > 5) resource.record.useTerms = [resource.record.useTerms, ...queries.slice(5)].join(" ");
    }
  }
}
