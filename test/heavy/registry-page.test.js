import { expect, test } from "vitest";
import { eventually, scanned } from "../support/commands.js";
import { copyOf } from "../support/files.js";
import { catalogFile, entry, registry } from "../support/registry.js";
import { browse } from "../support/tools.js";

const MARKUP = { "bin/markup.sh": "# Show <b>bold</b> & <img alt=x> markup\nls\n" };
const shopAt = async (...flags) => (await registry(flags, { cwd: (await scanned(copyOf("shop", MARKUP))).folder })).url;
const rowsOf = (page) => eventually(() => page.locator("#results strong").allTextContents());

test("by keyboard: search, open an entry, build a command line, and come back by its address", async () => {
  const url = await shopAt();
  const { page, said, fetched } = await browse({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(url);
  await page.keyboard.type("back up the database");
  await rowsOf(page).toEqual(["backup", "seed", "migrate"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.selectOption("#subcommand", "dump");
  await page.getByLabel("--keep").fill("many");
  expect(await page.textContent("#entry .problem")).toContain("whole number");
  await page.getByLabel("--keep").fill("");
  await page.getByLabel("--bucket").fill("my $(backups)");
  await page.getByRole("button", { name: "Copy" }).click();
  await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(
    "python3 scripts/backup.py dump --bucket 'my $(backups)'",
  );
  expect(await page.textContent("#entry")).toMatch(/deletes files \(line 27\).*dump -f zip/s);

  await page.reload();
  expect([await page.inputValue("#subcommand"), await page.inputValue("#query")]).toEqual([
    "dump",
    "back up the database",
  ]);
  await page.keyboard.press("Escape");
  expect(await page.textContent("#entry")).toBe("");
  expect([said, fetched.filter((address) => !address.startsWith(url))]).toEqual([[], []]);
});

test("it narrows by kind and tag, and an entry's text stays text", async () => {
  const { page } = await browse();
  await page.goto(await shopAt());
  await page.getByRole("button", { name: "MCP server 1" }).click();
  await rowsOf(page).toEqual(["tickets"]);
  await page.goBack();
  await page.fill("#query", "markup tickets");
  await page.getByRole("button", { name: "#markup" }).click();
  await rowsOf(page).toEqual(["markup"]);
  await page.click("#results a");
  await page.waitForSelector("#command-line");
  expect(await page.textContent("#entry")).toContain("<b>bold</b> & <img alt=x>");
  expect(await page.locator("main b, main img").count()).toBe(0);
});

test("on a phone in dark mode it asks for the token, and fits the screen", async () => {
  const { page } = await browse({ viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  await page.goto(`${await shopAt("--token", "s3cret")}/?q=sales`);
  for (const token of ["wrong", "s3cret"]) {
    await page.fill("#token", token);
    await page.keyboard.press("Enter");
    if (token === "wrong") await page.getByText("That token was refused").waitFor();
  }
  await page.click("#results a");
  await page.waitForSelector("#command-line");
  expect(await page.isVisible("#results")).toBe(false);
  expect(
    await page.evaluate(() => [
      document.documentElement.scrollWidth,
      getComputedStyle(document.documentElement).backgroundColor,
    ]),
  ).toEqual([360, "rgb(18, 22, 27)"]);
  expect(page.url()).not.toContain("s3cret");
});

test("Enter opens the best match for what was typed, however fast, and a partly read program takes free words", async () => {
  const file = catalogFile([entry("aaa"), entry("ferns", { description: "Water", metadata: { invoke: "water" } })]);
  const { page } = await browse();
  await page.goto((await registry(["--catalog", file])).url);
  await rowsOf(page).toEqual(["aaa", "ferns"]);
  await page.keyboard.type("water");
  await page.keyboard.press("Enter");
  await page.getByLabel("<args>").fill("--all\nthe ferns");
  expect(await page.textContent("#command-line")).toBe("water --all 'the ferns'");
});

test("Escape at the token's dialog keeps the link, and Show more can be tried again and keeps the focus", async () => {
  const file = catalogFile(Array.from({ length: 31 }, (_, n) => entry(`t${n + 10}`)));
  const { url } = await registry(["--catalog", file, "--token", "s3cret"]);
  const { page } = await browse();
  await page.goto(`${url}/?entry=${entry("t10").identifier}`);
  await page.press("#token", "Escape");
  await page.waitForResponse((response) => response.status() === 401, { timeout: 1000 }).catch(() => {});
  await page.fill("#token", "s3cret");
  await page.keyboard.press("Enter");
  await eventually(() => page.locator("#entry h2").allTextContents()).toEqual(["t10"]);
  await page.waitForSelector("#more");
  await page.route(/pageToken=./, (route) => route.abort(), { times: 1 });
  await page.press("#more", "Enter");
  await page.getByText("The registry gave no answer").waitFor();
  await page.press("#more", "Enter");
  await eventually(() => page.locator(":focus strong").allTextContents()).toEqual(["t40"]);
});
