import { type Kind, kindOf } from "../../catalog/entry.ts";
import type { SearchHit } from "../../finder/hits.ts";
import type { Inspection } from "../../inspect/reply.ts";
import { isAddress } from "../../inspect/terminal.ts";
import type { Catalogs } from "../../registry/client.ts";
import { reasonOf } from "../../util/errors.ts";
import { GOOD_QUERY } from "../../util/limits.ts";
import { folderIn, menuLines, pastable, warningsOf } from "../commands-view.ts";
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
  limit?: number;
  path?: string;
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

async function printHit(hit: SearchHit, workspace: string | undefined, catalogs: Catalogs): Promise<void> {
  const { run, cwd, effects = [], usage, example, after = [], repository, job } = hit;
  const way = run ? undefined : await wayTo(hit, catalogs);
  const title = run ? paint.cyan(`$ ${pastable(run, folderIn(workspace, cwd))}`) : paint.bold(hit.displayName);
  const milder = effects.filter((effect) => !warningsOf([effect]).length).map((effect) => effect.replaceAll("-", " "));
  const facts = [repository, run ? job : (kindOf(hit) ?? hit.type), ...milder].filter(Boolean).join(", ");
  const lines = [
    wrap(hit.description, 2),
    way && paint.cyan(way),
    ...after.map((command) => `first run: ${command}`),
    usage && wrap(`takes ${usage}`, 4),
    ...Object.entries(hit.arguments ?? {}).map(([name, help]) => wrap(`  ${name}  ${help}`, 6)),
    example && `example: ${example}`,
  ];
  const notes = [...warningsOf(effects), ...(facts ? [paint.dim(facts)] : [])];
  // As a comment, so that the whole line can be pasted.
  print(notes.length ? `${title}  ${paint.dim("#")} ${notes.join(" ")}` : title);
  print(lines.flatMap((line) => (line ? `  ${line}\n` : [])).join(""));
}

export const define: Definition = (command) =>
  withSemantic(withRegistry(command))
    .description(`Find a script, task, skill or MCP server. ${GOOD_QUERY}`)
    .argument("<words...>", "words of the command's name or help, with synonyms")
    .option("--path <path>", "put the commands of this file's or folder's project first")
    .addOption(kindOption())
    .option("--type <media-type>", "only entries of this media type; can be repeated", collect)
    .option("-n, --limit <count>", "how many results (default: the few best)", wholeNumber(1, 100))
    .option("--no-menu", "leave out the menu of other commands")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard search backup dump database", "ard search test --path web/src/cart.ts"))
    .action((words: string[], { kind, type, limit, menu, json, path, ...options }: Flags) =>
      usingCatalogs(patiently(options), async (finder) => {
        const { repository } = options;
        const reply = await finder.search({
          text: words.join(" "),
          kind,
          type,
          repository,
          path,
          pageSize: limit,
          menu,
        });
        if (json) return printJson(reply);
        if (reply.notice) warn(reply.notice);
        if (reply.weak)
          tell(
            reply.results.length
              ? "Nothing matches well. The nearest:\n"
              : "Nothing matches. `ard list` shows what there is.",
          );
        for (const hit of reply.results) await printHit(hit, reply.workspace, finder);
        if (reply.menu?.length) print(`${menuLines(reply.menu, reply.notShown)}\n`);
        if (reply.hint) tell(reply.hint);
        if (reply.weak && !options.url && !options.workspace && (options.catalog || process.env.ARD_CATALOG))
          tell("If the script is newer than the catalog, run ard-catalogize.");
        if (reply.totalResults > reply.results.length && !reply.weak)
          print(
            paint.dim(
              `${reply.results.length} of ${reply.totalResults} matches. \`ard inspect NAME\` shows one's arguments.`,
            ),
          );
      }),
    );
