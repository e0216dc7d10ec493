import { briefingOf, writeBriefing } from "../finder/briefing.ts";
import { snapshotOf } from "../finder/open.ts";
import { ArdError } from "../util/errors.ts";
import { paint, print } from "./output.ts";

/** What plain `ard` shows above its help. Outside a project that is nothing. */
export async function showBriefing(): Promise<void> {
  try {
    const lines = writeBriefing(briefingOf(await snapshotOf({})));
    const painted = lines.replace(/`([^`]*)`/g, (_, command: string) => paint.cyan(command)).replace(/^- /gm, "  ");
    if (lines) print(`${paint.bold("How to work in this project, from its root")}\n${painted}\n`);
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
  }
}
