import { mainCommands } from "../finder/list.ts";
import { snapshotOf } from "../finder/open.ts";
import { repositoryOf } from "../finder/repository.ts";
import { ArdError } from "../util/errors.ts";
import { commandTable } from "./commands-view.ts";
import { paint, print } from "./output.ts";

/** What plain `ard` shows above its help. Outside a repository that is nothing. */
export async function showMainCommands(): Promise<void> {
  try {
    const snapshot = await snapshotOf({});
    const table = commandTable(mainCommands(snapshot, 10), repositoryOf(snapshot).workspace);
    if (table) print(`${paint.bold("This repository's main commands")}\n${table}\n`);
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
  }
}
