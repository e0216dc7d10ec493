import { type Entry, isKind, KIND_NAMES } from "../../catalog/entry.ts";
import type { InspectRecord } from "../../catalog/record.ts";
import { reasonOf } from "../../util/errors.ts";
import { count } from "../../util/text.ts";
import { call } from "./api.ts";
import { byId, h } from "./dom.ts";
import { entryView, labelOf } from "./entry-view.ts";

/** All of the page's state is in its address. */
type State = Partial<Record<"q" | "kind" | "tag" | "entry" | "command", string>>;
type Bucket = { value: string; count: number };
type Rows = { results?: Entry[]; items?: Entry[]; pageToken?: string };

const PAGE_SIZE = 30;
const TYPING_MS = 120;
const [input, list, pane, more] = [byId<HTMLInputElement>("query"), byId("results"), byId("entry"), byId("more")];
const stateNow = (): State => Object.fromEntries(new URLSearchParams(location.search));
const addressOf = (change: State) =>
  `?${new URLSearchParams(Object.entries({ ...stateNow(), ...change }).filter(([, value]) => value))}`;
const shown = { list: "", entry: "" };
let listing: Promise<void> | undefined;
let typing: ReturnType<typeof setTimeout> | undefined;

function go(change: State, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", addressOf(change).replace(/^\?$/, location.pathname));
  render();
}

function linkTo(change: State, ...children: (HTMLElement | string)[]): HTMLAnchorElement {
  const onclick = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(change);
  };
  return h("a", { href: addressOf(change), onclick }, children);
}

function markOpenRow(): void {
  for (const link of list.querySelectorAll("a"))
    link.ariaCurrent = String(link.dataset.identifier === stateNow().entry);
}

function rowOf(entry: Entry): HTMLElement {
  const link = linkTo(
    { entry: entry.identifier, command: "" },
    h("strong", {}, entry.displayName),
    h("small", {}, labelOf(entry)),
    h("span", {}, entry.description),
  );
  link.dataset.identifier = entry.identifier;
  return h("li", {}, link);
}

function showChips(id: string, key: "kind" | "tag", buckets: Bucket[]): void {
  const [chosen, focused] = [stateNow()[key], document.activeElement?.id];
  const all =
    chosen && !buckets.some(({ value }) => value === chosen) ? [{ value: chosen, count: 0 }, ...buckets] : buckets;
  const chipOf = ({ value, count: size }: Bucket) =>
    h(
      "button",
      {
        type: "button",
        id: `${key}-${value}`,
        ariaPressed: String(value === chosen),
        onclick: () => go({ [key]: value === chosen ? "" : value }),
      },
      `${key === "kind" && isKind(value) ? KIND_NAMES[value] : `#${value}`} ${size}`,
    );
  byId(id).replaceChildren(...all.map(chipOf));
  if (focused?.startsWith(`${key}-`)) document.getElementById(focused)?.focus();
}

function fetchRows(
  text: string | undefined,
  filter: Record<string, string | undefined>,
  pageToken?: string,
): Promise<Rows> {
  if (text) return call("search", { query: { text, filter }, federation: "none", pageSize: PAGE_SIZE, pageToken });
  const clauses = Object.entries(filter).flatMap(([key, value]) =>
    value ? `${key}=${value.includes("'") ? `"${value}"` : `'${value}'`}` : [],
  );
  return call(
    `agents?${new URLSearchParams({ filter: clauses.join(" AND "), orderBy: "displayName", pageSize: String(PAGE_SIZE), pageToken: pageToken ?? "" })}`,
  );
}

async function showList({ q, kind, tag: tags }: State, isCurrent: () => boolean): Promise<void> {
  const text = q?.trim() || undefined;
  const facetsOf = async (filter: object, ...fields: string[]) => {
    const facets = fields.map((field) => ({ field, limit: field === "tags" ? 8 : 1000 }));
    return (
      await call<{ facets: Record<string, { buckets: Bucket[] }> }>("explore", {
        query: { text, filter },
        resultType: { facets },
      })
    ).facets;
  };
  function append({ results, items, pageToken }: Rows): void {
    if (!isCurrent()) return;
    const added = (results ?? items ?? []).map(rowOf);
    list.append(...added);
    if (document.activeElement === more) added[0]?.querySelector("a")?.focus();
    markOpenRow();
    more.hidden = !pageToken;
    more.onclick = () => {
      const again = more.onclick;
      more.onclick = null;
      fetchRows(text, { kind, tags }, pageToken).then(append, (error) => {
        more.onclick ??= again;
        byId("status").textContent = failureOf(error);
      });
    };
  }
  // Kinds are counted without the chosen kind, so that one can switch between them.
  const [rows, wide, narrow] = await Promise.all([
    fetchRows(text, { kind, tags }),
    facetsOf({ tags }, "kind"),
    facetsOf({ kind, tags }, "tags", "type"),
  ]);
  if (!isCurrent()) return;
  const total = narrow.type?.buckets.reduce((sum, bucket) => sum + bucket.count, 0) ?? 0;
  showChips("kinds", "kind", wide.kind?.buckets ?? []);
  showChips("tags", "tag", narrow.tags?.buckets ?? []);
  byId("status").textContent = total ? count(total, "entry", "entries") : "Nothing matches. Try other words.";
  list.replaceChildren();
  append(rows);
}

async function showEntry(identifier: string, isCurrent: () => boolean): Promise<void> {
  const encoded = encodeURIComponent(identifier);
  const [entry, record] = await Promise.all([
    call<Entry>(`agents/${encoded}`).catch(reasonOf),
    call<InspectRecord>(`inspect?identifier=${encoded}`).catch(reasonOf),
  ]);
  if (!isCurrent()) return;
  const back = Object.assign(linkTo({ entry: "", command: "" }, "← Results"), { className: "back" });
  function draw(): void {
    pane.replaceChildren(
      back,
      ...(typeof entry === "string"
        ? [h("p", { className: "problem" }, entry)]
        : entryView(entry, record, stateNow().command ?? "", onCommand)),
    );
  }
  function onCommand(command: string): void {
    go({ command }, "replaceState");
    draw();
    byId("subcommand").focus();
  }
  draw();
  pane.scrollTop = 0;
  pane.focus();
  if (typeof entry !== "string") document.title = `${entry.displayName} · ARD registry`;
}

const failureOf = (error: unknown) => `The registry gave no answer: ${reasonOf(error)}`;

function showFailure(error: unknown): void {
  byId("status").textContent = failureOf(error);
  shown.list = "";
}

/** Draws what the address says. An answer that has been overtaken is dropped. */
function render(): void {
  const state = stateNow();
  const [listKey, { entry = "" }] = [JSON.stringify([state.q, state.kind, state.tag]), state];
  const before = { ...shown };
  Object.assign(shown, { list: listKey, entry });
  if (listKey !== before.list) listing = showList(state, () => shown.list === listKey).catch(showFailure);
  if (entry && entry !== before.entry) showEntry(entry, () => shown.entry === entry).catch(showFailure);
  if (!entry) {
    const hadFocus = pane.contains(document.activeElement);
    pane.replaceChildren();
    document.title = "ARD registry";
    if (hadFocus) (list.querySelector<HTMLElement>('[aria-current="true"]') ?? input).focus();
  }
  markOpenRow();
}

function searchTyped(): void {
  clearTimeout(typing);
  go({ q: input.value, entry: "", command: "" }, "replaceState");
}

/** Enter may come before the results for what was typed. */
async function openFirst(): Promise<void> {
  if (input.value !== (stateNow().q ?? "")) searchTyped();
  clearTimeout(typing);
  const asked = shown.list;
  await listing;
  if (shown.list === asked) list.querySelector("a")?.click();
}

function onKey(event: KeyboardEvent): void {
  if (byId<HTMLDialogElement>("login").open) return;
  const stops = [input, ...list.querySelectorAll("a")];
  const at = stops.indexOf(document.activeElement as HTMLInputElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !document.activeElement?.matches("input, textarea, select")) input.select();
  else if (event.key === "Escape" && stateNow().entry) go({ entry: "", command: "" });
  else if (event.key === "Enter" && at === 0 && !event.isComposing) void openFirst();
  else if (step && at !== -1) stops[at + step]?.focus();
  else return;
  event.preventDefault();
}

function restore(): void {
  input.value = stateNow().q ?? "";
  render();
}

input.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(searchTyped, TYPING_MS);
};
addEventListener("popstate", restore);
addEventListener("keydown", onKey);
input.focus();
restore();
