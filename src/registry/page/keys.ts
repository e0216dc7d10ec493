import { NO_ENTRY } from "./address.ts";
import { go } from "./navigation.ts";
import { state } from "./state.ts";

export const searchBox = () => document.querySelector<HTMLInputElement>("#query");
export const listPane = () => document.querySelector<HTMLElement>("#browse");
export const rowLinks = () => [...document.querySelectorAll<HTMLElement>("#results a")];

/** There the list and an entry take turns, as in the style sheet. */
export const narrowScreen = matchMedia("(max-width: 48rem)");
export const isNarrow = () => narrowScreen.matches;

export function onKey(event: KeyboardEvent): void {
  if (state.login || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const stops = [searchBox(), ...rowLinks()];
  const at = stops.indexOf(document.activeElement as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !document.activeElement?.matches("input, textarea, select")) searchBox()?.select();
  else if (event.key === "Escape" && state.address.entry) go(NO_ENTRY);
  else if (step && at !== -1) stops[at + step]?.focus();
  else return;
  event.preventDefault();
}
