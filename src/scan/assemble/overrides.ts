import { spellingsOf } from "../../catalog/identifier.ts";
import { CONFIG_FILE, type Config } from "../../config/config.ts";
import type { Resource } from "../../plugins/resource.ts";
import { shellCommand } from "../../plugins/sources/shared/shell-command.ts";
import { redactCommand, redactText } from "../../trust/redact.ts";
import { tidy } from "../../util/paths.ts";
import { oneLine } from "../../util/text.ts";
import type { Settings } from "../options.ts";
import type { Report } from "../report.ts";
import { SKIP_REASONS } from "../walk/rules.ts";
import { nameAll } from "./identifiers.ts";

type Override = NonNullable<Config["entries"]>[string];

const tailOf = (identifier: string) => identifier.split(":").slice(3).join(":");
const clean = (text: string) => redactText(oneLine(text));

/** Whether a config's word for an entry means this one: its identifier, that identifier from the kind on, or its file. */
export function isNamedBy(key: string, identifier: string, path: unknown): boolean {
  return spellingsOf(key).includes(identifier) || tailOf(identifier) === key || path === key.replace(/^\.\//, "");
}

function overridden(
  resource: Resource,
  { hide, description, tags = [], queries = [], run, cwd, effects }: Override,
): Resource {
  const { argv, invoke } = run ? shellCommand(redactCommand(oneLine(run))) : resource.record;
  // An entry holds five queries at most; search gets them all.
  const further = queries.slice(5).map(clean);
  return {
    ...resource,
    isHidden: hide || resource.isHidden,
    description: description ? clean(description) : resource.description,
    tags: [...tags.map(clean), ...(resource.tags ?? [])],
    queries: [...queries.map(clean), ...(resource.queries ?? [])],
    configuredEffects: effects ?? resource.configuredEffects,
    record: {
      ...resource.record,
      argv,
      invoke,
      // A command that the config spells out is typed at the root, unless the config says where.
      cwd: cwd ? tidy(cwd) : run ? "." : resource.record.cwd,
      ...(run && { note: undefined }),
      ...(effects && { effects: effects.map((effect) => ({ effect, path: CONFIG_FILE, line: 1 })) }),
      ...(further.length && { terms: [resource.record.terms, ...further].join(" ") }),
    },
  };
}

/** The `entries` of the config, which hide some entries and replace what was read of others. */
export class Overrides {
  private readonly settings: Settings;
  private readonly report: Report;
  private readonly unused: Set<string>;
  private readonly seen = new Map<string, string>();

  constructor(settings: Settings, report: Report) {
    this.settings = settings;
    this.report = report;
    this.unused = new Set(Object.keys(settings.entries ?? {}));
  }

  /** The resources in their order. One that is hidden stays among them, since what it does counts for its callers. */
  apply(resources: Resource[]): Resource[] {
    const overrides = Object.entries(this.settings.entries ?? {});
    if (!overrides.length) return resources;
    return [...nameAll(resources, this.settings)].map(([resource, identifier]) => {
      if (!this.seen.has(resource.name)) this.seen.set(resource.name, identifier);
      const own = overrides.filter(([key]) => isNamedBy(key, identifier, resource.path));
      for (const [key, { hide }] of own) {
        this.unused.delete(key);
        if (hide) this.report.skip(key, SKIP_REASONS.hidden);
      }
      return own.reduce((changed, [, override]) => overridden(changed, override), resource);
    });
  }

  warnOfUnused(): void {
    for (const key of this.unused) {
      const meant = this.seen.get(key);
      const hint = meant ? `; did you mean "${tailOf(meant)}"?` : "";
      this.report.warn(CONFIG_FILE, `entries: ${JSON.stringify(key)} names no entry${hint}`);
    }
  }
}
