import type { PublishOptions } from "../../site/settings.ts";
import { count } from "../../util/text.ts";
import { collect, type Definition, examples, jsonOption } from "../options.ts";
import { print, printJson, progress, shownPath, warn } from "../output.ts";
import { printSkipped } from "../report.ts";

export const define: Definition = (command) =>
  command
    .description(
      'Add the files that let agents find, search and read a built static site. The options can also be set under "site" in ard.config.yaml.',
    )
    .argument("<folder>", "the built site, or a folder of Markdown")
    .option("--url <address>", "the address that the site will have, including any path")
    .option(
      "--target <host>",
      "where the site is hosted: cloudflare, netlify, vercel, firebase, github-pages or none; the first three also get an MCP server (default: none)",
    )
    .option(
      "--project-dir <folder>",
      "where to write the host's functions and settings, and to read ard.config.yaml (default: the current folder)",
    )
    .option("--exclude <glob>", "leave out the pages that match (can be repeated)", collect)
    .option("--assume-public", "confirm that the pages are public, although your middleware runs for the whole site")
    .option(
      "--public <glob>",
      "confirm that these pages are public, although your code runs for their folder (can be repeated)",
      collect,
    )
    .option("--content <selector>", "a CSS selector for each page's main text (default: detected)")
    .option("--drop <selector>", "a CSS selector for parts to leave out of the text (can be repeated)", collect)
    .option("--query <text>", "an example of a search that should find the site (can be given up to 5 times)", collect)
    .option("--html-pointer", "add a hidden line at the top of each page that points to llms.txt")
    .option(
      "--negotiation",
      "add a middleware that serves Markdown to clients that ask for it; its runs count against your hosting plan",
    )
    .option("--no-negotiation", "do not add that middleware, even if ard.config.yaml asks for it")
    .option("--skills <folder>", "also publish the agent skills in this folder")
    .option("--data <name=file>", "also publish this JSON file as a data set (can be repeated)", collect)
    .option("--name <text>", "the site's name (default: the home page's title)")
    .option("--description <text>", "what the site is about (default: the home page's description)")
    .option("--license <text>", "the licence of its content, such as CC-BY-4.0")
    .option("--citation <text>", "how agents should cite the site")
    .option(
      "--origin-trial <token>",
      "a Chrome origin trial token, which turns on the pages' WebMCP tools for visitors",
    )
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
