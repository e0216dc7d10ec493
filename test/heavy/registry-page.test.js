// Searching on the registry's page.
import { expect, test } from "vitest";
import { eventually, scanned, urn } from "../support/commands.js";
import { copyOf } from "../support/files.js";
import { serve } from "../support/http.js";
import { PHONE, pageAt } from "../support/page.js";
import { catalogFile, entry, registry, repositories, script } from "../support/registry.js";

const MARKUP = { "bin/markup.sh": "# Show <b>bold</b> & <img alt=x> markup\nls\n" };
const shopAt = async (...flags) => (await registry(flags, { cwd: (await scanned(copyOf("shop", MARKUP))).folder })).url;

test("by keyboard: search, open an entry, build a command line, and come back by its address", async () => {
  const url = await shopAt();
  const { page, said, fetched, rows, press } = await pageAt(url, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.keyboard.type("back up the database");
  await rows().toEqual(["backup", "seed", "migrate"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.selectOption("#subcommand", "dump");
  await page.getByLabel("--bucket").fill("my $(backups)");
  await press("Copy");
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

test("Enter opens the best match for what was typed, however fast, and three letters find a name", async () => {
  const file = catalogFile([entry("aaa"), entry("ferns", { description: "Water" })]);
  const { page, rows, texts } = await pageAt((await registry(["--catalog", file])).url);
  await rows().toEqual(["aaa", "ferns"]);
  await page.keyboard.type("fer");
  await page.keyboard.press("Enter");
  await texts("#entry h2").toEqual(["ferns"]);
});

test("a poor match is called poor, an empty list blames its filter, and an entry's text stays text", async () => {
  const { page, rows, texts, press } = await pageAt(await shopAt());
  await page.fill("#query", "train a neural network on the product reviews database");
  await texts("#status").toEqual(["Nothing matches well. The nearest:"]);
  await page.fill("#query", "");
  await press("MCP server 1");
  await rows().toEqual(["tickets"]);
  await page.fill("#query", "markup");
  await texts("#status").toEqual(["Nothing matches with the filter MCP server. Without it: 1 entry."]);
  await press("Clear the filters");
  await page.click("#results a");
  await page.waitForSelector("#command-line");
  expect(await page.textContent("#entry")).toContain("<b>bold</b> & <img alt=x>");
  expect(await page.locator("main b, main img").count()).toBe(0);
});

test("every tag can be reached, also one with a comma or quotes", async () => {
  const odd = ["a,b", `it's "so"`, "a"];
  const common = Array.from({ length: 250 }, (_, n) => `common${n}`);
  const file = catalogFile([
    ...odd.map((tag, n) => entry(`odd${n}`, { tags: [tag] })),
    ...["x", "y"].map((name) => entry(name, { tags: common })),
  ]);
  const { page, rows, press } = await pageAt((await registry(["--catalog", file])).url);
  await press("All tags");
  for (const q of ["", "gifts"])
    for (const [n, tag] of odd.entries()) {
      await page.fill("#query", q);
      await page.getByLabel("Find a tag").fill(tag);
      await page.getByRole("button", { name: `#${tag} 1`, exact: true }).click();
      await rows().toEqual([`odd${n}`]);
    }
});

test("Back returns to the previous search, and to the entry that was open", async () => {
  const { page, rows, texts } = await pageAt(await shopAt());
  await page.keyboard.type("tickets", { delay: 30 });
  await rows().toEqual(["tickets"]);
  await page.fill("#query", "markup");
  await rows().toEqual(["markup"]);
  await page.click("#results a");
  await texts("#entry h2").toEqual(["markup"]);
  await page.fill("#query", "");
  await page.keyboard.type("deploy", { delay: 30 });
  await rows().toEqual(["deploy"]);
  for (const [q, open] of [
    ["markup", ["markup"]],
    ["markup", []],
    ["tickets", []],
  ]) {
    await page.goBack();
    await rows().toEqual([q]);
    await texts("#entry h2").toEqual(open);
    expect(await page.inputValue("#query")).toBe(q);
  }
});

test("words typed or deleted inside a query are one step back, not one for each key", async () => {
  const { page, rows } = await pageAt(`${await shopAt()}/?q=old+tickets`);
  await rows().toContain("tickets");
  await page.press("#query", "Home");
  for (const _ of "old") await page.keyboard.press("Delete");
  await page.keyboard.type("support");
  expect(await page.inputValue("#query")).toBe("support tickets");
  await page.goBack();
  await eventually(() => page.inputValue("#query")).toBe("old tickets");
});

test("rows say whose they are, the list narrows to one, and a shared identifier offers its owners", async () => {
  const files = (about) => ({ "scripts/cleanup.sh": script(about) });
  const { flags } = await repositories({ "teamA/app": files("Remove carts"), "teamB/app": files("Remove invoices") });
  const { url } = await registry(flags);
  const { page, texts, press } = await pageAt(`${url}/?entry=${urn("script:scripts:cleanup.sh")}`);
  await texts("#entry h2").toEqual(["Which one do you mean?"]);
  await page.locator("#entry a", { hasText: "teamB/app" }).click();
  await texts("#entry h2 ~ p").toEqual(["Remove invoices"]);
  await press("teamA/app 1");
  await texts("#results a").toEqual([expect.stringMatching(/teamA\/app.*Remove carts.*sh scripts\/cleanup.sh/)]);
});

test("peers' rows are listed and open with their form, and a dead peer is named", async () => {
  const plain = await serve({ "/search": { results: [entry("wrap", { description: "Back up gifts", score: 50 })] } });
  const peers = `shop=${await shopAt()},plain=${plain.url}`;
  const { url } = await registry(["--catalog", catalogFile([entry("own")]), "--upstreams", peers]);
  const { page, texts, rows, press } = await pageAt(`${url}/?q=back+up`);
  await page.locator("#results a", { hasText: "shop (peer)" }).first().click();
  await page.reload();
  await page.selectOption("#subcommand", "dump");
  await texts("#command-line").toEqual(["python3 scripts/backup.py dump"]);
  await press("plain");
  await rows().toEqual(["wrap"]);
  await page.click("#results a");
  await texts("#entry section a").toEqual(["https://shop.example/wrap"]);
  plain.stop();
  await page.fill("#query", "gifts");
  await page.getByText("No answer from the peer plain").waitFor();
});

test("a peer's rows name its repositories, and the tag of one leads to rows", async () => {
  const files = { Makefile: "test: ## Run the unit tests\n\tls\n" };
  const peer = await registry((await repositories({ shop: files, billing: files })).flags);
  const { url } = await registry(["--catalog", catalogFile([entry("own")]), "--upstreams", `hq=${peer.url}`]);
  const { page, texts, rows } = await pageAt(`${url}/?q=unit+tests`);
  await texts("#results strong + small").toEqual(["task · hq (peer) · billing", "task · hq (peer) · shop"]);
  await page.click("#results a");
  await page.click("#entry .chip");
  await page.waitForSelector("#tags [aria-pressed=true]");
  await rows().toEqual(["test", "test"]);
});

test("on a phone in dark mode it asks for the token, and fits the screen", async () => {
  const { page } = await pageAt(`${await shopAt("--token", "s3cret")}/?q=sales`, { ...PHONE, colorScheme: "dark" });
  await page.press("#token", "Escape");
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

test("on a phone the Search key shows the results, an entry opens at its top, and targets can be tapped", async () => {
  const { page, texts } = await pageAt(await shopAt(), PHONE);
  const smallTargets = () =>
    page.$$eval("a, button, select, input, textarea", (all) =>
      all
        .filter((each) => each.offsetHeight && Math.min(each.offsetHeight, each.offsetWidth) < 44)
        .map((each) => each.outerHTML),
    );
  const last = page.locator("#results a").last();
  await last.waitFor();
  expect(await smallTargets()).toEqual([]);
  await last.tap();
  await page.waitForSelector("#entry h2");
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.tap(".back");
  await eventually(() => last.evaluate((row) => row.getBoundingClientRect().top < innerHeight)).toBe(true);

  await page.fill("#query", "backup");
  await page.keyboard.press("Enter");
  await page.locator("#results a").first().waitFor();
  await texts("#entry").toEqual([""]);
  expect(await page.locator("#query:focus").count()).toBe(0);
  await page.locator("#results a").first().tap();
  await page.waitForSelector("#subcommand");
  expect(await smallTargets()).toEqual([]);
});

test("only good matches are counted, and the weak ones stand apart", async () => {
  const { page, texts } = await pageAt(`${await shopAt()}/?q=order+a+pizza`);
  await texts("#status").toEqual(["Nothing matches well. The nearest:"]);
  expect(await page.locator("#results li:not(.weak), #kinds button").count()).toBe(0);
  await page.fill("#query", "back up the database");
  await texts("#status").toEqual(["1 good match"]);
  await texts("#results li:not(.weak) strong, #results h2, #kinds button").toEqual([
    "script 1",
    "backup",
    "Weak matches",
  ]);
});

test.each([{}, PHONE])("a repository's page opens with its jobs, which lead to their entries (%j)", async (options) => {
  const { flags } = await repositories({
    shop: { "package.json": { scripts: { test: "vitest run", dev: "vite" } } },
    mill: { Makefile: "test:\n\tpytest\n" },
  });
  const { page, texts, press } = await pageAt((await registry(flags)).url, options);
  await page.waitForSelector("#results a");
  expect(await page.locator("#jobs").count()).toBe(0);
  await press("shop");
  await texts("#jobs summary, #jobs .badge").toEqual(["Everyday jobs of shop", "keeps running"]);
  await texts("#jobs pre").not.toContain("make test");
  await page.getByRole("link", { name: "Run locally" }).click();
  await texts("#command-line").toEqual(["npm run dev"]);
});

test("on a phone each row of filters has a label, and the chosen filter is on the screen", async () => {
  const tags = ["almonds", "biscuits", "cinnamon", "dumplings", "espresso", "figs"];
  const { url } = await registry(["--catalog", catalogFile([entry("own", { tags, type: "application/ai-skill" })])]);
  const { page, texts } = await pageAt(`${url}/?tag=figs`, PHONE);
  await page.waitForSelector("#results a");
  await texts(".filter > small").toEqual(["Kind", "Tag"]);
  const { x, width } = await page.locator("[aria-pressed=true]").boundingBox();
  expect(x > 0 && x + width <= PHONE.viewport.width).toBe(true);
});

test.each([{}, PHONE])("Back returns to the same place in a long list (%j)", async (options) => {
  const file = catalogFile(Array.from({ length: 80 }, (_, n) => entry(`t${n + 100}`, { tags: [`tag${n}`] })));
  const { page, rows, press } = await pageAt((await registry(["--catalog", file])).url, options);
  await press("Show more");
  const row = page.locator("#results a", { hasText: "t150" });
  await row.scrollIntoViewIfNeeded();
  const { y } = await row.boundingBox();
  await row.click();
  await page.click("#entry .chip");
  await rows().toEqual(["t150"]);
  await page.goBack();
  await page.goBack();
  await eventually(async () => (await row.boundingBox())?.y).toBe(y);
  expect(await page.locator("#results a").count()).toBe(60);
});

test("the focus stays in the list when its button goes", async () => {
  const { page, rows } = await pageAt(`${await shopAt()}/?q=markup&kind=mcp`);
  await page.getByRole("button", { name: "Clear the filters" }).press("Enter");
  await rows().toEqual(["markup"]);
  expect(await page.evaluate(() => document.activeElement.id)).toBe("browse");
});

test("a pasted header is taken, other tabs get the token, and it is stored only by choice", async () => {
  const url = await shopAt("--token", "s3cret");
  const { page, fetched, press } = await pageAt(url);
  const stored = () => page.evaluate(() => [localStorage.length, document.cookie]);
  await page.fill("#token", " Bearer s3cret ");
  await press("Continue");
  await page.waitForSelector("#results a");
  const tab = await page.context().newPage();
  await tab.goto(url);
  await tab.waitForSelector("#results a");
  expect(await stored()).toEqual([0, ""]);

  await press("Forget the token");
  await tab.waitForSelector("#token");
  await tab.close();
  await page.fill("#token", "Authorization: Bearer s3cret");
  await page.getByLabel("Remember it").check();
  await press("Continue");
  await page.waitForSelector("#results a");
  expect(await stored()).toEqual([1, ""]);
  await press("Forget the token");
  expect([await stored(), fetched.join()]).toEqual([[0, ""], expect.not.stringContaining("s3cret")]);
});
