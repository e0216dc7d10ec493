import { type Kind, kindOf } from "../../catalog/entry.ts";
import type { SearchHit } from "../../finder/hits.ts";
import type { Inspection } from "../../inspect/reply.ts";
import { isAddress } from "../../inspect/terminal.ts";
import type { Catalogs } from "../../registry/client.ts";
import { reasonOf } from "../../util/errors.ts";
import { folderIn, menuLines, pastable } from "../commands-view.ts";
import {
  type CatalogFlags,
  collect,
  type Definition,
  examples,
  jsonOption,
  kindOption,
  patiently,
  usingCatalogs,
  wholeNumber,
  withRegistry,
  withSemantic,
} from "../options.ts";
import { paint, print, printJson, tell, warn, wrap } from "../output.ts";

interface Flags extends CatalogFlags {
  kind?: Kind;
  type?: string[];
  limit: number;
  menu: boolean;
  json?: boolean;
}

/** How to reach an entry that is no command of the repository's: a skill, a server, or another publisher's. */
async function wayTo(hit: SearchHit, catalogs: Catalogs): Promise<string | undefined> {
  try {
    const { invoke, cwd, url, note } = (await catalogs.inspect(hit.identifier, {})) as Inspection & { url?: string };
    return invoke && !isAddress(invoke) ? `$ ${pastable(invoke, cwd)}` : invoke || url || note;
  } catch (error) {
    // A withheld entry's description has said why already.
    return hit.verdict ? "If you have read it and it is honest: ard trust NAME" : reasonOf(error);
  }
}

export const define: Definition = (command) =>
  withSemantic(withRegistry(command))
    .description("Find a script, task, skill or MCP server by describing the job.")
    .argument("<words...>", "the job, in plain words")
    .addOption(kindOption())
    .option("--type <media-type>", "only entries of this media type (repeats)", collect)
    .option("-n, --limit <count>", "how many results", wholeNumber(1, 100), 5)
    .option("--no-menu", "leave out the menu of other commands")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard search back up the database"))
    .action((words: string[], { kind, type, limit, menu, json, ...options }: Flags) =>
      usingCatalogs(patiently(options), async (finder) => {
        const { repository } = options;
        const reply = await finder.search({ text: words.join(" "), kind, type, repository, pageSize: limit, menu });
        if (json) return printJson(reply);
        if (reply.notice) warn(reply.notice);
        if (reply.weak)
          tell(
            reply.results.length
              ? "Nothing matches well. The nearest:\n"
              : "Nothing matches. `ard list` shows what there is.",
          );
        for (const hit of reply.results) {
          const invoke = hit.run
            ? `$ ${pastable(hit.run, folderIn(reply.workspace, hit.cwd))}`
            : await wayTo(hit, finder);
          const name = [hit.displayName, ...(hit.command ?? [])].join(" ");
          const facts = [
            ...(hit.repository ? [hit.repository] : []),
            kindOf(hit) ?? hit.type,
            `score ${hit.score}`,
            ...(hit.effects ?? []),
          ];
          print(`${paint.bold(name)}  ${paint.dim(facts.join(", "))}`);
          print(
            [
              wrap(hit.description, 2),
              paint.cyan(invoke ?? ""),
              hit.usage ? wrap(`takes ${hit.usage}`, 4) : [],
              paint.dim(hit.identifier),
            ]
              .flat()
              .map((line) => `  ${line}\n`)
              .join(""),
          );
        }
        if (reply.menu?.length) print(`${menuLines(reply.menu, reply.notShown)}\n`);
        if (reply.hint) tell(reply.hint);
        if (reply.weak && !options.url && !options.workspace && (options.catalog || process.env.ARD_CATALOG))
          tell("If the script is newer than the catalog, run ard-catalogize.");
        if (reply.totalResults > limit && !reply.weak)
          print(paint.dim(`${limit} of ${reply.totalResults} matches. \`ard inspect NAME\` shows one's arguments.`));
      }),
    );
