import { join, quote } from "shlex";
import { effectsOfCommand } from "../catalog/effects.ts";
import type { Kind } from "../catalog/entry.ts";
import type { EffectName, InspectRecord, Subcommand } from "../catalog/record.ts";
import { respell, type Terminal, terminalOn } from "../inspect/terminal.ts";
import { unlessEmpty } from "../util/json.ts";
import { rowAt } from "./rows.ts";
import type { Snapshot } from "./snapshot.ts";

/** One thing to type: an entry, or one of its subcommands. `start`, a space and `end` make the command. */
export interface Offer {
  /** What its siblings start with too, such as `make`. It may be empty. */
  start: string;
  end: string;
  /** From the workspace; absent at the root. */
  cwd?: string;
  /** Whose it is, where there are several. */
  repository?: string;
  /** A subcommand's path. */
  command?: string[];
  /** It does nothing without a further subcommand, so only those are on the menu. */
  needsCommand?: boolean;
  /** Those of its effects that no list may leave unsaid. */
  dangers?: EffectName[];
}

const DANGERS: EffectName[] = ["destroys-data", "forbidden", "pushes-or-deploys"];

const dangersOf = (record: InspectRecord, command?: string[]) => {
  const effects = effectsOfCommand(record, command);
  return unlessEmpty(DANGERS.filter((danger) => effects.some(({ effect }) => effect === danger)));
};

export const runOf = ({ start, end }: Offer) => `${start} ${end}`.trim();

/** Skills are read and servers are mounted, so neither is a command. */
export const isCommandKind = (kind: Kind | undefined) => kind === "script" || kind === "task" || kind === "cli";

function folderOf({ cwd = ".", workspace }: InspectRecord): string | undefined {
  const folder = workspace && `${cwd}/`.startsWith(`${workspace}/`) ? cwd.slice(workspace.length + 1) : cwd;
  return folder && folder !== "." ? folder : undefined;
}

export function offerOf(record: InspectRecord): Offer {
  const { invoke, argv = [], source } = record;
  const last = argv.length > 1 ? quote(argv.at(-1) ?? "") : invoke.match(/^[^"'\\]* ([^ "'\\]+)$/)?.[1];
  // A command from the docs is no runner with a name after it.
  const isSplit = last && !last.startsWith("-") && source?.line === undefined && invoke.endsWith(` ${last}`);
  const [start, end] = isSplit ? [invoke.slice(0, -last.length - 1), last] : ["", invoke];
  return {
    start,
    end,
    cwd: folderOf(record),
    needsCommand: (record.commands && record.needsCommand) || undefined,
    dangers: dangersOf(record),
  };
}

export function offerOfSubcommand(record: InspectRecord, { command, needsCommand }: Subcommand): Offer {
  const { invoke, directInvoke, passThrough } = record;
  const start = directInvoke ?? (passThrough ? `${invoke} ${passThrough}` : invoke);
  return {
    start,
    end: join(command),
    cwd: folderOf(record),
    command,
    needsCommand: needsCommand || undefined,
    dangers: dangersOf(record, command),
  };
}

export function respellOffer(offer: Offer, terminal: Terminal): Offer {
  const run = respell(runOf(offer), terminal);
  if (run === runOf(offer)) return offer;
  const start = respell(offer.start, terminal);
  return run.startsWith(`${start} `)
    ? { ...offer, start, end: run.slice(start.length + 1) }
    : { ...offer, start: "", end: run };
}

/** As the catalog spells it, for a POSIX shell. */
export const storedOfferAt = (snapshot: Snapshot, document: number) => rowAt<Offer>(snapshot.offers, document);

const parsed = new WeakMap<Snapshot, Map<number, Offer | undefined>>();

/** By its document in the index, spelled for this system. What is withheld, or is no command, has none. */
export function offerAt(snapshot: Snapshot, document: number): Offer | undefined {
  const known = parsed.get(snapshot) ?? new Map<number, Offer | undefined>();
  parsed.set(snapshot, known);
  if (!known.has(document)) {
    const stored = storedOfferAt(snapshot, document);
    known.set(document, stored && respellOffer(stored, terminalOn(process.platform)));
  }
  return known.get(document);
}
