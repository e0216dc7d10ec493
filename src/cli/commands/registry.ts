import { once } from "node:events";
import { Option } from "commander";
import { DEFAULT_HOST } from "../../catalog/identifier.ts";
import type { RegistryFlags } from "../../registry/settings.ts";
import { count } from "../../util/text.ts";
import { collect, type Definition, duration, examples, wholeNumber, withSemantic } from "../options.ts";
import { print, tell, warn } from "../output.ts";
import { untilStopped } from "../signals.ts";

export const define: Definition = (command) =>
  withSemantic(command)
    .description("Share catalogs over HTTP: a web page at /, an MCP server at /mcp, and the ARD API.")
    .option(
      "--catalog <file>",
      "a catalog to serve, reloaded when it changes; write NAME=FILE to name it (can be repeated; default: ai-catalog.json)",
      collect,
    )
    .option(
      "--ingest <url>",
      "also serve the catalog of this website; write NAME=URL to name it (can be repeated)",
      collect,
    )
    .addOption(
      new Option("--refresh <time>", "how often to fetch the websites' catalogs again")
        .argParser(duration)
        .default(900, "15m"),
    )
    .option(
      "--allow-origin <url>",
      "let a fetched catalog link to this address on a private network (can be repeated)",
      collect,
    )
    .option(
      "--upstreams <urls>",
      "other registries to search too, separated by commas; write NAME=URL to name one (can be repeated)",
      collect,
    )
    .addOption(
      new Option("--peer-timeout <time>", "how long to wait for those registries").argParser(duration).default(3, "3s"),
    )
    .option(
      "--host <address>",
      "the address to listen on; one that other machines can reach needs a token or --public",
      "127.0.0.1",
    )
    .option("--port <number>", "the port to listen on; 0 picks a free one", wholeNumber(0, 65_535), 8390)
    .option("--domain <domain>", "the domain in the registry's own identifier", DEFAULT_HOST)
    .option("--public-url <url>", "the address that clients use, if the registry is behind a proxy")
    .option("--token <token>", "the bearer token that clients must send (default: $ARD_REGISTRY_TOKEN)")
    .option("--public", "let anybody read the catalogs without a token")
    .option("--quiet", "do not log requests")
    .addHelpText("after", examples("ard-registry --catalog shop=shop/ai-catalog.json --ingest https://example.com"))
    .action(async (flags: RegistryFlags) => {
      const { startRegistry } = await import("../../registry/registry.ts");
      const { url, entries, needsToken, stop } = await startRegistry(flags, warn, flags.quiet ? undefined : tell);
      const stopped = once(untilStopped(), "abort");
      print(`Serving ${count(entries, "entry", "entries")} at ${url}${needsToken ? " (token required)" : ""}`);
      await stopped;
      await stop();
    });
