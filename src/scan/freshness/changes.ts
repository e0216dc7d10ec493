import { resolve } from "node:path";
import type { Dependencies } from "../../catalog/record.ts";
import { readSourceBytes } from "../../util/source-bytes.ts";
import { ProjectFiles } from "../project-files.ts";
import { firstChange, shortHash } from "../read/host.ts";

/** The first module that a program was read with and that has since changed, come or gone. */
export function changedDependency(workspace: string, dependencies: Dependencies): string | undefined {
  const files = new ProjectFiles({ workspace, dirs: [], exclude: [], ignore: true, baseUrl: undefined });
  return firstChange(dependencies, files, (path, hash) => {
    try {
      return shortHash(readSourceBytes(resolve(workspace, path)).bytes) === hash;
    } catch {
      return hash === "";
    }
  });
}
