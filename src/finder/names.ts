import { posix } from "node:path";
import { segmentsOf } from "../catalog/entry.ts";
import { splitPowerShellFolder } from "../inspect/powershell.ts";
import { POSIX_TERMINAL, SHELLS, terminalOn } from "../inspect/terminal.ts";
import { ownerOf } from "../search/inverted-index.ts";
import { BEST_BY_WORDS, best, rank } from "../search/rank.ts";
import { ArdError, type ErrorKind } from "../util/errors.ts";
import { asText } from "../util/json.ts";
import { oneLine } from "../util/text.ts";
import { groupFilter } from "./find.ts";
import { type Offer, offerAt, respellOffer, runOf, storedOfferAt } from "./offers.ts";
import { repositoryOf } from "./repository.ts";
import { entryAt, type Gone, groupAt, positionsOf, repositoryAt, type Snapshot } from "./snapshot.ts";

/** An entry, and the subcommand of it that was named. */
export interface Target {
  position: number;
  command?: string[];
}

/** An interpreter or an environment's wrapper, which people type in several ways. */
const STARTER = /^((uv|poetry|pdm|pipenv) run |\S*\/?(python[\d.]*|node|bash|sh) |\.\/)+/;

const withSlashes = (path: string) => (process.platform === "win32" ? path.replaceAll("\\", "/") : path);

/** The documents that a name may mean, by ever looser readings of it. */
function* readingsOf(
  snapshot: Snapshot,
  name: string,
  accepts: (position: number) => boolean,
): Generator<[documents: number[], isCommand?: boolean]> {
  const { index, identifiers } = snapshot;
  const offers = Array.from({ length: index.size }, (_, document) =>
    accepts(ownerOf(index, document)) ? offerAt(snapshot, document) : undefined,
  );
  const where = (test: (offer: Offer) => boolean) => offers.flatMap((offer, at) => (offer && test(offer) ? at : []));
  const ranking = rank(index, name.replace(/^\.\//, ""), accepts);
  const named = best(ranking, 50).filter(
    (each) => (ranking.scores[each] ?? 0) > BEST_BY_WORDS && !ranking.parts?.has(each),
  );
  const bare = (run: string) => run.replace(STARTER, "").replace(/^(npm|pnpm|yarn|bun|mise|composer) run /, "$1 ");

  yield [where((offer) => runOf(offer) === name), true];
  yield [named.filter((position) => entryAt(snapshot, position).displayName === name)];
  yield [identifiers.flatMap((identifier, at) => (identifier.endsWith(`:${name}`) ? at : []))];
  yield [named];
  // As the catalog spells it, or a reply for another shell. Off Windows they differ only in quotes and variables.
  const terminals = [POSIX_TERMINAL, ...SHELLS.map((shell) => terminalOn(process.platform, shell))];
  const isSpelledSo = (document: number) => {
    const stored = storedOfferAt(snapshot, document);
    return stored && terminals.some((terminal) => runOf(respellOffer(stored, terminal)) === name);
  };
  if (process.platform === "win32" || /['=]/.test(name)) yield [[...offers.keys()].filter(isSpelledSo), true];
  yield [where((offer) => bare(runOf(offer)) === bare(name)), true];
  yield [where((offer) => ` ${runOf(offer)}`.replace(/ \S*\//g, " ").endsWith(` ${bare(name)}`) || offer.end === name)];
  // A command with its arguments.
  const starts = where((offer) => bare(name).startsWith(`${bare(runOf(offer))} `));
  const lengthOf = (document: number) => bare(runOf(offers[document] as Offer)).length;
  yield [starts.filter((document) => lengthOf(document) === Math.max(...starts.map(lengthOf))), true];
}

/** A line without the `cd` that the terminal prints before a command. */
function splitFolder(line: string): { folder?: string; command: string } {
  const [, , folder, command = ""] = line.match(/^(?:cd (["']?)(.+?)\1 && )?(.*)/) ?? [];
  return splitPowerShellFolder(line) ?? { folder, command };
}

function ambiguityError(snapshot: Snapshot, name: string, documents: number[], kind?: ErrorKind): ArdError {
  const lines = documents.slice(0, 20).map((document) => {
    const offer = offerAt(snapshot, document);
    const position = ownerOf(snapshot.index, document);
    const whose = repositoryAt(snapshot, position);
    const about = [whose, offer && `${runOf(offer)}${offer.cwd ? `, in ${offer.cwd}` : ""}`].filter(Boolean).join(": ");
    return snapshot.identifiers[position] + (about && `  (${about})`);
  });
  return new ArdError(
    `${documents.length} entries are called ${JSON.stringify(name)}`,
    `Give one of:\n  ${lines.join("\n  ")}`,
    kind,
  );
}

/** The entry with this identifier. One that several repositories have is refused, as any choice might be wrong. */
export function positionOf(snapshot: Snapshot, identifier: string, accepts?: (position: number) => boolean) {
  const positions = positionsOf(snapshot, identifier).filter(accepts ?? (() => true));
  if (positions.length > 1) throw ambiguityError(snapshot, identifier, positions, "usage");
  return positions[0];
}

/** What tells twins apart, as a client sent it. */
export type Place = Partial<Record<"cwd" | "repository", unknown>>;

/** What is meant by an identifier or its end, a name, a path, or a command as a reply spells it. */
export function targetNamed(snapshot: Snapshot, given: string, { cwd, repository }: Place): Target | undefined {
  const accepts = groupFilter(snapshot, { repository }) ?? (() => true);
  const position = positionOf(snapshot, given, accepts);
  if (position !== undefined) return { position };
  if (given.startsWith("urn:") || given.length > 2000) return undefined;
  const { folder: moved = asText(cwd), command: name } = splitFolder(oneLine(given));
  const { workspace = "" } = repositoryOf(snapshot, asText(repository));
  const folder = moved && posix.join(withSlashes(moved).replace(withSlashes(workspace), "./"), "./");
  const isThere = (document: number) => `${offerAt(snapshot, document)?.cwd ?? "."}/` === (folder || "./");

  for (const [found, isCommand] of readingsOf(snapshot, name, accepts)) {
    const documents = found.filter((document) => accepts(ownerOf(snapshot.index, document)));
    // A reply leaves out the folder of a command at the root.
    const there = documents.filter(isThere);
    const [only, ...others] = folder || (there.length && isCommand) ? there : documents;
    if (only === undefined) continue;
    if (others.length) throw ambiguityError(snapshot, name, [only, ...others]);
    return { position: ownerOf(snapshot.index, only), command: offerAt(snapshot, only)?.command };
  }
  return undefined;
}

/** The entry of this identifier or name that a catalog lists, and that its checkout no longer holds. */
export function goneEntryNamed({ gone }: Snapshot, given: string): Gone | undefined {
  const tail = given.startsWith("urn:") ? segmentsOf(given).join(":") : given;
  return gone.find(({ identifier, names }) => identifier.endsWith(`:${tail}`) || names.includes(given));
}

/** The name of some entry that can be searched for and inspected. */
export function firstNameIn(snapshot: Snapshot): string | undefined {
  const position = snapshot.identifiers.findIndex((_, each) => !groupAt(snapshot, each).isSuspect);
  return position === -1 ? undefined : entryAt(snapshot, position).displayName;
}
