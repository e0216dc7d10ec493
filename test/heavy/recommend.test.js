import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard, ardJson, scanned } from "../support/commands.js";
import { copyOf, folderWith } from "../support/files.js";

async function recommender() {
  const { folder } = await scanned(copyOf("shop"));
  const env = { ARD_RECOMMEND_STATE: folderWith() };
  return { folder, recommend: (flags, input) => ard(folder, ["recommend", ...flags], { env, input }) };
}

test("it suggests a skill once in a session", async () => {
  const { folder, recommend } = await recommender();
  const prompt = "write the release notes for version 2";
  expect((await recommend([], prompt)).stdout).toMatch(
    /^ARD RECOMMEND.*\n- release-notes \(.claude\/skills\/release-notes\/SKILL.md\): Write/,
  );
  expect((await recommend([], prompt)).stdout).toBe("");
  expect((await recommend(["--session", "../other"], prompt)).stdout).toContain("release-notes");
  expect(await ardJson(folder, ["recommend", "--prompt", prompt])).toMatchObject([
    { name: "release-notes", overlap: expect.any(Number) },
  ]);
});

test.each([
  "why is the login button misaligned on the product page?",
  "deploy",
  "update the README",
  "thanks, that looks right to me",
])("it is silent on %j", async (prompt) => {
  expect(await (await recommender()).recommend(["--type", "all"], prompt)).toMatchObject({ status: 0, stdout: "" });
});

test.each(["claude", "qoder"])("as %s's hook it adds context, and never blocks a prompt", async (editor) => {
  const { recommend } = await recommender();
  const input = JSON.stringify({ prompt: "please back up the database first", session_id: "s" });
  const { hookSpecificOutput } = JSON.parse((await recommend(["--hook", editor, "--type", "all"], input)).stdout);
  expect(hookSpecificOutput).toEqual({
    hookEventName: "UserPromptSubmit",
    additionalContext: expect.stringContaining("scripts/backup.py"),
  });
  expect(await recommend(["--hook", editor], "not json")).toMatchObject({ status: 0, stdout: "{}\n" });
  expect(await recommend(["--hook", editor, "--catalog", "gone.json"], input)).toMatchObject({
    status: 0,
    stdout: "{}\n",
  });
  expect((await recommend(["--hook", editor, "--top", "many"], input)).status).toBe(0);
  expect((await recommend(["--catalog", "gone.json"], input)).status).toBe(2);
});

test("it does not suggest a script that has gone since the scan", async () => {
  const { folder, recommend } = await recommender();
  const suggest = async () => (await recommend(["--type", "all", "--no-dedupe"], "deploy it to staging")).stdout;
  expect(await suggest()).toContain("scripts/deploy.sh");
  fs.rmSync(join(folder, "scripts/deploy.sh"));
  expect(await suggest()).toBe("");
});
