import { dirname, resolve } from "node:path";
import { join, split } from "shlex";
import { type Entry, kindOf, listedIdentifierOf } from "../catalog/entry.ts";
import { type ParsedCatalog, parseRecord } from "../catalog/parse.ts";
import { readCatalog, readSidecar } from "../catalog/read.ts";
import type { InspectRecord } from "../catalog/record.ts";
import { buildIndex, type SearchDocument } from "../search/inverted-index.ts";
import { USUAL_IMPORTANCE } from "../search/rank.ts";
import { redactArguments, redactCommand, redactText } from "../trust/redact.ts";
import { screenText } from "../trust/screen.ts";
import { reasonsToWithhold } from "../trust/trusted-texts.ts";
import { asText, groupBy, type JsonObject } from "../util/json.ts";
import { compareText } from "../util/text.ts";
import { documentOf, documentOfSubcommand } from "./documents.ts";
import type { ListedJob } from "./jobs.ts";
import { byProjectAndJob } from "./jobs.ts";
import { isCommandKind, type Offer, offerOf, offerOfSubcommand, runOf } from "./offers.ts";
import type { Checkout } from "./reread.ts";
import { RowWriter } from "./rows.ts";
import type { Gone, Group, Snapshot } from "./snapshot.ts";

/** One catalog that goes into a snapshot. */
export interface Part extends ParsedCatalog {
  /** Its file or address. */
  origin: string;
  sidecar?: JsonObject;
  checkout?: Checkout;
  /** The workspace that its records name, for which the checkout stands. */
  writtenFor?: string;
  /** By identifier, how an entry's source has changed since the scan. */
  notes?: Record<string, string>;
  gone?: Gone[];
  /** What a registry calls it. */
  name?: string;
  /** All the identifiers that an entry answers to, where those are more than its record lists. */
  aliasesOf?(entry: Entry, answersTo: string[]): string[];
}

/** How much less a subcommand matters than the command above it. */
const STEP_DOWN = 0.08;

export const readPart = (path: string): Part => ({ ...readCatalog(path), sidecar: readSidecar(path), origin: path });

/** Where two parts list one identifier, the earlier has it. */
export function buildSnapshot(parts: Part[]): Snapshot {
  const warnings = parts.flatMap(({ origin, warnings }) => warnings.map((warning) => `${origin}: ${warning}`));
  const chosen = new Map<string, [Entry, Part]>();
  for (const part of parts) {
    for (const entry of part.entries) {
      const holder = chosen.get(entry.identifier)?.[1];
      if (screenText(entry.identifier).length)
        warnings.push(`${part.origin}: an entry was skipped: its identifier matches a known attack`);
      else if (holder) warnings.push(`${part.origin}: ${entry.identifier} was skipped: ${holder.origin} lists it too`);
      else chosen.set(entry.identifier, [entry, part]);
    }
  }
  const identifiers = [...chosen.keys()].sort(compareText);
  const [entries, records] = [new RowWriter(), new RowWriter()];
  const aliases = new Map<string, number[]>();
  const groups = new Map<string, Group & { id: number }>();
  const groupOf = new Uint32Array(identifiers.length);

  const offers = new RowWriter();
  const importance: number[] = [];
  const commands: number[] = [];
  const programs: [position: number, name: string, record: InspectRecord][] = [];
  const owners: number[] = [];
  const jobs: ListedJob[] = [];
  const hazards: number[] = [];
  const typed = new Set<string>();
  const placeOf = (offer: Offer) => `${offer.repository} ${offer.cwd} ${runOf(offer)}`;
  const partAt = (position: number) => chosen.get(identifiers[position] ?? "")?.[1];
  const repositoryAt = (position: number) => (parts.length > 1 ? partAt(position)?.name : undefined);
  const addOffer = (offer: Offer | undefined, weight: number, isOwn: boolean) => {
    if (isOwn && offer?.dangers?.some((effect) => effect !== "pushes-or-deploys")) hazards.push(importance.length);
    if (offer && !offer.command) typed.add(placeOf(offer));
    if (offer && !offer.needsCommand) commands.push(importance.length);
    offers.add(offer);
    importance.push(weight);
  };

  function* documents(): Generator<SearchDocument> {
    for (const [position, identifier] of identifiers.entries()) {
      const [listed, part] = chosen.get(identifier) as [Entry, Part];
      const { origin, sidecar, checkout, name: repository } = part;
      const [entry, record] = withoutCredentials(listed, parseRecord(sidecar?.[identifier]));
      if (record?.workspace) record.workspace = resolve(dirname(origin), record.workspace);
      if (record && checkout && record.workspace === part.writtenFor) record.workspace = checkout.options.workspace;
      const findings = reasonsToWithhold(entry, record);
      const isSuspect = findings.length > 0;
      const [type, kind] = [
        isSuspect && screenText(entry.type).length ? "application/octet-stream" : entry.type,
        kindOf(entry),
      ];
      const key = [type, kind, origin, ...findings].join("\0");
      const group = groups.get(key) ?? {
        id: groups.size,
        type,
        kind,
        origin,
        checkout,
        repository,
        isSuspect,
        findings,
        size: 0,
      };
      groups.set(key, group);
      group.size++;
      groupOf[position] = group.id;
      const answersTo = record?.answersTo ?? [];
      for (const alias of part.aliasesOf?.(entry, answersTo) ?? answersTo)
        aliases.set(alias, [...(aliases.get(alias) ?? []).filter((other) => partAt(other) !== part), position]);
      entries.add(entry);
      const stale = part.notes?.[listedIdentifierOf(entry)];
      records.add(
        record && {
          ...record,
          stale,
          terms: undefined,
          useTerms: undefined,
          codeTerms: undefined,
          otherJobs: undefined,
        },
      );
      const isCommand = record?.invoke && !isSuspect && isCommandKind(kind);
      const offer = isCommand ? { ...offerOf(record), repository: repositoryAt(position) } : undefined;
      addOffer(offer, record?.importance ?? USUAL_IMPORTANCE, !record?.commands);
      const place = { position, repository: repositoryAt(position) };
      if (isCommand) jobs.push(...(record.jobs ?? []).map((job) => ({ ...job, ...place })));
      if (record && !isSuspect)
        jobs.push(...(record.otherJobs ?? []).map((job) => ({ ...job, ...place, isKept: true })));
      if (isCommand && record.commands) programs.push([position, entry.displayName, record]);
      yield documentOf(entry, record);
    }
    for (const [position, name, record] of programs) {
      const argumentsOf = groupBy(record.arguments, ({ command = [] }) => command.join(" "));
      // A program with very many subcommands would crowd the contributors' tasks out of the menu.
      const crowd = Math.min(Math.floor((record.commands?.length ?? 0) / 40), 3);
      for (const subcommand of record.commands ?? []) {
        const weight = (importance[position] ?? 0) - STEP_DOWN * (subcommand.command.length + crowd);
        const offer = { ...offerOfSubcommand(record, subcommand), repository: repositoryAt(position) };
        // It may be an entry of its own too, as a Django command that the project overrides is.
        if (typed.has(placeOf(offer))) continue;
        addOffer(offer, Math.max(weight, 0), record.jobs !== undefined);
        owners.push(position);
        yield documentOfSubcommand(name, subcommand, argumentsOf.get(subcommand.command.join(" ")));
      }
    }
  }
  const index = {
    ...buildIndex(documents()),
    importance: Float32Array.from(importance),
    owners: Uint32Array.from(owners),
  };
  return {
    host: parts.find(({ host }) => host)?.host,
    repositories: parts.flatMap(({ name }) => name ?? []),
    identifiers,
    aliases,
    entries: entries.finish(),
    records: records.finish(),
    offers: offers.finish(),
    byImportance: Uint32Array.from(commands.sort((a, b) => (importance[b] ?? 0) - (importance[a] ?? 0) || a - b)),
    jobs: jobs.sort((a, b) => compareText(a.repository ?? "", b.repository ?? "") || byProjectAndJob(a, b)),
    hazards,
    groups: [...groups.values()],
    groupOf,
    index,
    gone: parts.flatMap(({ gone = [] }) => gone),
    warnings,
  };
}

function redactInvoke(invoke: string): string {
  try {
    const words = split(invoke);
    const clean = redactArguments(words);
    return clean.every((word, index) => word === words[index]) ? invoke : join(clean);
  } catch {
    return redactCommand(invoke);
  }
}

/** Other scanners copy a server's arguments and address as they stand. */
function withoutCredentials(entry: Entry, record: InspectRecord | undefined): [Entry, InspectRecord | undefined] {
  const invoke = asText(entry.metadata?.invoke);
  if (record?.source || !(invoke || record) || kindOf(entry) !== "mcp") return [entry, record];
  const metadata = invoke ? { ...entry.metadata, invoke: redactInvoke(invoke) } : entry.metadata;
  return [
    { ...entry, url: entry.url && redactText(entry.url), metadata },
    record && { ...record, invoke: redactInvoke(record.invoke) },
  ];
}
