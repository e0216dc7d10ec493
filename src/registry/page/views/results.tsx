import { useLayoutEffect, useRef } from "preact/hooks";
import { KIND_NAMES } from "../../../catalog/entry.ts";
import { unique } from "../../../util/json.ts";
import { count } from "../../../util/text.ts";
import { FILTERS, type ListReply, type Row } from "../../page-data/replies.ts";
import { type Address, addressOfRow, entryKey, NO_FILTER } from "../address.ts";
import { refresh, tryAgain } from "../health.ts";
import { listPane, rowLinks } from "../keys.ts";
import { go } from "../navigation.ts";
import { type State, showMore } from "../state.ts";
import { EffectBadges } from "./effects.tsx";
import { filterLabel } from "./filters.tsx";
import { Awaited, Link, Notice } from "./parts.tsx";

export const originOf = ({ kind, type, repository, isFromPeer, repositoryAtPeer }: Row) =>
  [kind ? KIND_NAMES[kind] : type, isFromPeer ? `${repository} (peer)` : repository, repositoryAtPeer]
    .filter(Boolean)
    .join(" · ");

const keyOf = (row: Row) => entryKey(addressOfRow(row));

export const Rows = ({ rows, id, open }: { rows: Row[]; id?: string; open?: string }) => (
  <ul id={id} class="rows">
    {rows.map((row, at) => (
      <li key={keyOf(row)} class={row.isWeak ? "weak" : undefined}>
        {row.isWeak && at > 0 && !rows[at - 1]?.isWeak && <h2>Weak matches</h2>}
        <Link to={addressOfRow(row)} aria-current={keyOf(row) === open}>
          <strong>{row.name}</strong> <small>{originOf(row)}</small> <EffectBadges effects={row.effects} />
          <span class="about">{row.description}</span>
          {row.run && <code>{row.run}</code>}{" "}
          {row.path && !row.run?.includes(row.path) && <small>from {row.path}</small>}
        </Link>
      </li>
    ))}
  </ul>
);

function summaryOf({ total, unfiltered, isWeak, facets }: ListReply, rows: Row[], address: Address): string {
  const filters = FILTERS.flatMap((name) => (address[name] ? filterLabel(name, address[name]) : []));
  if (address.repository && !address.q?.trim() && !facets.repository.some(({ value }) => value === address.repository))
    return `The filter ${address.repository} is none of this registry's repositories. If it is a peer, type words to search it.`;
  if (!rows.length && filters.length)
    return `Nothing matches with the filter ${filters.join(", ")}.${unfiltered ? ` Without it: ${count(unfiltered, "entry", "entries")}.` : ""}`;
  if (!rows.length) return address.q?.trim() ? "Nothing matches. Try other words." : "This registry has no entries.";
  if (isWeak) return "Nothing matches well. The nearest:";
  const ofPeers = rows.filter((row) => row.isFromPeer && !row.isWeak).length;
  const own = address.q?.trim() ? count(total, "good match", "good matches") : count(total, "entry", "entries");
  return ofPeers ? `${own} here, and ${ofPeers} shown from peers` : own;
}

/** The foot of the list. */
function More({ pages }: Pick<State, "pages">) {
  const last = pages.at(-1);
  if (!last || (!last.reply && pages.length === 1)) return null;
  if (last.failure?.status === 400)
    return (
      <Notice action="Start again" onAct={refresh}>
        The catalog has changed too much to go on with this list.
      </Notice>
    );
  return (
    <>
      {!last.reply && <Awaited load={last} onRetry={showMore} />}
      {last.reply?.pageToken && (
        <button id="more" type="button" onClick={showMore}>
          Show more
        </button>
      )}
    </>
  );
}

export function Results({ state: { pages, address, entry } }: { state: State }) {
  const [first] = pages;
  const replies = pages.flatMap(({ reply }) => reply ?? []);
  // An entry whose place has changed may come on two pages.
  const rows = [...new Map(replies.flatMap((reply) => reply.rows).map((row) => [keyOf(row), row])).values()];
  // A peer's rows are judged apart, so a good one may have a lower score than a weak one of ours.
  rows.sort((a, b) => Number(a.isWeak ?? false) - Number(b.isWeak ?? false));
  const silent = unique(replies.flatMap(({ silentPeers }) => silentPeers));
  const open = entryKey({ ...address, entry: entry?.reply?.entry?.identifier ?? address.entry });

  // The button that asked for more rows is gone, so its focus goes to the first of them.
  const shown = useRef({ first, length: 0 });
  useLayoutEffect(() => {
    const hasGrown = shown.current.first === first && shown.current.length > 0;
    const isLost = document.activeElement === document.body || document.activeElement === listPane();
    if (hasGrown && isLost) rowLinks()[shown.current.length]?.focus();
    shown.current = { first, length: rows.length };
  }, [first, rows.length]);

  return (
    <>
      <p id="status" role="status" class={first?.reply?.isWeak ? "problem" : ""}>
        {first?.reply && summaryOf(first.reply, rows, address)}
      </p>
      {first?.reply && !rows.length && FILTERS.some((name) => address[name]) && (
        <button type="button" onClick={() => go(NO_FILTER)}>
          Clear the filters
        </button>
      )}
      {first && !first.reply && <Awaited load={first} onRetry={tryAgain} />}
      {silent.length > 0 && (
        <Notice action="Try again" onAct={refresh}>
          No answer from the peer {silent.join(", ")}, so its entries are missing.
        </Notice>
      )}
      <Rows id="results" rows={rows} open={open} />
      <More pages={pages} />
    </>
  );
}
