// One entry on the registry's page.
import { expect, test } from "vitest";
import { scanned } from "../support/commands.js";
import { readJson, write } from "../support/files.js";
import { PHONE, pageAt } from "../support/page.js";
import { registry } from "../support/registry.js";

const FILES = {
  "bin/db.py": `"""Look after the database."""
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--profile", help="Whose account")
parser.add_argument("--color", action=argparse.BooleanOptionalAction, default=True)
commands = parser.add_subparsers(dest="command", required=True)
commands.add_parser("migrate", help="Apply one migration")
commands.add_parser("make", help="Write a migration")
latest = commands.add_parser("migrate:latest", help="Apply all migrations")
latest.add_argument("--batch", type=int, default=7)
latest.add_argument("--only", nargs="+", choices=["users", "orders"], default=["users"])
for number in [${[...Array(30).keys()]}]:
    latest.add_argument(f"--extra{number}")
if __name__ == "__main__":
    parser.parse_args()
`,
  justfile: "# Fill a table\nseed table:\n    psql -c {{table}}\n",
  "package.json": { scripts: { check: "eslint" } },
  ".claude/skills/notes/SKILL.md":
    "---\nname: notes\ndescription: Write notes\n---\nList <b>each</b> change.\n\n    export API_TOKEN=hunter2hunter2\n",
  ".mcp.json": {
    mcpServers: {
      remote: { type: "http", url: "https://mcp.example/v1?api_key=abcd1234abcd1234" },
      socket: { type: "ws", url: "wss://mcp.example/ws", headers: { Authorization: "Bearer abcd1234abcd1234" } },
      local: { command: "npx", args: ["-y", "local-mcp"], env: { LOCAL_TOKEN: "abcd1234abcd1234" } },
    },
  },
  ".mcp.ard.json": { remote: { tools: [{ name: "find_ticket", description: "Find one ticket" }] } },
};

async function opened(name, options, prepare = () => {}) {
  const { folder } = await scanned(FILES);
  prepare(folder);
  const { url } = await registry(["--catalog", "ai-catalog.json"], { cwd: folder });
  const browser = await pageAt(`${url}/?q=${name}`, options);
  await browser.page.click("#results a");
  await browser.page.waitForSelector("#entry h2");
  return { ...browser, line: () => browser.texts("#command-line") };
}

const descriptionOf = (field) =>
  field.evaluate((control) =>
    control
      .getAttribute("aria-describedby")
      .split(" ")
      .map((id) => document.getElementById(id).textContent)
      .join(" ")
      .trim(),
  );

test.each([{}, PHONE])(
  "an error stands at its field, and the line stays in view on a long form (%j)",
  async (options) => {
    const { page } = await opened("db", options);
    await page.selectOption("#subcommand", "migrate:latest");
    const [batch, copy] = [page.getByLabel("--batch"), page.getByRole("button", { name: "Copy" })];
    const looks = () => copy.evaluate((button) => [button.disabled, Number(getComputedStyle(button).opacity) < 0.6]);
    expect(await looks()).toEqual([false, false]);
    await batch.fill("many");
    expect([await batch.getAttribute("aria-invalid"), await descriptionOf(batch), await looks()]).toEqual([
      "true",
      '--batch takes a whole number, not "many" A whole number. Default: 7.',
      [true, true],
    ]);
    const isSeen = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === element;
    };
    expect([await batch.evaluate(isSeen), await page.$eval("#command-line", isSeen)]).toEqual([true, true]);
  },
);

test("subcommands are described beforehand, typing picks one, and values survive it and Esc", async () => {
  const { page, texts, line, press } = await opened("db");
  await texts(".subcommands li").toContain("migrate:latest Apply all migrations");
  await page.getByLabel("--profile").fill("prod");
  await page.focus("#subcommand");
  await page.keyboard.type("migrate:latest");
  await page.getByLabel("--batch").fill("2");
  await line().toEqual(["python3 bin/db.py --profile prod migrate:latest --batch 2"]);
  expect(await descriptionOf(page.getByLabel("--only"))).toMatch("Choices: users, orders. Default: users.");
  expect(await descriptionOf(page.getByLabel("--color"))).toBe("Default: on.");

  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await line().toEqual(["python3 bin/db.py --profile prod migrate:latest --batch 2"]);
  await page.selectOption("#subcommand", "");
  await press("Write a migration");
  await line().toEqual(["python3 bin/db.py --profile prod make"]);
  await texts("#line-notes").toEqual([expect.stringMatching(/Left out.*--batch/)]);
});

test("a module with no known way to start still shows its arguments", async () => {
  const { page } = await opened("db", {}, (folder) => {
    const sidecar = readJson(folder, "ai-catalog.inspect.json");
    for (const record of Object.values(sidecar)) Object.assign(record, { invoke: "", argv: undefined });
    write(folder, { "ai-catalog.inspect.json": sidecar });
  });
  await page.selectOption("#subcommand", "migrate:latest");
  expect(await page.textContent("#entry")).toMatch(/--batch.*Default: 7.*Choices: users, orders/s);
  expect(await page.locator("#entry input, #command-line").count()).toBe(0);
});

test("a field says beforehand that it takes no spaces, and further words split as in a shell", async () => {
  const { page, line, texts } = await opened("seed");
  expect(await descriptionOf(page.getByLabel("<table>"))).toMatch("No spaces");
  await page.fill("#query", "check");
  await page.click("#results a");
  await page.getByLabel("<args>").fill(`--fix "my file.js" b\\ c`);
  await line().toEqual(["npm run check -- --fix 'my file.js' 'b c'"]);
  await page.getByLabel("<args>").fill("it's");
  await texts(".field .problem").toEqual([expect.stringMatching(/quote/)]);
});

test("a skill shows its instructions as text, with no secret and no argument box", async () => {
  const { page, texts } = await opened("notes");
  await texts("#instructions").toEqual(["List <b>each</b> change.\n\n    export API_TOKEN=REDACTED"]);
  expect(await page.locator("#entry form").count()).toBe(0);
});

test("an MCP server shows its redacted address, its tools and the block for an editor", async () => {
  const { page } = await opened("remote");
  const url = "https://mcp.example/v1?api_key=REDACTED";
  const block = async () => JSON.parse(await page.textContent("#mount"));
  expect(await page.textContent("#entry")).toContain(`Address${url}Toolsfind_ticket Find one ticket`);
  expect(await page.innerHTML("#entry")).not.toMatch(/inspect|abcd1234/);
  expect(await block()).toEqual({ mcpServers: { remote: { type: "http", url } } });
  await page.fill("#query", "local");
  await page.click("#results a");
  await page.getByLabel("Editor").selectOption("vscode");
  expect(await block()).toEqual({
    servers: {
      local: { type: "stdio", command: "npx", args: ["-y", "local-mcp"], env: { LOCAL_TOKEN: "<LOCAL_TOKEN>" } },
    },
  });
});

test("a remote server's block keeps its transport, and has a blank for its header", async () => {
  const { page } = await opened("socket");
  expect(JSON.parse(await page.textContent("#mount")).mcpServers.socket).toEqual({
    type: "ws",
    url: "wss://mcp.example/ws",
    headers: { Authorization: "<Authorization>" },
  });
  expect(await page.textContent("#entry")).toContain("Fill in each <blank> from .mcp.json");
});
