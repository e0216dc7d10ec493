import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CacheFile, cacheFolder } from "../../src/util/cache.ts";

test("a value that another build saved counts as absent", () => {
  new CacheFile("revisions", "key", "one").save("value");
  expect(new CacheFile("revisions", "key", "one").load()).toBe("value");
  expect(new CacheFile("revisions", "key", "two").load()).toBeUndefined();
});

test("a new file clears away those that have long been unused", () => {
  const folder = join(cacheFolder(), "ageing");
  const load = (key) => new CacheFile("ageing", key).load();
  new CacheFile("ageing", "old").save(1);
  fs.utimesSync(join(folder, fs.readdirSync(folder)[0]), 0, 0);
  for (const key of ["recent", "new"]) new CacheFile("ageing", key).save(1);
  expect(["old", "recent", "new"].map(load)).toEqual([undefined, 1, 1]);
});
