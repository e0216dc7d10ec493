import { type Failure, get } from "./api.ts";
import { type Health, reload, state, update } from "./state.ts";

const EVERY_MS = 3000;
const PATIENCE_MS = 8000;
let isChecking = false;

async function checkHealth(): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  try {
    const health = await get<Health>("health", AbortSignal.timeout(PATIENCE_MS));
    update({ health, revision: health.revision ?? state.revision, outage: undefined });
  } catch (failure) {
    update({ outage: failure as Failure });
  } finally {
    isChecking = false;
  }
}

export function tryAgain(): void {
  reload();
  void checkHealth();
}

/** Keeps looking, while the page is seen, for a rescan or a fault. */
export function watchHealth(): void {
  const look = () => document.hidden || checkHealth();
  setInterval(look, EVERY_MS);
  document.addEventListener("visibilitychange", look);
  look();
}
