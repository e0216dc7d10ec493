import type { Entry, Kind } from "../catalog/entry.ts";
import type { InspectRecord } from "../catalog/record.ts";
import type { CommandLine } from "../inspect/command-line.ts";
import type { Inspection, InspectRequest } from "../inspect/reply.ts";
import { terminalOn } from "../inspect/terminal.ts";
import { checkPageSize } from "../search/paging.ts";
import { best, type Ranking, rank } from "../search/rank.ts";
import type { Verdict } from "../trust/verdict.ts";
import { ArdError, usageError } from "../util/errors.ts";
import { asStrings, asText } from "../util/json.ts";
import { checkQuery, LIMITS } from "../util/limits.ts";
import { shorten } from "../util/text.ts";
import type { Feed } from "./feed.ts";
import { groupFilter, type Narrowing, rankedPage } from "./find.ts";
import { hitAt, type SearchHit, type Summary, summaryAt } from "./hits.ts";
import type { ListReply, ListRequest } from "./list.ts";
import { type Menu, menuOf } from "./menu.ts";
import { goneEntryNamed, type Place, type Target, targetNamed } from "./names.ts";
import { type Repository, repositoryOf } from "./repository.ts";
import { entryAt, groupAt, recordAt, repositoryAt, type Snapshot } from "./snapshot.ts";

export interface SearchRequest {
  text: string;
  /** Only these media types. */
  type?: string | string[];
  kind?: Kind | Kind[];
  /** Only this one of a registry's repositories. */
  repository?: string;
  pageSize?: number;
  pageToken?: string;
  /** False leaves the menu out. */
  menu?: boolean;
}

export interface SearchReply extends Menu {
  /** The folder that each `cwd` is counted from. */
  workspace?: string;
  totalResults: number;
  results: SearchHit[];
  pageToken?: string;
  /** Nothing matches well. */
  weak?: true;
  hint?: string;
  /** Why the answer may not be the best or the latest. */
  notice?: string;
}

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

const DEFAULT_PAGE_SIZE = 5;
/** The menu has at least the first of these sizes, and what the rows leave it up to the second. */
const MENU_CHARACTERS = [1200, 1800] as const;

function weakHint(hasMenu: boolean, { guide }: Repository): string {
  const first = hasMenu ? "Look through the menu, where it may go by another name" : "Try other words";
  return `No row matches these words well. ${first}; if that fails, read ${guide ?? "the project's own docs"}.`;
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
    const size = checkPageSize(request.pageSize, DEFAULT_PAGE_SIZE);
    const { snapshot, notice } = await this.feed.current();
    const accepts = groupFilter(snapshot, request);
    const ranking = await this.rank(snapshot, text, accepts);
    const { positions, nextToken } = rankedPage(
      snapshot,
      ranking,
      [text, [request.type ?? []].flat(), [request.kind ?? []].flat(), ...asStrings(request.repository)],
      size,
      request.pageToken,
    );
    const repository = repositoryOf(snapshot, request.repository);
    const hasMenu = request.menu !== false && !request.pageToken && snapshot.byImportance.length > 0;
    const limit = (LIMITS.searchReplyCharacters * Math.max(size, DEFAULT_PAGE_SIZE)) / DEFAULT_PAGE_SIZE;
    const reply = fitted(
      {
        workspace: repository.workspace,
        totalResults: ranking.matches.length,
        results: positions.map((position, at) => hitAt(snapshot, position, ranking, at === 0)),
        pageToken: nextToken,
        ...(ranking.isWeak && { weak: true, hint: weakHint(hasMenu, repository) }),
        notice: [notice, ranking.notice].filter(Boolean).join(" ") || undefined,
      },
      limit - MENU_CHARACTERS[0] - 300,
    );
    if (!hasMenu) return reply;
    const room = Math.min(limit - JSON.stringify(reply).length - 200, MENU_CHARACTERS[1]);
    const shown = positions.map((position) => ranking.parts?.get(position) ?? position);
    return { ...reply, ...menuOf(snapshot, ranking, shown, room, accepts) };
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

/** Shortens the longest descriptions until the reply is under the limit. */
function fitted(reply: SearchReply, limit: number): SearchReply {
  let result = reply;
  for (let length = 1200; length > 10 && JSON.stringify(result).length >= limit; length *= 0.8) {
    result = {
      ...reply,
      results: reply.results.map((hit) => ({ ...hit, description: shorten(hit.description, Math.floor(length)) })),
    };
  }
  return result;
}
