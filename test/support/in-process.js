import { vi } from "vitest";

/** A process has one folder, one command line and one stdout, so commands take turns. */
let lastTurn = Promise.resolve();

async function runHere(cwd, args) {
  const { main } = await import("../../dist/cli.js");
  const output = { stdout: "", stderr: "" };
  const [argv, folder, listeners] = [process.argv, process.cwd(), process.stdout.listeners("error")];
  const spies = ["stdout", "stderr"].map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  try {
    process.chdir(cwd);
    process.argv = [process.execPath, "ard", ...args];
    await main();
    return { ...output, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    process.argv = argv;
    process.chdir(folder);
    for (const spy of spies) spy.mockRestore();
    for (const added of process.stdout.listeners("error").slice(listeners.length)) process.stdout.off("error", added);
  }
}

/** Runs the built `ard` in the test's own process, which spares it Node's start and the loading of the parsers. */
export function ardInProcess(cwd, args) {
  const result = lastTurn.then(() => runHere(cwd, args));
  lastTurn = result.catch(() => {});
  return result;
}
