import type { SearchReply, SearchRequest } from "./finder/finder.ts";
import type { ListReply, ListRequest } from "./finder/list.ts";
import { type FinderOptions, openFinder } from "./finder/open.ts";
import type { CommandLine } from "./inspect/command-line.ts";
import type { Inspection } from "./inspect/reply.ts";
import type { Shell } from "./inspect/terminal.ts";
import type { Verdict } from "./trust/verdict.ts";
import type { JsonObject } from "./util/json.ts";

export type { Catalog, Entry, Kind } from "./catalog/entry.ts";
export type { Argument, InspectRecord } from "./catalog/record.ts";
export type { SearchHit } from "./finder/hits.ts";
export type { ScanOptions } from "./scan/options.ts";
export { type CatalogizeResult, catalogize } from "./scan/scan.ts";
export { ArdError } from "./util/errors.ts";
export type {
  CommandLine,
  FinderOptions as OpenOptions,
  Inspection,
  ListReply,
  ListRequest,
  SearchReply,
  SearchRequest,
  Verdict,
};

/** A catalog that follows its file, or its repository. Each method rejects with an `ArdError` for a wrong request. */
export interface OpenCatalog {
  search(request: SearchRequest): Promise<SearchReply>;
  /** The repository's commands, the most important first. */
  list(request?: ListRequest): Promise<ListReply>;
  /** `identifier` may be a name or a command too, and `cwd` tells twins apart. `command` is a subcommand's path. With `schema`, the arguments come as a JSON Schema. */
  inspect(
    identifier: string,
    options?: { command?: string[]; schema?: boolean; cwd?: string; shell?: Shell },
  ): Promise<Inspection>;
  /** Checks values, by the arguments' keys, and builds the command that passes them, quoted for `shell` or else for this system's. */
  commandLine(
    identifier: string,
    values: JsonObject,
    options?: { command?: string[]; cwd?: string; shell?: Shell },
  ): Promise<CommandLine>;
  verify(identifier: string): Promise<Verdict>;
  close(): void;
}

/** Opens a catalog file, or a repository to scan. With no options it looks where `ard-mcp` does. */
export async function openCatalog(options: FinderOptions = {}): Promise<OpenCatalog> {
  const finder = await openFinder(options);
  return {
    search: (request) => finder.search(request),
    list: (request = {}) => finder.list(request),
    inspect: (identifier, { command, schema, cwd, shell } = {}) =>
      finder.inspect(identifier, { command, schema, cwd, shell }) as Promise<Inspection>,
    commandLine: (identifier, values, { command, cwd, shell } = {}) =>
      finder.inspect(identifier, { command, cwd, shell, values: values ?? {} }) as Promise<CommandLine>,
    verify: (identifier) => finder.verify(identifier),
    close: () => finder.close(),
  };
}
