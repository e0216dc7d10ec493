import { KIND_NAMES, type Kind, kindOf } from "../../catalog/entry.ts";
import { groupFilter } from "../../finder/find.ts";
import { summaryAt } from "../../finder/finder.ts";
import type { FinderOptions } from "../../finder/open.ts";
import { groupBy } from "../../util/json.ts";
import { count, firstSentence, shorten } from "../../util/text.ts";
import { type Definition, examples, jsonOption, kindOption, usingFinder, withCatalog } from "../options.ts";
import { paint, print, printJson, table } from "../output.ts";

export const define: Definition = (command) =>
  withCatalog(command)
    .description("List what the catalog holds.")
    .addOption(kindOption())
    .addOption(jsonOption())
    .addHelpText("after", examples("ard list --kind task"))
    .action(({ kind, json, ...options }: FinderOptions & { kind?: Kind; json?: boolean }) =>
      usingFinder(options, async ({ feed }) => {
        const { snapshot } = await feed.current();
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
            shorten(firstSentence(description), 140),
          ]);
          return `${paint.bold(count(entries.length, each ? KIND_NAMES[each] : "other resource"))}\n${table(rows)}`;
        });
        print(sections.join("\n\n") || "No entries.");
      }),
    );
