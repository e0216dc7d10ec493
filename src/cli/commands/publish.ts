import type { PublishOptions } from "../../site/settings.ts";
import { count } from "../../util/text.ts";
import { collect, type Definition, examples, jsonOption } from "../options.ts";
import { print, printJson, progress, shownPath, warn } from "../output.ts";
import { printSkipped } from "../report.ts";

export const define: Definition = (command) =>
  command
    .description(
      'Make a built static site one that agents can discover, search and read. Settings can also live under "site" in ard.config.yaml.',
    )
    .argument("<folder>", "the built site, or a folder of Markdown")
    .option("--url <address>", "where the site will be served, with any sub-path")
    .option(
      "--target <host>",
      "cloudflare, netlify or vercel, which get an MCP function; firebase, github-pages or none (default)",
    )
    .option(
      "--project-dir <folder>",
      "where the host's own files go, and the config is read (default: the current folder)",
    )
    .option("--exclude <glob>", "leave these pages out (repeats)", collect)
    .option("--assume-public", "say that a middleware of yours for the whole site keeps no page from the public")
    .option("--public <glob>", "publish these pages although code of yours runs for their folder (repeats)", collect)
    .option("--content <selector>", "where each page's text is, as a CSS selector (default: a guess)")
    .option("--drop <selector>", "leave these parts out of the text (repeats)", collect)
    .option("--query <text>", "a representative query for the catalog (repeats, up to 5)", collect)
    .option("--html-pointer", "also open each page's body with an unseen line that points to llms.txt")
    .option("--negotiation", "write a middleware that answers Accept: text/markdown; the host counts its runs")
    .option("--no-negotiation", "write no such middleware, whatever the config says (the default)")
    .option("--skills <folder>", "publish the skills under this folder too")
    .option("--data <name=file>", "publish a JSON data set too (repeats)", collect)
    .option("--name <text>", "the site's name (default: the home page's title)")
    .option("--description <text>", "what it is about (default: the home page's description)")
    .option("--license <text>", "the licence of its content, such as CC-BY-4.0")
    .option("--citation <text>", "how agents should cite it")
    .option("--origin-trial <token>", "turn WebMCP on for ordinary Chrome visitors")
    .addOption(jsonOption())
    .addHelpText(
      "after",
      examples("ard publish dist --url https://example.com --target cloudflare --license CC-BY-4.0"),
    )
    .action(async (folder: string, { json, ...options }: PublishOptions & { json?: boolean }) => {
      const result = await (await import("../../site/publish.ts")).publish(folder, options, warn, progress("Page"));
      if (json) return printJson(result);
      const { articles, skills, dataSets, removed, mcp } = result;
      const parts = [
        count(articles, "article"),
        skills && count(skills, "skill"),
        dataSets && count(dataSets, "data set"),
      ];
      print(`Published ${parts.filter(Boolean).join(", ")} for ${result.url}${mcp ? `, with MCP at ${mcp}` : ""}`);
      printSkipped(result.skipped);
      if (removed) print(`Removed ${count(removed, "file")} of the last run.`);
      for (const path of result.kept) print(`Kept the site's own ${path}.`);
      for (const path of result.projectFiles) print(`Wrote ${shownPath(path)}, which must be deployed too.`);
      for (const path of result.removedProjectFiles) print(`Removed ${shownPath(path)}, which an earlier run wrote.`);
      for (const note of result.notes) print(`Note: ${note}`);
    });
