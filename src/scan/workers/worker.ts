import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { ProjectFiles } from "../project-files.ts";
import { jobRunner } from "./jobs.ts";

async function serveBatches(port: MessagePort): Promise<void> {
  const run = jobRunner(workerData, new ProjectFiles(workerData));
  port.postMessage("ready");
  // One batch at a time, because the other side pairs results with batches by their order.
  for await (const [batch] of on(port, "message")) port.postMessage(await run(batch));
}

if (parentPort) void serveBatches(parentPort);
