import { ArdError, reasonOf } from "../../util/errors.ts";
import { asObject } from "../../util/json.ts";
import { Library } from "./library.ts";
import type { Site } from "./site.ts";
import { toolsOf } from "./tools.ts";

type WithModelContext = { modelContext?: { registerTool?(tool: object): Promise<void> | undefined } };

/** Registers the site's tools with a browser that has WebMCP. In any other it does nothing. */
export function register(site: Site): void {
  const context = (document as WithModelContext).modelContext ?? (navigator as WithModelContext).modelContext;
  if (!context?.registerTool) return;
  // Relative to this script, so that a preview deployment reads its own files.
  const root = new URL("..", (document.currentScript as HTMLScriptElement).src);
  for (const { run, ...tool } of toolsOf(site, new Library((path) => fetch(new URL(path, root)), new Map()))) {
    // The browser checks no input, and drops the message of an error that is thrown.
    const execute = (input: unknown) =>
      run(asObject(input)).catch((error) => ({
        isError: true,
        error: reasonOf(error),
        hint: error instanceof ArdError ? error.hint : undefined,
      }));
    // A page's own tool of the same name, or its permissions policy, may refuse ours.
    Promise.resolve()
      .then(() => context.registerTool?.({ ...tool, execute, annotations: { readOnlyHint: true } }))
      .catch(() => {});
  }
}
