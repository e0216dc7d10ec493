import { resolve } from "node:path";
import type { Dependencies } from "../../catalog/record.ts";
import { readSourceBytes } from "../../util/source-bytes.ts";
import { ProjectFiles } from "../project-files.ts";
import { firstChange, shortHash } from "../read/host.ts";
import type { EarlierScan } from "./earlier-scan.ts";

/** The first module that a program was read with and that has since changed, come or gone. */
export function changedDependency({ options }: EarlierScan, dependencies: Dependencies): string | undefined {
  const { workspace, dirs = [], exclude = [], ignore = true, baseUrl } = options;
  const files = new ProjectFiles({
    workspace,
    dirs: dirs.map((dir) => resolve(workspace, dir)),
    exclude,
    ignore,
    baseUrl,
  });
  return firstChange(dependencies, files, (path, hash) => {
    try {
      return shortHash(readSourceBytes(resolve(workspace, path)).bytes) === hash;
    } catch {
      return hash === "";
    }
  });
}
