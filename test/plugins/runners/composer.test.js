import { expect, test } from "vitest";
import { copyOf } from "../../support/files.js";
import { argvOf, interfacesOf } from "../../support/interfaces.js";
import { scanOf } from "../../support/plugins.js";

test("the fixture is listed in full", async () => {
  expect(await interfacesOf(copyOf("plugins/composer"))).toMatchInlineSnapshot(`
    {
      "composer cache:wipe": [
        "Runs: rm -rf var/cache",
        "…",
      ],
      "composer check": [
        "Run everything that CI runs",
        "…",
      ],
      "composer lint": [
        "Lint the code. Runs: phpcs src",
        "…",
      ],
      "composer run-script status": [
        "Runs: php tools/echo.php status",
        "…",
      ],
      "composer test": [
        "Run the unit tests",
        "…",
      ],
    }
  `);
});

test.each([
  ["events are left out", { "post-update-cmd": "a", "auto-scripts": { b: "c" } }, []],
  ["Composer's own name", { install: "a" }, ["composer run-script install"]],
  ["a callback", { warm: "App\\Cache::warm" }, ["composer warm"]],
])("%s", async (_, source, expected) => {
  expect(Object.keys(await interfacesOf({ "composer.json": { scripts: source } }))).toEqual(expected);
});

test("a command line", async () => {
  const { records } = await scanOf(copyOf("plugins/composer"));
  const record = Object.values(records).find(({ invoke }) => invoke.includes("composer test"));
  expect(argvOf(record, { args: ["--filter", "a"] }).join(" ")).toBe("composer test -- --filter a");
});
