import { spawn } from "node:child_process";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Option } from "commander";
import { EDITORS, EDITORS_WITH_HOOKS } from "../../editors/mountable.ts";
import type { Whereabouts } from "../../finder/locate.ts";
import { snapshotOf } from "../../finder/open.ts";
import { type Recommendation, recommend, withoutRepeats } from "../../finder/recommend.ts";
import { commandFor } from "../../setup/installation.ts";
import { ArdError, usageError } from "../../util/errors.ts";
import { asObject, asText } from "../../util/json.ts";
import { type Definition, examples, jsonOption, wholeNumber, withCheckout } from "../options.ts";
import { print, printJson } from "../output.ts";

interface Flags extends Whereabouts {
  prompt?: string;
  type: Parameters<typeof recommend>[2];
  top: number;
  harness: string;
  session: string;
  dedupe: boolean;
  json?: boolean;
  hook?: string;
}

const SHORTEST_PROMPT = 12;
const HOOK_BUDGET_MS = 1800;

async function find({ catalog, workspace, type, top }: Flags, prompt: string): Promise<Recommendation[]> {
  const snapshot = await snapshotOf({ catalog, workspace }).catch((error) => {
    throw error instanceof ArdError ? usageError(error.message, error.hint) : error;
  });
  return recommend(snapshot, prompt, type).slice(0, top);
}

/** What to show for a prompt; empty for nothing. */
async function advise(flags: Flags, prompt: string, harness: string, session: string): Promise<string> {
  const found = await find(flags, prompt);
  if (prompt.trim().length < SHORTEST_PROMPT) return "";
  const shown = flags.dedupe ? withoutRepeats(found, harness, session) : found;
  if (!shown.length) return "";
  return [
    "ARD RECOMMEND: this repository already has these, which may fit the request.",
    ...shown.map(({ name, path, identifier, description }) => `- ${name} (${path || identifier}): ${description}`),
    harness === "cli"
      ? "`ard inspect NAME` shows how to use one."
      : "If one fits, use it in place of writing your own: ard_search and ard_inspect show how. If none does, ignore this.",
  ].join("\n");
}

/** A first scan may outlast the hook. Another process finishes it, so that the next prompt finds it cached. */
function finishElsewhere({ catalog, workspace }: Flags): void {
  const [node = "", ...args] = commandFor("ard-recommend");
  const place = Object.entries({ catalog, workspace }).flatMap(([flag, path]) => (path ? [`--${flag}`, path] : []));
  spawn(node, [...args, ...place, "--prompt", ""], { detached: true, stdio: "ignore" }).unref();
}

/** A hook may never fail or hold up a prompt. */
async function answerHook(flags: Flags, editor: string): Promise<void> {
  const answer = async () => {
    const input = asObject(JSON.parse(await readAll(process.stdin)));
    return advise(
      flags,
      asText(input.prompt) ?? "",
      editor,
      asText(input.session_id) ?? process.env.QODER_SESSION_ID ?? flags.session,
    );
  };
  const additionalContext = await Promise.race([
    answer().catch(() => ""),
    sleep(HOOK_BUDGET_MS - performance.now(), undefined),
  ]);
  if (additionalContext === undefined) finishElsewhere(flags);
  const reply = additionalContext
    ? { hookSpecificOutput: { hookEventName: EDITORS[editor]?.hooks?.event, additionalContext } }
    : {};
  process.stdout.write(`${JSON.stringify(reply)}\n`, () => process.exit(0));
}

export const define: Definition = (command) =>
  withCheckout(command)
    .description("Suggest the commands and skills that fit a prompt. It prints nothing if none fits well.")
    .option("--prompt <text>", "the prompt (default: stdin)")
    .addOption(
      new Option("--type <type>", "what to suggest; script includes tasks and package commands")
        .choices(["skill", "script", "mcp", "all"])
        .default("skill"),
    )
    .option("--top <count>", "how many at most", wholeNumber(1, 100), 3)
    .addOption(
      new Option("--harness <name>", "who reads the text").choices(["cli", "hermes", "qoder", "claude"]).default("cli"),
    )
    .option("--session <id>", "the conversation, in which nothing is suggested twice", "default")
    .option("--no-dedupe", "suggest repeats too")
    .addOption(new Option("--hook <editor>", "act as its prompt hook, and always exit 0").choices(EDITORS_WITH_HOOKS))
    .addOption(jsonOption())
    .addHelpText("after", examples('ard-recommend --type all --prompt "back up the database before the upgrade"'))
    // To an editor, exit code 2 means "block this prompt".
    .exitOverride((error) => {
      if (EDITORS_WITH_HOOKS.includes(process.argv.join(" ").match(/--hook[ =](\w+)/)?.[1] ?? "")) error.exitCode = 0;
      throw error;
    })
    .action(async (flags: Flags) => {
      if (flags.hook) return answerHook(flags, flags.hook);
      const prompt = flags.prompt ?? (await readAll(process.stdin));
      if (flags.json) return printJson(await find(flags, prompt));
      const advice = await advise(flags, prompt, flags.harness, flags.session);
      if (advice) print(advice);
    });
