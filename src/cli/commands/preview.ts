import { once } from "node:events";
import { type Definition, examples, wholeNumber } from "../options.ts";
import { print } from "../output.ts";
import { untilStopped } from "../signals.ts";

export const define: Definition = (command) =>
  command
    .description("Serve a published site and its MCP server on this machine, to try them before you deploy.")
    .argument("<folder>", "the folder that you gave to ard publish")
    .option("--port <number>", "the port to listen on; 0 picks a free one", wholeNumber(0, 65_535), 8391)
    .addHelpText("after", examples("ard preview dist"))
    .action(async (folder: string, { port }: { port: number }) => {
      const { url, mcp, stop } = await (await import("../../site/preview.ts")).startPreview(folder, port);
      const stopped = once(untilStopped(), "abort");
      print(`Serving ${folder} at ${url}${mcp ? `\nMCP is at ${mcp}` : ""}\nCheck it with: ard check-site ${url}`);
      await stopped;
      await stop();
    });
