import { startEarly } from "../util/thread.ts";
import { claimProcess } from "../util/tuning.ts";

async function main(): Promise<void> {
  claimProcess();
  // With a repository to scan, its thread starts while the rest loads here.
  if (process.argv.includes("--workspace")) startEarly("workspace-worker");
  const [{ define }, { commandNamed, run }] = await Promise.all([import("./commands/mcp.ts"), import("./run.ts")]);
  await run(define(commandNamed("ard-mcp")));
}

void main();
