// The page's one state. The views only read it, and every reply in it belongs to the address beside it.
import type { Bucket, EntryReply, ListReply } from "../page-data/replies.ts";
import { type Address, addressNow, queryString } from "./address.ts";
import { type Failure, get } from "./api.ts";
import { currentToken } from "./token.ts";

/** One request, and how far it has come. It is replaced, never reused, so a late reply has nowhere to land. */
export interface Load<Reply> {
  path: string;
  controller: AbortController;
  reply?: Reply;
  failure?: Failure;
  isSlow?: boolean;
  hasEnded?: boolean;
}

export interface Health {
  revision?: string;
  sources: { name?: string; catalog?: string; error?: string }[];
}

/** What was entered for one entry. */
export interface Draft {
  command?: string;
  /** By field, as typed. */
  texts: Record<string, string>;
}

export interface State {
  address: Address;
  /** The pages of the list so far. */
  pages: Load<ListReply>[];
  /** The last counts, which keep the filters in their place while a list loads. */
  facets?: ListReply["facets"];
  showsAllTags?: boolean;
  tags?: Load<{ revision: string; tags: Bucket[] }>;
  entry?: Load<EntryReply>;
  drafts: Record<string, Draft>;
  health?: Health;
  /** Why the last look at the registry's health failed. */
  outage?: Failure;
  /** The revision of the registry's latest reply. */
  revision?: string;
  login?: "needed" | "refused";
}

const SLOW_MS = 4000;

export const state: State = { address: addressNow(), pages: [], drafts: {} };
let draw = () => {};

export const loadsOf = ({ pages, entry, tags }: State): Load<{ revision: string }>[] =>
  [...pages, entry, tags].filter((load) => load !== undefined);

function start<Reply extends { revision: string }>(path: string, delay = 0): Load<Reply> {
  const load: Load<Reply> = { path, controller: new AbortController() };
  const { signal } = load.controller;
  function settle(outcome: Partial<Load<Reply>>, change?: Partial<State>): void {
    if (signal.aborted) return;
    Object.assign(load, outcome);
    update(change);
  }
  const refused = (failure: Failure) =>
    failure.status === 401 && ({ login: currentToken() ? "refused" : "needed" } as const);
  setTimeout(() => {
    if (signal.aborted) return;
    const timer = setTimeout(() => settle({ isSlow: true }), SLOW_MS);
    get<Reply>(path, signal)
      .finally(() => clearTimeout(timer))
      .then(
        (reply) =>
          settle({ reply, failure: undefined, hasEnded: true }, { revision: reply.revision, outage: undefined }),
        (failure: Failure) => settle({ failure, hasEnded: true }, { ...refused(failure) }),
      );
  }, delay);
  return load;
}

const listQuery = ({ q, repository, kind, tag }: Address) => queryString({ q: q?.trim(), repository, kind, tag });

/** The request for this path: the one under way, or a new one. */
const loadOf = <Reply extends { revision: string }>(old: Load<Reply> | undefined, path: string, delay?: number) =>
  old?.path === path ? old : start<Reply>(path, delay);

/** Changes the state, asks for what its address now needs, and draws it. `delay` holds new requests back. */
export function update(change: Partial<State> = {}, delay = 0): void {
  const before = loadsOf(state);
  Object.assign(state, change);
  const { address, pages, showsAllTags } = state;
  const { entry, peer, q } = address;
  const first = loadOf(pages[0], `page/search?${listQuery(address)}`, delay);
  state.pages = first === pages[0] ? pages : [first];
  state.facets = first.reply?.facets ?? state.facets;
  state.tags = showsAllTags ? loadOf(state.tags, `page/tags?${listQuery({ ...address, tag: "" })}`, delay) : undefined;
  state.entry = entry ? loadOf(state.entry, `page/inspect?${queryString({ entry, peer, q: peer && q })}`) : undefined;
  const wanted = loadsOf(state);
  for (const load of before) if (!wanted.includes(load)) load.controller.abort();
  draw();
}

/** Asks for the next page of the list, or again for one that has not come. */
export function showMore(): void {
  const pages = state.pages.filter(({ reply }) => reply);
  const pageToken = pages.at(-1)?.reply?.pageToken;
  if (pageToken) update({ pages: [...pages, start(`${pages[0]?.path}&${queryString({ pageToken })}`)] });
}

/** Sends again each request that has no reply and that `isDue` picks. Its message stays until the new one ends. */
export function retry(isDue: (load: Load<unknown>) => boolean): void {
  function again<Reply extends { revision: string }>(load: Load<Reply>): Load<Reply> {
    if (load.reply || !isDue(load)) return load;
    load.controller.abort();
    return Object.assign(start<Reply>(load.path), { failure: load.failure });
  }
  const { pages, entry, tags } = state;
  update({ pages: pages.map(again), entry: entry && again(entry), tags: tags && again(tags) });
}

/** Forgets every reply, so that all are asked for again. What the reader has entered stays. */
export const reload = () => update({ pages: [], entry: undefined, tags: undefined, login: undefined });

export function begin(onChange: () => void): void {
  draw = onChange;
  update();
}
