import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { cacheFolder } from "../../util/cache.ts";
import { ArdError } from "../../util/errors.ts";
import { expandHome } from "../../util/paths.ts";

export const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
const RUNTIME = "@huggingface/transformers";

/** Where the runtime is installed: beside this package, in the folder that `ARD_SEMANTIC_RUNTIME` names, or in ours. */
export function findRuntime(): string {
  const own = join(cacheFolder(), "semantic-runtime");
  const folders = [process.env.ARD_SEMANTIC_RUNTIME, own].flatMap((folder) =>
    folder ? resolve(expandHome(folder), "index.js") : [],
  );
  for (const base of [import.meta.url, ...folders]) {
    try {
      return createRequire(base).resolve(RUNTIME);
    } catch {
      // Try the next place.
    }
  }
  throw new ArdError(
    `--semantic needs ${RUNTIME}, which is an optional install`,
    // Its install script fetches GPU libraries from outside npm, which the CPU build does not need.
    `Run: ONNXRUNTIME_NODE_INSTALL=skip npm install --prefix ${JSON.stringify(own)} ${RUNTIME}@4`,
  );
}
