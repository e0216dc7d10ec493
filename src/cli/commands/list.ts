import { KIND_NAMES, type Kind, kindOf, segmentsOf } from "../../catalog/entry.ts";
import type { Summary } from "../../finder/hits.ts";
import type { ListReply, ListRequest } from "../../finder/list.ts";
import { isCommandKind } from "../../finder/offers.ts";
import type { Catalogs } from "../../registry/client.ts";
import { groupBy } from "../../util/json.ts";
import { count, oneLine, shorten } from "../../util/text.ts";
import { commandTable } from "../commands-view.ts";
import {
  type CatalogFlags,
  type Definition,
  examples,
  jsonOption,
  kindOption,
  usingCatalogs,
  withRegistry,
} from "../options.ts";
import { paint, print, printJson, table } from "../output.ts";

interface Flags extends CatalogFlags {
  kind?: Kind;
  commands?: boolean;
  folder?: string;
  json?: boolean;
}

async function everyPage(finder: Catalogs, request: ListRequest): Promise<ListReply> {
  const { pageToken, ...page } = await finder.list(request);
  const rest = pageToken ? (await everyPage(finder, { ...request, pageToken })).commands : [];
  return { ...page, commands: [...page.commands, ...rest] };
}

/** Skills and servers, which are not typed. */
function sectionOf(kind: Kind | undefined, entries: Summary[]): string {
  const namesakes = groupBy(entries, ({ displayName }) => displayName);
  const rows = entries.map(({ identifier, displayName, description }): [string, string] => [
    namesakes.get(displayName)?.length === 1 ? displayName : segmentsOf(identifier).slice(1).join(":") || identifier,
    shorten(oneLine(description), 140),
  ]);
  const title = [entries[0]?.repository, count(entries.length, kind ? KIND_NAMES[kind] : "other resource")];
  return `${paint.bold(title.filter(Boolean).join(": "))}\n${table(rows)}`;
}

/** The commands to type, and then whatever else the catalog holds. */
async function overview(finder: Catalogs, request: Pick<ListRequest, "kind" | "repository">): Promise<string> {
  const { commands, workspace } = await everyPage(finder, { ...request, subcommands: false });
  const isTyped = (entry: Summary) => commands.length > 0 && isCommandKind(kindOf(entry)) && !entry.verdict;
  const others = (await finder.summaries(request)).filter((entry) => !isTyped(entry));
  const sections = [...groupBy(others, (entry) => entry.repository).values()].flatMap((own) =>
    [...groupBy(own, kindOf)].map(([each, entries]) => sectionOf(each, entries)),
  );
  const typed = commands.length
    ? [`${paint.bold(count(commands.length, "command"))}\n${commandTable(commands, workspace)}`]
    : [];
  return [...typed, ...sections].join("\n\n") || "No entries.";
}

export const define: Definition = (command) =>
  withRegistry(command)
    .description("List the project's commands, the most important first, and then its skills and MCP servers.")
    .addOption(kindOption())
    .option("--commands", "list only the commands, each with its subcommands")
    .option("--folder <path>", "only the commands in this folder or below it")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard list --kind task"))
    .action(({ kind, commands, folder, json, ...options }: Flags) =>
      usingCatalogs(options, async (finder) => {
        const { repository } = options;
        if (commands || folder !== undefined) {
          const reply = await everyPage(finder, { kind, folder, repository });
          return json ? printJson(reply) : print(commandTable(reply.commands, reply.workspace) || "No commands.");
        }
        if (!json) return print(await overview(finder, { kind, repository }));
        const results = await finder.summaries({ kind, repository });
        printJson({ totalResults: results.length, results });
      }),
    );
