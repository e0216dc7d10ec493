// The registry's page while its catalog changes, and while its server fails.
import fs from "node:fs";
import { expect, test } from "vitest";
import { eventually, scanned } from "../support/commands.js";
import { write } from "../support/files.js";
import { pageAt, proxyTo } from "../support/page.js";
import { catalogFile, entry, registry, repositories, script } from "../support/registry.js";

const command = (name, description) => entry(name, { description, metadata: { invoke: `run-${name}` } });
const GARDEN = [command("ferns", "Water the ferns"), command("lawn", "Mow the lawn")];
const many = (length) => Array.from({ length }, (_, n) => entry(`t${n + 100}`));
const badGateway = ({ response }) => response.writeHead(502).end("<html><h1>502 Bad Gateway</h1></html>");

async function behindProxy(entries, query = "") {
  const file = catalogFile(entries);
  const server = await registry(["--catalog", file]);
  const proxy = await proxyTo(server.url);
  return { file, server, proxy, ...(await pageAt(proxy.url + query)) };
}

test("an open page offers the changes of a rescan, and names a catalog that is broken", async () => {
  const { flags, folders } = await repositories({
    shop: { "bin/a.sh": `${script("Count")}echo "$1"` },
    mill: { "bin/b.sh": script("Grind") },
  });
  const { page, rows, texts, press } = await pageAt((await registry(flags)).url);
  await page.click("#results a");
  await page.fill("#entry input", "kept");
  await scanned(write(folders.shop, { "bin/a.sh": `${script("Count twice")}echo "$1"`, "bin/c.sh": script("Cook") }));
  await press("Show the changes");
  await rows().toEqual(["a", "b", "c"]);
  await texts("#entry h2 ~ p, #command-line").toEqual(["Count twice", expect.stringMatching(/a.sh kept$/)]);

  write(folders.mill, { "ai-catalog.json": "{" });
  await texts("#notices p").toEqual([
    expect.stringMatching(/^Entries of mill may be missing or out of date: .*not valid JSON/),
  ]);
  await scanned(folders.mill);
  await texts("#notices p").toEqual([]);
});

test.each([
  ["a proxy's 502", badGateway, /answered with error 502/],
  ["a hung server", () => {}, /has not answered yet/],
  ["a proxy's login page", ({ response }) => response.end("<p>Sign in</p>"), /Something other than the registry/],
])("%s gets a message in the place of the rows and the entry, and a way to try again", async (_, meddle, message) => {
  const { page, proxy, rows, texts } = await behindProxy(GARDEN);
  await page.click("#results a");
  await texts("#command-line").toEqual(["run-ferns"]);
  proxy.meddle = meddle;
  await page.getByText("Mow the lawn").click();
  expect(await page.locator("#command-line, #entry h2").count()).toBe(0);
  await texts("#entry [role=alert] p").toEqual([expect.stringMatching(message)]);
  proxy.meddle = undefined;
  await page.click("#entry [role=alert] button");
  await texts("#command-line").toEqual(["run-lawn"]);

  proxy.meddle = meddle;
  await page.fill("#query", "water");
  expect(await page.locator("#results a").count()).toBe(0);
  await texts("#browse [role=alert] p").toEqual([expect.stringMatching(message)]);
  proxy.meddle = undefined;
  await page.click("#browse [role=alert] button");
  await rows().toEqual(["ferns"]);
});

test("a stopped server is noticed, and the page keeps its list and goes on by itself once it is back", async () => {
  const { page, file, server, proxy, rows, texts, press } = await behindProxy(GARDEN);
  await rows().toEqual(["ferns", "lawn"]);
  server.child.kill("SIGKILL");
  await texts("#notices p").toEqual([expect.stringMatching(/gave no answer.*may be out of date/)]);
  await Promise.all([page.waitForEvent("requestfailed"), press("Try again")]);
  expect(await page.locator("#results strong").allTextContents()).toEqual(["ferns", "lawn"]);
  await page.fill("#query", "mow");
  await texts("[role=alert] p").toEqual([expect.stringMatching(/gave no answer/)]);
  proxy.target = (await registry(["--catalog", file])).url;
  await rows().toEqual(["lawn"]);
  await texts("[role=alert]").toEqual([]);
});

test("a slow reply lands under no other query, and repeats no rows", async () => {
  const { page, proxy, rows, press } = await behindProxy([...GARDEN, ...many(40)], "?q=gifts");
  const count = () => page.locator("#results a").count();
  const held = [];
  await eventually(count).toBe(30);
  proxy.meddle = ({ request, pass }) => (/pageToken|q=water/.test(request.url) ? held.push(pass) : pass());
  await press("Show more");
  await page.fill("#query", "water");
  await eventually(() => held.length).toBe(2);
  await page.fill("#query", "gifts");
  await press("Show more");
  await press("Try again");
  await eventually(() => held.length).toBe(4);
  for (const pass of held) pass();
  await rows().toEqual(many(40).map(({ displayName }) => displayName));
});

test("Show more can be tried again and keeps the focus, and an expired cursor starts again", async () => {
  const { page, file, proxy, texts, press } = await behindProxy(many(200), "?q=gifts");
  await page.waitForSelector("#more");
  proxy.meddle = badGateway;
  await page.press("#more", "Enter");
  await page.waitForSelector("#results ~ [role=alert]");
  proxy.meddle = undefined;
  await page.press("#results ~ [role=alert] button", "Enter");
  await texts(":focus strong").toEqual(["t130"]);
  for (const length of [90, 120]) {
    await press("Show more");
    await eventually(() => page.locator("#results a").count()).toBe(length);
  }
  fs.writeFileSync(file, JSON.stringify({ entries: many(200).slice(1) }));
  await press("Show more");
  await press("Start again");
  await eventually(() => page.locator("#results strong").first().textContent()).toBe("t101");
});

test("neither a dead link nor a failed Show more hides that the server has stopped", async () => {
  const { page, file, server, proxy, texts, press } = await behindProxy(many(40), "?entry=urn:air:shop.example:gone");
  await texts("#entry [role=alert] p").toEqual([expect.stringMatching(/no such entry/)]);
  await page.waitForSelector("#more");
  server.child.kill("SIGKILL");
  await press("Show more");
  await page.waitForSelector("#results ~ [role=alert]");
  await texts("#notices p").toEqual([expect.stringMatching(/gave no answer/)]);
  proxy.target = (await registry(["--catalog", file])).url;
  await eventually(() => page.locator("#results a").count()).toBe(40);
  await texts("[role=alert] p").toEqual([expect.stringMatching(/no such entry/)]);
});
