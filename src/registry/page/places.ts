// What the list held at each step of the history, and how far it was scrolled, so that Back returns to the same row.
import { type State, state } from "./state.ts";

const MOST_PLACES = 50;
const places = new Map<number, { pages: State["pages"]; inPane: number; inWindow: number }>();
let current: number = history.state ?? 0;

const pane = () => document.getElementById("browse");

/** To be called before the page is drawn for another step. Gives that step's id, for the history to keep. */
export function leavePlace(next: number = Date.now() + Math.random()): number {
  const pages = state.pages.filter(({ reply }) => reply);
  places.delete(current);
  places.set(current, { pages, inPane: pane()?.scrollTop ?? 0, inWindow: scrollY });
  if (places.size > MOST_PLACES) places.delete(places.keys().next().value ?? 0);
  current = next;
  return next;
}

/** The list of this step. One that is on the screen already is kept, as it may have grown since. */
export function rememberedPages(): State["pages"] {
  const pages = places.get(current)?.pages;
  return pages?.length && pages[0]?.path !== state.pages[0]?.path ? pages : state.pages;
}

export function restoreScroll(): void {
  const place = places.get(current);
  pane()?.scrollTo(0, place?.inPane ?? 0);
  scrollTo(0, place?.inWindow ?? 0);
}
