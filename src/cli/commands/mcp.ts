import { setImmediate as nextTurn } from "node:timers/promises";
import type { FinderOptions } from "../../finder/open.ts";
import { type Definition, examples, usingFinder, withCheckout, withSemantic } from "../options.ts";

export const define: Definition = (command) =>
  withSemantic(withCheckout(command))
    .description("Serve the catalog to an editor over stdio MCP: ard_search, ard_list, ard_inspect and ard_verify.")
    .addHelpText("after", examples("ard-mcp --workspace ~/shop", "ard-mcp --catalog ~/shop/ai-catalog.json"))
    .action((options: FinderOptions) =>
      usingFinder(options, async (finder) => {
        // The scan runs on its own thread while the protocol's code loads here.
        void finder.warmUp();
        await nextTurn();
        await (await import("../../mcp/stdio.ts")).serveOverStdio(finder);
      }),
    );
