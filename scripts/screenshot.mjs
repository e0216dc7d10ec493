// Retakes docs/registry.png from a registry of two example repositories. Build first. CHROMIUM names the browser.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("..", import.meta.url));
const ard = join(root, "bin/ard");
const folder = mkdtempSync(join(tmpdir(), "ard-screenshot-"));
const options = { cwd: folder, env: { ...process.env, HOME: folder, XDG_CACHE_HOME: join(folder, "cache") } };

cpSync(join(root, "fixtures/shop"), join(folder, "shop"), { recursive: true });
mkdirSync(join(folder, "billing/scripts"), { recursive: true });
writeFileSync(
  join(folder, "billing/scripts/archive.sh"),
  "#!/bin/sh\n# Back up the invoices to the archive database.\nls\n",
);
writeFileSync(join(folder, "billing/Makefile"), "reset: ## Empty the development database\n\tdocker compose down -v\n");

const flags = ["shop", "billing"].flatMap((name) => {
  execFileSync(process.execPath, [ard, "catalogize", "--quiet", "--workspace", name], options);
  return ["--catalog", `${name}=${name}/ai-catalog.json`];
});
// With a public address, the page shows no path of the temporary folder.
flags.push("--port", "0", "--quiet", "--public-url", "https://ard.example.com");
const server = spawn(process.execPath, [ard, "registry", ...flags], {
  ...options,
  stdio: ["ignore", "pipe", "inherit"],
});
let browser;
try {
  const [greeting] = await once(server.stdout, "data");
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
  await page.goto(`${String(greeting).match(/http:\S+/)[0]}?q=back+up+the+database`);
  await page.locator("#results a", { hasText: "backup.py" }).first().click();
  await page.selectOption("#subcommand", "dump");
  await page.getByLabel("--format").selectOption("zip");
  await page.getByLabel("--bucket").fill("nightly backups");
  await page.locator("#entry").evaluate((pane) => pane.scrollTo(0, 0));
  await page.screenshot({ path: join(root, "docs/registry.png") });
} finally {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
}
