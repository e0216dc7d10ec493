// The guard as an editor's hook. It never answers "allow", which would skip the person's own permission prompt.

import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Editor } from "../editors/mountable.ts";
import { commandFor } from "../setup/installation.ts";
import { CacheFile } from "../util/cache.ts";
import { asObject, asText, type JsonObject } from "../util/json.ts";
import { projectRootOf, realPath } from "../util/paths.ts";
import { type GuardRequest, guard } from "./guard.ts";
import { needsPerson, type Objection, spellOutObjection } from "./objection.ts";

type Hook = NonNullable<Editor["guard"]>;

const REPEAT_WITHIN_MS = 10 * 60 * 1000;
const LONGEST_WAIT_MS = 4000;

function requestOf(event: JsonObject): GuardRequest | undefined {
  const input = asObject(event.tool_input);
  const command = asText(input.command);
  const folder = realPath(resolve(asText(event.cwd) ?? ".", asText(input.dir_path ?? input.workdir) ?? "."));
  const workspace = projectRootOf(folder);
  if (!command || !workspace) return undefined;
  return {
    command,
    folder,
    workspace,
    isBackground: Boolean(input.run_in_background ?? input.is_background),
    needsCache: true,
  };
}

/** A first scan may outlast the hook. So another process does it, and leaves it cached for the next command. */
async function judgeElsewhere({ command, folder, isBackground }: GuardRequest): Promise<Objection[]> {
  const [node = "", ...args] = commandFor("ard");
  const child = spawn(node, [...args, "guard", "--json", "-"], {
    cwd: folder,
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  child.on("error", () => {}).unref();
  child.stdin.on("error", () => {}).end(command);
  const reply = await Promise.race([readAll(child.stdout), sleep(LONGEST_WAIT_MS, "", { ref: false })]);
  child.stdout.destroy();
  const objections: Objection[] = reply ? JSON.parse(reply).objections : [];
  return objections.filter(({ kind }) => !isBackground || kind !== "keeps-running");
}

/** Notes that this line is refused now. Where that cannot be noted, it could never come through, so it counts as seen. */
function isFirstRefusal({ command, folder }: GuardRequest): boolean {
  const file = new CacheFile<number>("refusals", JSON.stringify([folder, command]), "1");
  const now = Date.now();
  if (now - (file.load() ?? 0) < REPEAT_WITHIN_MS) return false;
  file.save(now);
  return file.load() === now;
}

function replyOf(decision: "ask" | "deny", reason: string, { event, decides }: Hook): JsonObject {
  if (decides) return { decision, reason };
  return {
    hookSpecificOutput: { hookEventName: event, permissionDecision: decision, permissionDecisionReason: reason },
  };
}

/** The reply to one event, or nothing, which lets the command go on. */
export async function answerHook(event: JsonObject, hook: Hook): Promise<JsonObject | undefined> {
  const request = requestOf(event);
  const objections = request ? ((await guard(request)) ?? (await judgeElsewhere(request))) : [];
  if (!request || !objections.length) return undefined;
  const reason = `ard guard: ${objections.map(spellOutObjection).join("\n")}`;
  if (objections.some(needsPerson))
    return hook.canAsk
      ? replyOf("ask", reason, hook)
      : replyOf("deny", `${reason}\nIf it is meant, the user can run it.`, hook);
  return isFirstRefusal(request)
    ? replyOf("deny", `${reason}\nIf this is wrong, send the same command again.`, hook)
    : undefined;
}
