import { trimShared } from "../../util/trim-shared.ts";
import { type Address, addressNow, hrefOf, NO_ENTRY } from "./address.ts";
import { leavePlace, rememberedPages, restoreScroll } from "./places.ts";
import { state, update } from "./state.ts";

/** Typing waits this long before it asks. */
const TYPING_MS = 100;
/** After a pause this long, what is added or deleted is another search. */
const PAUSES_MS = { adding: 3000, deleting: 700 };

/** The last keystroke, while the place in the history is still the one that typing made. */
let typed: { at: number; wasDeletion: boolean } | undefined;

function moveTo(change: Address, how: "pushState" | "replaceState", delay?: number): void {
  const address = { ...state.address, ...change };
  if (hrefOf(address) !== hrefOf(state.address))
    history[how](how === "pushState" ? leavePlace() : history.state, "", hrefOf(address));
  update({ address }, delay);
}

/** Goes to a new place, which Back returns from. */
export function go(change: Address): void {
  typed = undefined;
  moveTo(change, "pushState");
}

/** Changes a detail of this place. */
export const amend = (change: Address) => moveTo(change, "replaceState");

/** How many characters an edit took out and put in, wherever the caret was. */
function editBetween(old: string, now: string) {
  const [removed, added] = [old.split(""), now.split("")];
  trimShared(removed, added);
  return { removed: removed.length, added: added.length };
}

/** One search is one place in the history, however many keys it took. */
export function type(q: string): void {
  const { removed, added } = editBetween(state.address.q ?? "", q);
  const at = performance.now();
  const pause = at - (typed?.at ?? -Infinity);
  const wasDeletion = added === 0;
  const goesOn = wasDeletion
    ? typed?.wasDeletion || (removed === 1 && pause < PAUSES_MS.deleting)
    : removed <= 1 && (typed?.wasDeletion || pause < PAUSES_MS.adding);
  typed = { at, wasDeletion };
  moveTo({ q, ...NO_ENTRY }, goesOn ? "replaceState" : "pushState", TYPING_MS);
}

export function followHistory(): void {
  // The browser would scroll before the rows are back.
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    typed = undefined;
    leavePlace(history.state ?? 0);
    update({ address: addressNow(), pages: rememberedPages() });
    restoreScroll();
  });
}
