import { createInterface } from "node:readline";
import { Option } from "commander";
import { ArdError } from "../../util/errors.ts";
import { count, firstSentence, shorten } from "../../util/text.ts";
import { type Definition, duration, examples, jsonOption, workspaceOption } from "../options.ts";
import { print, printJson, shownPath, table, tell, warn } from "../output.ts";
import { untilStopped } from "../signals.ts";

async function agrees(): Promise<boolean> {
  process.stderr.write("Go ahead? [y/N] ");
  const lines = createInterface({ input: process.stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(value.trim());
}

export const define: Definition = (command) =>
  command
    .description(
      "Start or contact one configured MCP server, and save its tools in .mcp.ard.json so that search finds them.",
    )
    .argument("<server>", "its name or identifier")
    .addOption(workspaceOption())
    .option("-y, --yes", "do not ask first")
    .addOption(new Option("--timeout <time>", "how long to wait").argParser(duration).default(30, "30s"))
    .addOption(jsonOption())
    .addHelpText("after", examples("ard probe github"))
    .action(async (name: string, flags: { workspace?: string; yes?: boolean; timeout: number; json?: boolean }) => {
      const { repositoryAt } = await import("../../setup/places.ts");
      const { probe, targetNamed } = await import("../../setup/probe.ts");
      const { REDACTED } = await import("../../trust/placeholders.ts");
      const target = await targetNamed(repositoryAt(flags.workspace), name);
      tell(`This will ${"url" in target.endpoint ? "contact" : "run"}:\n  ${target.shown}`);
      // What is hidden could be code, or somebody's variable on its way out, and the answer must be an informed one.
      if (target.shown.includes(REDACTED))
        tell(`${REDACTED} hides what looks like a credential; ${target.configPath} has it in full.`);
      if (target.used.length) tell(`Its config fills in these variables of yours: ${target.used.join(", ")}`);
      if (target.missing.length) warn(`not set, so left empty: ${target.missing.join(", ")}`);
      if (!flags.yes && !(await agrees())) throw new ArdError("nothing was started", "Answer y, or add --yes.");
      // The server has a session of its own, so closing the terminal would not end it.
      process.once("SIGHUP", () => process.kill(process.pid, "SIGTERM"));
      const tools = await probe(target, flags.timeout * 1000, untilStopped());
      if (flags.json) return printJson({ server: target.name, file: target.prosePath, tools });
      print(table(tools.map((tool) => [tool.name, shorten(firstSentence(tool.description), 140)])));
      print(`Saved ${count(tools.length, "tool")} in ${shownPath(target.prosePath)}. The next scan indexes them.`);
    });
