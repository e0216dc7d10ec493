import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard, ardCommand, run, scanned } from "../support/commands.js";
import { copyOf, folderWith, read, readJson, write } from "../support/files.js";

/** Runs a scan in which the nth write or rename beside the catalog does `fault`. */
function scanWithFault(folder, nth, fault) {
  const preload = `const fs = require("fs"); let calls = 0;
    for (const name of ["writeFileSync", "renameSync"]) {
      const real = fs[name];
      fs[name] = (path, ...rest) => { if (String(path).includes("ai-catalog") && ++calls === ${nth}) { ${fault} } return real(path, ...rest); };
    }`;
  const [node, ...args] = ardCommand("catalogize");
  return run([node, "--require", join(folderWith({ "fault.cjs": preload }), "fault.cjs"), ...args], { cwd: folder });
}

async function changedShop() {
  const { folder } = await scanned(copyOf("shop"));
  fs.rmSync(join(folder, "scripts/fx.sh"));
  return write(folder, { "scripts/new.sh": "ls\n" });
}

function expectWhole(folder) {
  const sidecar = readJson(folder, "ai-catalog.inspect.json");
  for (const { identifier } of readJson(folder, "ai-catalog.json").entries)
    expect(sidecar).toHaveProperty([identifier]);
}

const leftovers = (folder) => fs.readdirSync(folder).filter((name) => name.startsWith(".ai-catalog"));

test.each([1, 2, 3, 4, 5, 6, 7])(
  "a kill at write %i leaves both files whole, and nothing after the next scan",
  async (nth) => {
    const folder = await changedShop();
    expect((await scanWithFault(folder, nth, 'process.kill(process.pid, "SIGKILL");')).status).toBe(null);
    expectWhole(folder);
    await scanned(folder);
    expect(leftovers(folder)).toEqual([]);
  },
);

test("a full disk changes nothing", async () => {
  const folder = await changedShop();
  const before = read(folder, "ai-catalog.inspect.json");
  const fault =
    'real(path, "{"); throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });';
  expect(await scanWithFault(folder, 3, fault)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no space left"),
  });
  expect(read(folder, "ai-catalog.inspect.json")).toBe(before);
  expect(leftovers(folder)).toEqual([]);
});

test("scans at once leave a catalog and a sidecar that belong together", async () => {
  const folder = copyOf("shop");
  const results = await Promise.all(
    ["a", "b", "c", "d"].map((name) => ard(folder, ["catalogize", "--host", `${name}.example`])),
  );
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expectWhole(folder);
  expect(leftovers(folder)).toEqual([]);
});

test("links in a loop or out of the workspace, and a huge file, cost a warning at most", async () => {
  const outside = folderWith({ "private.sh": "#!/bin/sh\n# CANARY words\nls\n", "victim.json": "{}" });
  const folder = folderWith({ "bin/huge.sh": `#!/bin/sh\n# Unpack the installer\n${"echo\n".repeat(500_000)}` });
  const links = {
    loop: "loop",
    "bin/up": "..",
    "bin/out.sh": join(outside, "private.sh"),
    away: outside,
    "ai-catalog.json": join(outside, "victim.json"),
  };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, join(folder, link));
  const { catalog, stderr } = await scanned(folder);
  expect(catalog.entries.map(({ description }) => description)).toEqual(["Unpack the installer"]);
  expect(stderr).toContain("larger than the limit of 2 MiB");
  expect(read(outside, "victim.json")).toBe("{}");
});

test("a catalog that links out of the repository is not read, and lends the new one no mode", async () => {
  const { folder: outside } = await scanned({ "bin/private.sh": "# CANARY words\nls\n" });
  const folder = copyOf("shop", { ".git/HEAD": "" });
  fs.chmodSync(join(outside, "ai-catalog.json"), 0o777);
  fs.symlinkSync(join(outside, "ai-catalog.json"), join(folder, "ai-catalog.json"));
  for (const args of [["list"], ["catalogize", "--check"]])
    expect((await ard(folder, args)).stdout).not.toContain("private");
  await scanned(folder);
  expect(fs.lstatSync(join(folder, "ai-catalog.json")).mode & 0o111).toBe(0);
});

test.each(["g/x.json", ".GIT/x.json", "build.json"])("a config cannot have a scan write %s", async (output) => {
  const folder = folderWith({
    ".git/HEAD": "",
    "build.json": { entries: ["a.ts"] },
    "ard.config.yaml": `output: ${output}`,
  });
  fs.symlinkSync(".git", join(folder, "g"));
  expect(await ard(folder, ["catalogize"])).toMatchObject({ status: 1, stderr: expect.stringContaining("line 1") });
});
