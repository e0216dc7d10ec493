import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { ProjectFiles } from "../project-files.ts";
import { jobRunner } from "./jobs.ts";

const run = jobRunner(workerData, new ProjectFiles(workerData));

parentPort?.postMessage("ready");

// One batch at a time, because the other side pairs results with batches by their order.
for await (const [batch] of parentPort ? on(parentPort, "message") : []) parentPort?.postMessage(await run(batch));
