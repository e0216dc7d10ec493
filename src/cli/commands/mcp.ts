import type { FinderOptions } from "../../finder/open.ts";
import { type Definition, examples, usingFinder, withCheckout, withSemantic } from "../options.ts";

export const define: Definition = (command) =>
  withSemantic(withCheckout(command))
    .description("Serve the catalog to an editor over stdio MCP: ard_search, ard_list, ard_inspect and ard_verify.")
    .addHelpText("after", examples("ard-mcp --workspace ~/shop", "ard-mcp --catalog ~/shop/ai-catalog.json"))
    .action(async (options: FinderOptions) => {
      const { serveOverStdio } = await import("../../mcp/stdio.ts");
      await usingFinder(options, serveOverStdio);
    });
