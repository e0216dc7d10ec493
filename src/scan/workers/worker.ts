import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import type { FoundFile } from "../../plugins/plugin.ts";
import { type PackedResult, readFile } from "../summarise/summarise-file.ts";

// One batch at a time, because the other side pairs results with batches by their order.
for await (const [batch] of parentPort ? on(parentPort, "message") : []) {
  const results: PackedResult[] = [];
  for (const file of batch as FoundFile[]) results.push(await readFile(workerData.workspace, file));
  parentPort?.postMessage(results);
}
