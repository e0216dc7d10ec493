import { ArdError } from "../util/errors.ts";
import { asArray, asObject, asStrings, asText, isObject, type JsonObject, unlessEmpty } from "../util/json.ts";
import { lineAt } from "../util/text.ts";
import type { Entry } from "./entry.ts";
import type { Argument, Dependencies, InspectRecord, ProjectJob, ServerSettings } from "./record.ts";
import { EFFECTS, JOBS } from "./record.ts";

export interface ParsedCatalog {
  host: JsonObject | undefined;
  entries: Entry[];
  /** One for each entry that was left out. */
  warnings: string[];
}

/** The error gives the line and never the text there, which could be a secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.includes("\0")) throw new ArdError("not UTF-8 text (is it saved as UTF-16?)");
    const position = String(error).match(/position (\d+)/)?.[1];
    throw new ArdError(`not valid JSON${position ? ` (line ${lineAt(text, Number(position))})` : ""}`);
  }
}

/** Reads anybody's catalog, skipping bad entries singly. */
export function parseCatalog(document: unknown): ParsedCatalog {
  if (!isObject(document) || !Array.isArray(document.entries)) {
    throw new ArdError('not an ARD catalog: it has no "entries" list');
  }
  const entries = new Map<string, Entry>();
  const warnings: string[] = [];
  for (const [index, row] of document.entries.entries()) {
    const entry = parseEntry(row);
    if (typeof entry === "string") warnings.push(`entry ${index + 1} skipped: ${entry}`);
    else if (entries.has(entry.identifier)) warnings.push(`entry ${index + 1} skipped: its identifier is used twice`);
    else entries.set(entry.identifier, entry);
  }
  return { host: isObject(document.host) ? document.host : undefined, entries: [...entries.values()], warnings };
}

/** The entry, with optional fields of the wrong shape removed, or what is wrong with it. */
export function parseEntry(row: unknown): Entry | string {
  if (!isObject(row)) return "it is not an object";
  const identifier = asText(row.identifier);
  const displayName = asText(row.displayName);
  // Early catalogs call the type `mediaType`.
  const type = asText(row.type) ?? asText(row.mediaType);
  if (!identifier) return "it has no identifier";
  if (!displayName) return "it has no displayName";
  if (!type) return "it has no type";

  const entry: Entry = { ...row, identifier, displayName, type };
  for (const key of ["description", "url"]) if (key in entry && typeof entry[key] !== "string") delete entry[key];
  for (const key of ["metadata", "data"]) if (key in entry && !isObject(entry[key])) delete entry[key];
  for (const key of ["tags", "aliases", "capabilities", "representativeQueries"]) {
    if (key in entry) entry[key] = asStrings(entry[key]);
  }
  return entry;
}

/** A sidecar's value in the shape that the rest of the code relies on, whoever wrote it. */
export function parseRecord(row: unknown): InspectRecord | undefined {
  if (!isObject(row)) return undefined;
  const objects = (value: unknown) => asArray(value).filter(isObject);
  const strings = (value: unknown) => unlessEmpty(asStrings(value));
  const text = (value: unknown) => asText(value) ?? "";
  const stamp = (source: JsonObject) => ({
    path: text(source.path),
    line: typeof source.line === "number" ? source.line : undefined,
    sha256: text(source.sha256),
  });
  const checked: Partial<Record<keyof InspectRecord, unknown>> = {
    invoke: text(row.invoke),
    description: text(row.description),
    workspace: text(row.workspace),
    arguments: objects(row.arguments).flatMap(parseArgument),
    commands: unlessEmpty(
      objects(row.commands).map((sub) => ({
        ...sub,
        command: asStrings(sub.command),
        description: text(sub.description),
        effects: Array.isArray(sub.effects) ? objects(sub.effects) : undefined,
      })),
    ),
    tools: unlessEmpty(
      objects(row.tools).map((tool) => ({ name: text(tool.name), description: text(tool.description) })),
    ),
    examples: unlessEmpty(objects(row.examples).filter((example) => asText(example.commandLine))),
    effects: unlessEmpty(objects(row.effects)),
    jobs: unlessEmpty(objects(row.jobs).flatMap(parseJob)),
    otherJobs: unlessEmpty(objects(row.otherJobs).flatMap(parseJob)),
    expands: asText(row.expands) ?? strings(row.expands),
    settings: isObject(row.settings) ? parseSettings(row.settings) : undefined,
    stale: undefined,
    dialect: isObject(row.dialect) ? row.dialect : undefined,
    importance: typeof row.importance === "number" ? row.importance : undefined,
    dependencies: isObject(row.dependencies) ? parseDependencies(row.dependencies) : undefined,
    source: asText(asObject(row.source).path) && stamp(asObject(row.source)),
    otherSources: unlessEmpty(objects(row.otherSources).map(stamp)),
  };
  for (const key of ["argv", "env", "answersTo", "after", "unheededFlags"] as const) checked[key] = strings(row[key]);
  for (const key of [
    "cwd",
    "note",
    "wrapper",

    "usageText",
    "passThrough",
    "directInvoke",
    "terms",
    "useTerms",
    "codeTerms",
  ] as const)
    checked[key] = asText(row[key]);
  // The scope is about the whole scan, and no part of how to use this entry.
  const { scannedWith, ...record } = row;
  return { ...record, ...checked } as InspectRecord;
}

function parseJob(row: JsonObject): ProjectJob[] {
  const job = JOBS.find((each) => each === row.job);
  const run = asText(row.run);
  if (!job || !run) return [];
  const project = asObject(row.project);
  const variants = asArray(row.variants)
    .map(asObject)
    .map((each) => ({ pattern: asText(each.pattern) ?? "", run: asText(each.run) ?? "" }));
  return [
    {
      job,
      run,
      cwd: asText(row.cwd),
      after: unlessEmpty(asStrings(row.after)),
      effects: unlessEmpty(EFFECTS.filter((effect) => asStrings(row.effects).includes(effect))),
      source: asText(row.source) ?? "",
      reason: asText(row.reason),
      variants: unlessEmpty(variants.filter((each) => each.pattern && each.run)),
      members: isObject(row.members) ? parseTexts(row.members) : undefined,
      project: {
        folder: asText(project.folder) ?? ".",
        ecosystem: asText(project.ecosystem) ?? "",
        endings: asStrings(project.endings),
        rank: Number(project.rank) || 0,
        isMember: project.isMember === true || undefined,
      },
      isLocal: row.isLocal === true || undefined,
    },
  ];
}

const parseTexts = (table: unknown) =>
  Object.fromEntries(
    Object.entries(asObject(table)).filter((row): row is [string, string] => typeof row[1] === "string"),
  );

const parseDependencies = (row: JsonObject): Dependencies =>
  Object.fromEntries(Object.entries(row).map(([key, table]) => [key, parseTexts(table)]));

const parseSettings = ({ env, headers, cwd, envFile, otherKeys }: JsonObject): ServerSettings => ({
  env: isObject(env) ? parseTexts(env) : undefined,
  headers: isObject(headers) ? parseTexts(headers) : undefined,
  cwd: asText(cwd),
  envFile: asText(envFile),
  otherKeys: unlessEmpty(asStrings(otherKeys)),
});

function parseArgument(row: JsonObject): Argument[] {
  const name = asText(row.name);
  if (!name) return [];
  const argument = {
    ...row,
    name,
    kind: row.kind === "positional" ? "positional" : "option",
    help: asText(row.help) ?? "",
  } as Argument;
  if ("key" in row) argument.key = asText(row.key);
  if ("flags" in row) argument.flags = unlessEmpty(asStrings(row.flags));
  if ("command" in row) argument.command = unlessEmpty(asStrings(row.command));
  if (!Array.isArray(row.choices)) delete argument.choices;
  return [argument];
}
