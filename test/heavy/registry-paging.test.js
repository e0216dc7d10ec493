import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { allPages, catalogFile, entry, registry } from "../support/registry.js";

test("a search shows each lasting row once, however the catalog changes between its pages", async () => {
  const file = catalogFile([]);
  const { search } = await registry(["--catalog", file]);
  const version = fc.dictionary(fc.constantFrom(..."abcdefghijkl"), fc.nat(4), { minKeys: 6 });
  const property = fc.asyncProperty(fc.array(version, { minLength: 3, maxLength: 3 }), async (versions) => {
    const coming = [...versions];
    const served = [];
    const rows = await allPages((pageToken) => {
      served.push(coming.shift() ?? served.at(-1));
      const entries = Object.entries(served.at(-1)).map(([name, n]) =>
        entry(name, { description: `Wrap gifts ${"well ".repeat(n)}` }),
      );
      fs.writeFileSync(file, JSON.stringify({ entries }));
      return search("gifts", { pageSize: 3, pageToken });
    });
    const names = rows.map(({ displayName }) => displayName);
    expect(new Set(names).size).toBe(names.length);
    expect(names).toEqual(expect.arrayContaining(Object.keys(served.at(-1))));
  });
  await fc.assert(property, { seed: 8, numRuns: 12 });
});
