import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { EDITORS } from "../../src/editors/mountable.ts";
import { guard } from "../../src/guard/guard.ts";
import { answerHook } from "../../src/guard/hook.ts";
import { ard } from "../support/commands.js";
import { folderWith } from "../support/files.js";

const FILES = { ".git/HEAD": "", "package.json": { scripts: { test: "vitest", fresh: "prisma migrate reset" } } };

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** A hook in a repository that has been scanned, so that it answers in this process. */
async function hookOf(editor) {
  const cwd = folderWith(FILES);
  // A file that has only just been written is not cached.
  vi.setSystemTime(Date.now() + 60_000);
  await guard({ command: "npm ls", folder: cwd, workspace: cwd });
  return (command, input) => answerHook({ cwd, tool_input: { command, ...input } }, EDITORS[editor].guard);
}

const permission = (permissionDecision, reason) => ({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision,
    permissionDecisionReason: expect.stringContaining(reason),
  },
});
const plainDenial = (reason) => ({ decision: "deny", reason: expect.stringContaining(reason) });

test.each([
  ["claude", permission("deny", "Run instead: npm run test"), permission("ask", "prisma migrate reset")],
  ["codex", permission("deny", "Run instead: npm run test"), permission("deny", "the user can run it")],
  ["gemini", plainDenial("Run instead: npm run test"), plainDenial("the user can run it")],
])("%s: a mistake is denied once, harm is stopped each time, and nothing is allowed", async (editor, once, always) => {
  const hook = await hookOf(editor);
  expect([await hook("npm run tset"), await hook("npm run tset")]).toEqual([once, undefined]);
  expect([await hook("npm run fresh"), await hook("npm run fresh")]).toEqual([always, always]);
  expect(await hook("npm test -- --run")).toBeUndefined();
  expect(await hook("npm test", { run_in_background: true })).toBeUndefined();

  vi.setSystemTime(Date.now() + 11 * 60 * 1000);
  expect(await hook("npm run tset")).toEqual(once);
});

test("the first command in a repository is not denied where the denial cannot be noted", async () => {
  const cwd = folderWith(FILES);
  const input = JSON.stringify({ cwd, tool_input: { command: "npm run tset" } });
  const env = { XDG_CACHE_HOME: join(cwd, "package.json") };
  expect(await ard(cwd, ["guard", "--hook", "claude"], { input, env })).toEqual({ status: 0, stdout: "", stderr: "" });
});

test.each([[{}], [{ tool_input: { command: ["npm"] } }], [{ cwd: "/no/such/folder", tool_input: { command: "ls" } }]])(
  "the event %j gets no reply",
  async (event) => expect(await answerHook(event, EDITORS.claude.guard)).toBeUndefined(),
);

test("input that is no JSON gets no reply", async () => {
  const result = await ard(folderWith(), ["guard", "--hook", "claude"], { input: "{ nope" });
  expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
});
