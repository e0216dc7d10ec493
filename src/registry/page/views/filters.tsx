import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isKind, KIND_NAMES } from "../../../catalog/entry.ts";
import type { Bucket, FilterName } from "../../page-data/replies.ts";
import { NO_ENTRY } from "../address.ts";
import { go } from "../navigation.ts";
import { type State, update } from "../state.ts";
import { Awaited } from "./parts.tsx";

const MOST_TAGS = 200;
/** This much of the chip before the chosen one stays in view, to show that there are more. */
const PEEK_PIXELS = 24;

export function filterLabel(name: FilterName, value: string): string {
  if (name === "tag") return `#${value}`;
  return name === "kind" && isKind(value) ? KIND_NAMES[value] : value;
}

function Chips({ state, name, buckets }: { state: State; name: FilterName; buckets: Bucket[] }) {
  const chosen = state.address[name];
  const all = chosen && !buckets.some(({ value }) => value === chosen) ? [{ value: chosen }, ...buckets] : buckets;
  const isCounted = state.pages[0]?.reply !== undefined;
  return all.map(({ value, count }: Bucket) => (
    <button
      key={value}
      type="button"
      aria-pressed={value === chosen}
      onClick={() => go({ [name]: value === chosen ? "" : value, ...NO_ENTRY })}
    >
      {filterLabel(name, value)} <span class={isCounted ? "count" : "count unknown"}>{count}</span>
    </button>
  ));
}

function AllTags({ state }: { state: State }) {
  const [part, setPart] = useState("");
  const { tags: load } = state;
  const wanted = part.trim().replace(/^#/, "").toLowerCase();
  const tags = (load?.reply?.tags ?? []).filter(({ value }) => value.toLowerCase().includes(wanted));
  // A tag that is typed in full comes first, however many others hold it.
  if (wanted) tags.sort((a, b) => a.value.length - b.value.length);
  return (
    <>
      <input
        type="search"
        aria-label="Find a tag"
        placeholder="Find a tag"
        value={part}
        onInput={(event) => setPart(event.currentTarget.value)}
      />
      <div class="chips all-tags">
        <Chips state={state} name="tag" buckets={tags.slice(0, MOST_TAGS)} />
        {tags.length > MOST_TAGS && <small>Type to find the other {tags.length - MOST_TAGS}.</small>}
        {load?.reply && !tags.length && <small>No tag holds that.</small>}
      </div>
      {load && !load.reply && <Awaited load={load} onRetry={() => update({ tags: undefined })} />}
    </>
  );
}

/** One labelled row of chips. */
function FilterRow({ id, label, children }: { id: string; label: string; children: ComponentChildren }) {
  const row = useRef<HTMLElement>(null);
  const lastPlace = useRef<string | undefined>(undefined);
  // On a phone the row scrolls sideways. It follows the chosen chip when that moves, and otherwise stays where it was put.
  useLayoutEffect(() => {
    const chosen = row.current?.querySelector<HTMLElement>("[aria-pressed=true]");
    const place = chosen ? `${chosen.offsetLeft} ${chosen.offsetWidth}` : undefined;
    if (chosen && place !== lastPlace.current) row.current?.scrollTo(chosen.offsetLeft - PEEK_PIXELS, 0);
    lastPlace.current = place;
  });
  return (
    <div class="filter">
      <small id={`${id}-label`}>{label}</small>
      <nav id={id} ref={row} class="chips" aria-labelledby={`${id}-label`}>
        {children}
      </nav>
    </div>
  );
}

export function Filters({ state }: { state: State }) {
  const { facets, showsAllTags, pages, address } = state;
  const { repository = [], kind = [], tag = [] } = facets ?? {};
  return (
    <>
      {(repository.length > 1 || address.repository) && (
        <FilterRow id="repositories" label="Repository">
          <Chips state={state} name="repository" buckets={repository} />
        </FilterRow>
      )}
      <FilterRow id="kinds" label="Kind">
        <Chips state={state} name="kind" buckets={kind} />
      </FilterRow>
      <FilterRow id="tags" label="Tag">
        {showsAllTags ? <AllTags state={state} /> : <Chips state={state} name="tag" buckets={tag} />}
        {(showsAllTags || Boolean(pages[0]?.reply?.otherTags)) && (
          <button
            type="button"
            aria-expanded={Boolean(showsAllTags)}
            onClick={() => update({ showsAllTags: !showsAllTags })}
          >
            {showsAllTags ? "Fewer tags" : "All tags…"}
          </button>
        )}
      </FilterRow>
    </>
  );
}
