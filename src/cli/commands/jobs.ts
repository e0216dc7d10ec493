import { resolve } from "node:path";
import { usageError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { isInside, realPath } from "../../util/paths.ts";
import { jobTable } from "../commands-view.ts";
import { type CatalogFlags, type Definition, examples, jsonOption, usingCatalogs, withRegistry } from "../options.ts";
import { print, printJson, warn } from "../output.ts";

interface Flags extends CatalogFlags {
  json?: boolean;
}

export const define: Definition = (command) =>
  withRegistry(command)

    .description("Show the project's own command for each everyday job, and where it was found.")
    .argument("[path]", "a file or folder: only the jobs of its project, and for a test file the command that runs it")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard jobs", "ard jobs tests/test_cart.py"))
    .action((path: string | undefined, { json, ...options }: Flags) =>
      usingCatalogs(options, async (finder) => {
        const { repository } = options;
        const first = await finder.list({ repository, path: "." });
        const { workspace } = first;
        // A path is typed from the current folder, unless that lies outside the workspace.
        const isInWorkspace = workspace && !options.url && isInside(workspace, realPath("."));
        const asked = path !== undefined && isInWorkspace ? realPath(resolve(path)) : path;
        if (
          path !== undefined &&
          workspace &&
          !options.url &&
          !statOf(resolve(workspace, (asked ?? "").replace(/::.*/, "")))
        )
          throw usageError(`there is no file or folder ${path}`, "Give a path in this project, or none.");
        const { jobs = [], notice } = asked === undefined ? first : await finder.list({ repository, path: asked });
        if (json) return printJson({ workspace, jobs, notice });
        if (notice) warn(notice);
        print(jobTable(jobs, workspace) || "No everyday job was found. `ard list` shows the commands that there are.");
      }),
    );
