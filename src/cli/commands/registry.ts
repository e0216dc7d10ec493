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
    .description("Serve catalogs over the ARD HTTP API, with MCP at /mcp and a web page at /.")
    .option(
      "--catalog <file>",
      "a catalog to serve and follow; NAME=FILE names it (repeats; default: ai-catalog.json)",
      collect,
    )
    .option("--ingest <url>", "a site whose catalog to serve too; NAME=URL names it (repeats)", collect)
    .addOption(new Option("--refresh <time>", "how often to fetch those again").argParser(duration).default(900, "15m"))
    .option("--allow-origin <url>", "a private address that a fetched catalog may lead to (repeats)", collect)
    .option("--upstreams <urls>", "other registries to ask, with commas between; NAME=URL names one (repeats)", collect)
    .addOption(new Option("--peer-timeout <time>", "how long to wait for them").argParser(duration).default(3, "3s"))
    .option("--host <address>", "where to listen; beyond loopback it needs a token or --public", "127.0.0.1")
    .option("--port <number>", "0 takes a free one", wholeNumber(0, 65_535), 8390)
    .option("--domain <domain>", "the publisher of the registry's own entry", DEFAULT_HOST)
    .option("--public-url <url>", "the address that clients use, behind a proxy")
    .option("--token <token>", "the bearer token that clients must send (default: $ARD_REGISTRY_TOKEN)")
    .option("--public", "serve everybody, with no token")
    .option("--quiet", "log no requests")
    .addHelpText("after", examples("ard-registry --catalog shop=shop/ai-catalog.json --ingest https://example.com"))
    .action(async (flags: RegistryFlags) => {
      const { startRegistry } = await import("../../registry/registry.ts");
      const { url, entries, needsToken, stop } = await startRegistry(flags, warn, flags.quiet ? undefined : tell);
      const stopped = once(untilStopped(), "abort");
      print(`Serving ${count(entries, "entry", "entries")} at ${url}${needsToken ? " (token required)" : ""}`);
      await stopped;
      await stop();
    });
