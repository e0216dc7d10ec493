import type { Finder } from "../finder/finder.ts";
import { repositoryOf } from "../finder/repository.ts";
import { positionsOf, recordAt } from "../finder/snapshot.ts";
import { below, inspectRecord } from "../inspect/reply.ts";
import { terminalOn } from "../inspect/terminal.ts";
import type { Operations } from "../mcp/tools.ts";
import { ArdError, usageError } from "../util/errors.ts";
import { shorten } from "../util/text.ts";
import { publicRecord, withoutLocalPaths } from "./public-entry.ts";
import type { Settings } from "./settings.ts";
import { Table } from "./table.ts";

/** The finder's operations, less whatever would tell others about this machine. */
export function operationsOf(finder: Finder, { showsPaths }: Settings): Operations {
  async function shareable<Reply extends { workspace?: string }>(reply: Reply): Promise<Reply> {
    if (showsPaths) return reply;
    const { snapshot } = await finder.feed.current();
    return snapshot.repositories.reduce(
      (shown, name) => withoutLocalPaths(shown, repositoryOf(snapshot, name).workspace, false),
      { ...reply, workspace: undefined } as Reply,
    );
  }
  return {
    async list(request) {
      const { repositories } = (await finder.feed.current()).snapshot;
      // Every repository's root project would claim the path.
      if (request.path && request.path !== "." && !request.repository && repositories.length > 1)
        throw usageError("a path needs a repository", `Name one of: ${repositories.join(", ")}.`);
      return shareable(await finder.list(request));
    },
    verify: (identifier) => finder.verify(identifier),

    async search(request) {
      const reply = await finder.search(request);
      const table = Table.of((await finder.feed.current()).snapshot);
      const results = reply.results.map((hit) => {
        const [position] = positionsOf(table.snapshot, hit.identifier);
        if (position === undefined) return hit;
        const { description = "" } = hit.command ? hit : table.entryAt(position);
        const isCut = description.length > hit.description.length && hit.description.endsWith("…");
        const shown = { ...hit, description: isCut ? shorten(description, hit.description.length) : description };
        return showsPaths ? shown : withoutLocalPaths(shown, recordAt(table.snapshot, position)?.workspace, false);
      });
      return shareable({ ...reply, results });
    },

    async inspect(identifier, request, limit) {
      // Of a client on another machine, only its shell tells what system it has.
      const { shell } = terminalOn(process.platform, request.shell);
      const terminal = { shell, isWindows: showsPaths ? process.platform === "win32" : shell === "powershell" };
      try {
        const { entry, record, command, repository, notice } = await finder.record(identifier, request);
        // Only an entry with a record of its own has a `cwd`.
        const shown = showsPaths && record.cwd ? record : publicRecord(entry, record);
        const reply = inspectRecord(
          entry.identifier,
          shown,
          below(command, request),
          limit && limit - (notice?.length ?? 0) - 20,
          terminal,
        );
        if (shown !== record) Object.assign(reply, { workspace: undefined });
        return { ...reply, repository, notice };
      } catch (error) {
        // An entry that is SUSPECT, or that cannot be started, is no fault of the server's.
        const isOurFault = await finder.feed.current().then(
          () => false,
          () => true,
        );
        throw error instanceof ArdError && error.kind === "failed" && !isOurFault
          ? new ArdError(error.message, error.hint, "usage")
          : error;
      }
    },
  };
}
