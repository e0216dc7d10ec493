import { type Command, InvalidArgumentError, Option } from "commander";
import { KINDS } from "../catalog/entry.ts";
import type { Finder } from "../finder/finder.ts";
import { currentCheckout } from "../finder/locate.ts";
import { type FinderOptions, openFinder } from "../finder/open.ts";
import type { Catalogs } from "../registry/client.ts";
import { warn } from "./output.ts";

/** Describes one command on the `Command` that it is given. Its action loads what it needs. */
export type Definition = (command: Command) => Command;

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Such as `90s`, `15m`, `2h` or `1d`, in seconds. A bare number is seconds. */
export function duration(text: string): number {
  const [, amount, unit = "s"] = text.match(/^(\d+(?:\.\d+)?) ?(s|m|h|d)?(?:ec|in)?$/) ?? [];
  const seconds = Number(amount) * SECONDS[unit as "s"];
  if (seconds > 0 && seconds <= 24 * SECONDS.d) return seconds;
  throw new InvalidArgumentError("It must be a time such as 90s, 15m, 2h or 1d, and at most 24d.");
}

export { examples, jsonOption } from "./help.ts";
export const workspaceOption = () =>
  new Option("--workspace <folder>", "the repository (default: this git repository, else this folder)");
export const kindOption = () => new Option("--kind <kind>", "only entries of this kind").choices(KINDS);

export const withCatalog: Definition = (command) =>
  command
    .option(
      "--catalog <file>",
      "read this catalog file (default: $ARD_CATALOG, or else scan the project that you are in)",
    )
    .option("--workspace <folder>", "scan this project; nothing is written there");

/** For the commands that editors start from a config, which can then hold no path. */
export const withCheckout: Definition = (command) =>
  withCatalog(command)
    .addOption(
      new Option("--checkout", "scan the checkout that this starts in, also where it has a catalog file").conflicts([
        "catalog",
        "workspace",
      ]),
    )
    .hook("preAction", () => {
      if (command.getOptionValue("checkout")) command.setOptionValue("workspace", currentCheckout());
    });

export const withSemantic: Definition = (command) =>
  command
    .option("--semantic", "also rank by meaning, with a local embedding model (needs an optional install)")
    .option("--model <name>", "the model for --semantic, by hub name or folder (default: Xenova/all-MiniLM-L6-v2)")
    .option("--semantic-wait", "wait until the model has read the catalog; otherwise early answers go by words alone");

/** A command that answers once may as well wait for its best answer. */
export const patiently = <Options extends FinderOptions>(options: Options): Options => ({
  ...options,
  semanticWait: options.semanticWait || options.semantic || options.model !== undefined,
});

export async function usingFinder<Result>(
  options: FinderOptions,
  work: (finder: Finder) => Promise<Result>,
): Promise<Result> {
  const finder = await openFinder({ ...options, onWarning: warn });
  try {
    return await work(finder);
  } finally {
    finder.close();
  }
}

export const withRegistry: Definition = (command) =>
  withCatalog(command)
    .addOption(
      new Option("--url <url>", "ask this registry, with $ARD_REGISTRY_TOKEN if it is set").conflicts([
        "catalog",
        "workspace",
        "semantic",
        "semanticWait",
        "model",
      ]),
    )
    .option("--repository <name>", "only this one of a registry's repositories");

export interface CatalogFlags extends FinderOptions {
  url?: string;
  repository?: string;
}

/** For a command that can ask a registry too. */
export async function usingCatalogs<Result>(
  { url, ...options }: CatalogFlags,
  work: (catalogs: Catalogs) => Promise<Result>,
): Promise<Result> {
  return url === undefined ? usingFinder(options, work) : work((await import("../registry/client.ts")).registryAt(url));
}
