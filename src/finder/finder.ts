import type { Entry } from "../catalog/entry.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { CommandLine } from "../inspect/command-line.ts";
import type { Inspection, InspectRequest } from "../inspect/reply.ts";
import { terminalOn } from "../inspect/terminal.ts";
import { best, type Ranking, rank } from "../search/rank.ts";
import type { Verdict } from "../trust/verdict.ts";
import { ArdError, usageError } from "../util/errors.ts";
import { asText } from "../util/json.ts";
import { checkQuery } from "../util/limits.ts";
import { shorten } from "../util/text.ts";
import type { Feed } from "./feed.ts";
import { groupFilter, type Narrowing } from "./find.ts";
import { type Summary, summaryAt } from "./hits.ts";
import type { ListReply, ListRequest } from "./list.ts";
import { goneEntryNamed, type Place, type Target, targetNamed } from "./names.ts";
import type { SearchReply, SearchRequest } from "./search.ts";
import { searchReply } from "./search.ts";
import { entryAt, groupAt, recordAt, repositoryAt, type Snapshot } from "./snapshot.ts";

export type { SearchReply, SearchRequest };

/** Blends another signal into a ranking by words. */
export interface Blender {
  /** Starts the work that `blend` will need. */
  prepare(snapshot: Snapshot): unknown;
  blend(
    snapshot: Snapshot,
    text: string,
    byWords: Ranking,
    accepts?: (position: number) => boolean,
  ): Promise<Ranking & { notice?: string }>;
  close(): void;
}

/** Search, inspect and verify, the same for the terminal, MCP and HTTP. */
export class Finder {
  readonly feed: Feed;
  private readonly blender: Blender | undefined;

  constructor(feed: Feed, blender?: Blender) {
    this.feed = feed;
    this.blender = blender;
  }

  /** Does ahead what the first searches would wait for. A failure is reported to those searches. */
  async warmUp(): Promise<void> {
    try {
      const { snapshot } = await this.feed.current();
      this.blender?.prepare(snapshot);
    } catch (error) {
      if (!(error instanceof ArdError)) throw error;
    }
  }

  async rank(
    snapshot: Snapshot,
    text: string,
    accepts?: (position: number) => boolean,
  ): Promise<Ranking & { notice?: string }> {
    const byWords = rank(snapshot.index, text, accepts);
    return this.blender ? this.blender.blend(snapshot, text, byWords, accepts) : byWords;
  }

  async search(request: SearchRequest): Promise<SearchReply> {
    const text = checkQuery(request.text);
    const { snapshot, notice } = await this.feed.current();
    const accepts = groupFilter(snapshot, request);
    const ranking = await this.rank(snapshot, text, accepts);
    const notices = [notice, ranking.notice].filter(Boolean).join(" ") || undefined;
    return searchReply(snapshot, { ...request, text }, ranking, { accepts, notice: notices });
  }

  async list(request: ListRequest): Promise<ListReply> {
    const { snapshot, notice } = await this.feed.current();
    return { ...(await import("./list.ts")).listCommands(snapshot, request), notice };
  }

  /** Every entry, by its identifier. */
  async summaries(narrowing: Narrowing): Promise<Summary[]> {
    const { snapshot } = await this.feed.current();
    const positions = [...snapshot.identifiers.keys()].filter(groupFilter(snapshot, narrowing) ?? (() => true));
    return positions.map((position) => summaryAt(snapshot, position));
  }

  /** The entry's record as it is now, unless its text must be withheld. */
  async record(
    identifier: unknown,
    place: Place = {},
  ): Promise<{ entry: Entry; record: InspectRecord; command?: string[]; repository?: string; notice?: string }> {
    const { snapshot, position, command, notice } = await this.lookUp(identifier, place);
    const entry = entryAt(snapshot, position);
    const { checkout, findings: recordedFindings } = groupAt(snapshot, position);
    const recorded = recordAt(snapshot, position);
    const { freshRecord, recordOfEntry } = await import("./freshness.ts");
    const record = recorded ? await freshRecord(entry, recorded, checkout) : recordOfEntry(entry);
    const wasReadAgain = recorded && record.arguments !== recorded.arguments;
    const findings = wasReadAgain
      ? (await import("../trust/trusted-texts.ts")).reasonsToWithhold(entry, record)
      : recordedFindings;
    if (findings.length) {
      throw new ArdError(
        `${entry.identifier} is SUSPECT, so its text is withheld: ${findings.slice(0, 5).join("; ")}`,
        "Do not use it; tell the user. If they read it and find it honest, they can lift this with ard trust.",
      );
    }
    return { entry, record, command, repository: repositoryAt(snapshot, position), notice };
  }

  async inspect(
    identifier: unknown,
    request: InspectRequest,
    limit?: number,
  ): Promise<(Inspection | CommandLine) & { notice?: string }> {
    const terminal = terminalOn(process.platform, request.shell);
    const { entry, record, command, notice } = await this.record(identifier, request);
    const { below, inspectRecord } = await import("../inspect/reply.ts");
    return {
      ...inspectRecord(
        entry.identifier,
        record,
        below(command, request),
        limit && limit - (notice?.length ?? 0) - 20,
        terminal,
      ),
      notice,
    };
  }

  async verify(identifier: unknown): Promise<Verdict> {
    const { entry, record } = await this.unscreened(identifier);
    const { verdictOf } = await import("../trust/verdict.ts");
    return verdictOf(entry, record, { trusts: (await import("../trust/trusted-texts.ts")).isTrusted });
  }

  /** An entry and its record as they are now, whatever their text. They are to be judged, and never shown. */
  async unscreened(identifier: unknown): Promise<{ entry: Entry; record: InspectRecord | undefined }> {
    const { snapshot, position } = await this.lookUp(identifier);
    const { freshRecord } = await import("./freshness.ts");
    const [entry, recorded] = [entryAt(snapshot, position), recordAt(snapshot, position)];
    const { checkout } = groupAt(snapshot, position);
    const record = recorded && (await freshRecord(entry, recorded, checkout).catch(() => recorded));
    return { entry, record };
  }

  private async lookUp(given: unknown, place: Place = {}): Promise<Target & { snapshot: Snapshot; notice?: string }> {
    const identifier = asText(given)?.trim();
    if (!identifier) throw usageError("the identifier is missing or blank", "Give the identifier of a search result.");
    const { snapshot, notice } = await this.feed.current();
    const target = targetNamed(snapshot, identifier, place);
    if (target) return { ...target, snapshot, notice };
    const gone = goneEntryNamed(snapshot, identifier);
    if (gone) throw (await import("./freshness.ts")).goneError(gone.reason);
    const [near] = best(
      rank(
        snapshot.index,
        identifier.slice(-200).split(":").at(-1) ?? "",
        groupFilter(snapshot, { repository: place.repository }),
      ),
      1,
    );
    const hint =
      near === undefined
        ? "Search first, and give a result's identifier."
        : `Did you mean ${snapshot.identifiers[near]}? If not, search first.`;
    throw new ArdError(`unknown identifier: ${shorten(identifier, 300)}`, hint, "not-found");
  }

  close(): void {
    this.feed.close?.();
    this.blender?.close();
  }
}
