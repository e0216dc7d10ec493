import { KIND_NAMES, type Kind, kindOf } from "../../catalog/entry.ts";
import { groupFilter } from "../../finder/find.ts";
import type { Finder } from "../../finder/finder.ts";
import { summaryAt } from "../../finder/hits.ts";
import type { ListReply, ListRequest } from "../../finder/list.ts";
import type { FinderOptions } from "../../finder/open.ts";
import { groupBy } from "../../util/json.ts";
import { count, oneLine, shorten } from "../../util/text.ts";
import { commandTable } from "../commands-view.ts";
import { type Definition, examples, jsonOption, kindOption, usingFinder, withCatalog } from "../options.ts";
import { paint, print, printJson, table } from "../output.ts";

interface Flags extends FinderOptions {
  kind?: Kind;
  commands?: boolean;
  folder?: string;
  json?: boolean;
}

async function everyPage(finder: Finder, request: ListRequest): Promise<ListReply> {
  const { pageToken, ...page } = await finder.list(request);
  const rest = pageToken ? (await everyPage(finder, { ...request, pageToken })).commands : [];
  return { ...page, commands: [...page.commands, ...rest] };
}

export const define: Definition = (command) =>
  withCatalog(command)
    .description("List what the catalog holds.")
    .addOption(kindOption())
    .option("--commands", "list the commands to type, subcommands too, the most important first")
    .option("--folder <path>", "only the commands in this folder or below it")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard list --kind task"))
    .action(({ kind, commands, folder, json, ...options }: Flags) =>
      usingFinder(options, async (finder) => {
        if (commands || folder !== undefined) {
          const reply = await everyPage(finder, { kind, folder });
          return json ? printJson(reply) : print(commandTable(reply.commands, reply.workspace) || "No commands.");
        }
        const { snapshot } = await finder.feed.current();
        const positions = [...snapshot.identifiers.keys()].filter(
          groupFilter(snapshot, undefined, kind) ?? (() => true),
        );
        const results = positions.map((position) => summaryAt(snapshot, position));
        if (json) return printJson({ totalResults: results.length, results });
        const sections = [...groupBy(results, kindOf)].map(([each, entries]) => {
          const namesakes = groupBy(entries, ({ displayName }) => displayName);
          const rows = entries.map(({ identifier, displayName, description }): [string, string] => [
            namesakes.get(displayName)?.length === 1
              ? displayName
              : identifier.split(":").slice(4).join(":") || identifier,
            shorten(oneLine(description), 140),
          ]);
          return `${paint.bold(count(entries.length, each ? KIND_NAMES[each] : "other resource"))}\n${table(rows)}`;
        });
        print(sections.join("\n\n") || "No entries.");
      }),
    );
