// Rake, Composer and PowerShell list each fixture as we do, and receive the values of our command lines.
import { expect, test } from "vitest";
import { AWKWARD, openFixture } from "../support/runners.js";

test("rake", async () => {
  const { records, output, received } = await openFixture("rake");
  const listed = [
    ...(await output(["rake", "--all", "--tasks"])).matchAll(/^rake ([^\s[]+)(?:\[(.*?)\])? *(?:# (.*))?/gm),
  ];
  const ours = Object.values(records);
  expect(ours.map(({ argv, arguments: all }) => [argv[1], all.map(({ name }) => name).join()]).sort()).toEqual(
    listed.map(([, name, names = ""]) => [name, names]).sort(),
  );
  for (const [, name, , description] of listed.filter((row) => row[3]))
    expect(ours.find(({ argv }) => argv[1] === name).description).toBe(description);
  const seed = Object.keys(records).find((key) => key.includes("seed"));
  for (const note of AWKWARD)
    expect(await received(seed, { table: note, note })).toEqual({ table: note, rows: "10", note });
});

test("composer", async () => {
  const { records, output, received } = await openFixture("composer");
  const names = [...(await output(["composer", "run-script", "--list"])).matchAll(/^ +(\S+)/gm)].map(
    ([, name]) => name,
  );
  const ours = Object.values(records).map(({ argv }) => argv.at(-1));
  expect(ours.sort()).toEqual(names.filter((name) => name !== "post-install-cmd").sort());
  expect(await received("task:composer:test", { args: AWKWARD })).toEqual(["unit", ...AWKWARD]);
  expect(await received("task:composer:status", { args: ["-v"] })).toEqual(["status", "-v"]);
});

test("pwsh", async () => {
  const { records, output, received } = await openFixture("powershell");
  const [[key, record]] = Object.entries(records);
  const ask = `$help = Get-Help ./scripts/Publish-Site.ps1
    @{ synopsis = $help.Synopsis; parameters = @($help.parameters.parameter | ForEach-Object { "-$($_.name) $($_.required)" }) } | ConvertTo-Json`;
  expect(JSON.parse(await output(["pwsh", "-NoProfile", "-Command", ask]))).toEqual({
    synopsis: record.description,
    parameters: record.arguments.map(({ flags, required }) => `${flags[0]} ${required}`),
  });
  for (const Note of [...AWKWARD, "", "-Force", "true"]) {
    const values = { Target: "staging", Note, Retries: -1, Compress: false, Force: Note === "-x" };
    expect(await received(key, values)).toEqual(values);
  }
});
