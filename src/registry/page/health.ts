import { type Failure, get } from "./api.ts";
import { type Health, reload, retry, state, update } from "./state.ts";

const EVERY_MS = 3000;
const PATIENCE_MS = 8000;
let checking: Promise<void> | undefined;

async function askForHealth(): Promise<void> {
  try {
    const health = await get<Health>("health", AbortSignal.timeout(PATIENCE_MS));
    update({ health, revision: health.revision ?? state.revision, outage: undefined });
    // What failed while the registry was away is fetched without being asked for.
    retry(({ hasEnded, failure }) => Boolean(hasEnded && failure?.isTemporary));
  } catch (failure) {
    update({ outage: failure as Failure });
  } finally {
    checking = undefined;
  }
}

function checkHealth(): Promise<void> {
  checking ??= askForHealth();
  return checking;
}

/** Asks again for what is missing, and keeps what can be read. */
export function tryAgain(): void {
  retry(() => true);
  void checkHealth();
}

/** Loads everything anew, but only from a registry that answers: an old list is better than none. */
export async function refresh(): Promise<void> {
  await checkHealth();
  if (!state.outage) reload();
}

/** Keeps looking, while the page is seen, for a rescan or a fault. */
export function watchHealth(): void {
  const look = () => document.hidden || checkHealth();
  setInterval(look, EVERY_MS);
  document.addEventListener("visibilitychange", look);
  look();
}
