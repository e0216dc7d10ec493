import { dirname, resolve } from "node:path";
import { Option } from "commander";
import { locate } from "../../finder/locate.ts";
import { snapshotOf } from "../../finder/open.ts";
import type { DoctorOptions } from "../../setup/doctor.ts";
import { type Definition, duration, examples, jsonOption, withCatalog } from "../options.ts";
import { printJson } from "../output.ts";
import { printReport } from "../report.ts";

export const define: Definition = (command) =>
  withCatalog(command)
    .description("Check the installation, the catalog's freshness, each editor's config, and that a search works.")
    .option(
      "--url <address>",
      "the registry (default: $ARD_REGISTRY_URL, else port 8390 on loopback); it is sent $ARD_REGISTRY_TOKEN, unless $ARD_REGISTRY_URL names another",
    )
    .addOption(
      new Option("--transport <kind>", "how to search (default: http if a URL is set, else mcp)").choices([
        "mcp",
        "http",
      ]),
    )
    .option("--timeout <seconds>", "for the self-test", duration, 900)
    .option("--print-mcp-config", "print a server entry to paste into any editor")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard-doctor", "ard-doctor --url http://127.0.0.1:8390"))
    .action(
      async ({ json, printMcpConfig, ...options }: DoctorOptions & { json?: boolean; printMcpConfig?: boolean }) => {
        const { examine, serverCommand } = await import("../../setup/doctor.ts");
        if (!printMcpConfig) return printReport(await examine(options), json);
        const where = await locate(options);
        await snapshotOf(where);
        const [program, ...args] = serverCommand(where);
        const cwd = where.catalog ? dirname(where.catalog) : resolve(where.workspace ?? ".");
        // ard-kit's name, so that a program which reads this output keeps working.
        printJson({ mcpServers: { "ard-kit": { command: program, args, cwd } } });
      },
    );
