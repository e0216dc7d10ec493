import fs from "node:fs";
import { join } from "node:path";
import { contentsOf, folderWith, ROOT, write } from "./files.js";

/** A copy of what an earlier release wrote, with its paths pointed at the copy and at this build. */
export function firstRelease(name = "release-1") {
  const root = folderWith();
  fs.cpSync(join(ROOT, "fixtures", name), root, { recursive: true });
  const [shop, home, site] = ["shop", "home", "site"].map((name) => join(root, name));
  for (const [path, text] of Object.entries(contentsOf(root))) {
    const moved = text
      ?.replaceAll("/srv/shop", shop)
      .replaceAll("/opt/ard-toolkit/", ROOT)
      .replaceAll("/usr/bin/node", process.execPath);
    if (moved !== undefined) write(root, { [path]: moved });
  }
  return { shop: write(shop, { ".git/HEAD": "" }), home, site };
}
