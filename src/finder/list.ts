import { posix } from "node:path";
import type { Kind } from "../catalog/entry.ts";
import type { EffectName } from "../catalog/record.ts";
import { ownerOf } from "../search/inverted-index.ts";
import { cursorsIn, pageToken, resume, START } from "../search/paging.ts";
import { usageError } from "../util/errors.ts";
import { unique, unlessEmpty } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { tidy } from "../util/paths.ts";
import { oneLine, shorten } from "../util/text.ts";
import { groupFilter } from "./find.ts";
import { descriptionOf } from "./hits.ts";
import type { JobRow } from "./jobs.ts";
import { jobRows, pathInWorkspace } from "./jobs.ts";
import { type Offer, offerAt, runOf } from "./offers.ts";
import { repositoryOf } from "./repository.ts";
import { entryAt, recordAt, type Snapshot } from "./snapshot.ts";

export interface ListRequest {
  kind?: Kind | Kind[];
  /** Only the commands that run in this folder or below it, or whose file lies there. */
  folder?: string;
  /** False lists a program once, without its subcommands. */
  subcommands?: boolean;
  /** Only the jobs of the project that owns this file or folder. */
  path?: string;
  /** Only this one of a registry's repositories. */
  repository?: string;
  pageToken?: string;
}

export interface ListedCommand {
  run: string;
  /** From the reply's `workspace`; absent at the root. */
  cwd?: string;
  /** Whose it is, where there are several repositories. */
  repository?: string;
  description: string;
  /** Only those that call for care: it destroys data, is forbidden, or pushes or deploys. */
  effects?: EffectName[];
}

export interface ListReply {
  workspace?: string;
  /** On the first page. */
  jobs?: JobRow[];
  commands: ListedCommand[];
  pageToken?: string;
  /** Why the answer may not be the latest. */
  notice?: string;
}

export function commandAt(snapshot: Snapshot, document: number): ListedCommand {
  const position = ownerOf(snapshot.index, document);
  const offer: Offer = offerAt(snapshot, document) ?? { start: "", end: "" };
  const description = offer.command
    ? descriptionOf(recordAt(snapshot, position), offer.command)
    : entryAt(snapshot, position).description;
  const { cwd, repository } = offer;
  return {
    run: runOf(offer),
    cwd,
    ...(repository && { repository }),
    description: shorten(oneLine(description ?? ""), 140),
    effects: offer.dangers,
  };
}

function folderFilter(snapshot: Snapshot, folder: unknown, workspace = ""): (document: number) => boolean {
  if (typeof folder !== "string") throw usageError("folder must be a string", "Leave it out to list everything.");
  const start = posix.join(folder.replace(workspace, "").replace(/^\//, ""), "./");
  return (document) =>
    start === "./" ||
    [offerAt(snapshot, document)?.cwd, entryAt(snapshot, ownerOf(snapshot.index, document)).metadata?.path].some(
      (path) => `${path}/`.startsWith(start),
    );
}

/** One page of the repository's commands, the most important first. */
export function listCommands(snapshot: Snapshot, request: ListRequest): ListReply {
  const { kind, folder, repository, pageToken: token } = request;
  const accepts = groupFilter(snapshot, { kind, repository }) ?? (() => true);
  const { workspace } = repositoryOf(snapshot, repository);
  if (request.path !== undefined)
    return {
      workspace,
      jobs: jobRows(snapshot, { path: pathInWorkspace(request.path, workspace), repository }),
      commands: [],
    };
  const isInFolder = folderFilter(snapshot, folder ?? ".", workspace);
  const documents =
    request.subcommands === false
      ? unique([...snapshot.byImportance].map((each) => ownerOf(snapshot.index, each)))
      : [...snapshot.byImportance];
  const all = documents.filter((each) => accepts(ownerOf(snapshot.index, each)) && isInFolder(each));
  const query = ["list", [kind ?? []].flat(), folder ?? ".", ...(repository ? [repository] : [])];
  const [cursor = START] = cursorsIn(token, query, 1);
  const nameOf = (document: number) =>
    `${snapshot.identifiers[ownerOf(snapshot.index, document)]} ${offerAt(snapshot, document)?.end}`;
  const resumed = resume(cursor, all, nameOf);
  if (!resumed)
    throw usageError("the catalog has changed too much since this pageToken", "Start again, without pageToken.");

  const path = folder === undefined ? undefined : tidy(folder.replace(workspace ?? "", "").replace(/^\//, "") || ".");
  const jobs = token || kind ? undefined : unlessEmpty(jobRows(snapshot, { path, repository }));
  const commands: ListedCommand[] = [];
  // The token and a notice need room too.
  let left = LIMITS.listReplyCharacters - 1100 - (workspace?.length ?? 0) - (jobs ? JSON.stringify(jobs).length : 0);
  for (const document of resumed.rest) {
    const command = commandAt(snapshot, document);
    left -= JSON.stringify(command).length + 1;
    if (left < 0 && commands.length) break;
    commands.push(command);
  }
  const isLast = commands.length === resumed.rest.length;
  return {
    workspace,
    jobs,
    commands,
    pageToken: isLast ? undefined : pageToken(query, [resumed.after(commands.length)]),
  };
}
