import { type Definition, examples, jsonOption } from "../options.ts";
import { printReport } from "../report.ts";

export const define: Definition = (command) =>
  command
    .description(
      "Check that agents can find and use a website. If a check fails, it says how to fix it and exits with status 1.",
    )
    .argument("<url>", "the site's address, including any path")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard check-site https://example.com"))
    .action(async (url: string, { json }: { json?: boolean }) =>
      printReport(await (await import("../../site/check/check-site.ts")).checkSite(url), json),
    );
