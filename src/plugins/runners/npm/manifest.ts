import { posix } from "node:path";
import { parseConfig } from "../../../util/config-formats.ts";
import { asObject, asStrings, asText, type JsonObject, unlessEmpty } from "../../../util/json.ts";
import { oneLine } from "../../../util/text.ts";
import type { SourcePlugin } from "../../plugin.ts";
import type { TaskFile } from "../shared/tasks.ts";
import { scriptsOf } from "./scripts.ts";

export interface NodeManifest extends TaskFile {
  name: string | undefined;
  description: string | undefined;
  version: string | undefined;
  bin: [name: string, target: string][];
  packageManager: string | undefined;
  dependencies: string[];
  /** The patterns of its members' folders. */
  workspaces: string[] | undefined;
}

/** Its name, and for Yarn its major version too, as in `yarn@4`. */
function packageManagerOf({ packageManager, devEngines }: JsonObject): string | undefined {
  const { name, version } = asObject([asObject(devEngines).packageManager].flat()[0]);
  const written = asText(packageManager) ?? `${asText(name)}@${asText(version)?.replace(/^\D+/, "")}`;
  return written.match(/^(yarn@\d+|npm|pnpm|yarn|bun)\b/)?.[0];
}

/** The part of the plugin that others may ask for facts. */
export const nodeManifests: Omit<SourcePlugin<NodeManifest>, "discover"> = {
  name: "npm",
  about: {
    group: "Tasks",
    title: "`package.json`",
    reads: "Scripts and `bin` commands, with the project's package manager and TypeScript runner",
  },
  wants: ({ name }) => name === "package.json",

  summarise({ path, text }) {
    const manifest = parseConfig(path, text);
    const name = asText(manifest.name);
    const description = asText(manifest.description);
    const declared = typeof manifest.bin === "string" ? { [name ?? ""]: manifest.bin } : asObject(manifest.bin);
    const dependencies = { ...asObject(manifest.dependencies), ...asObject(manifest.devDependencies) };
    return {
      tasks: scriptsOf(manifest, text),
      // npm has these two by itself.
      otherNames: ["env", "restart"],
      name,
      description: description && oneLine(description),
      version: asText(manifest.version),
      bin: Object.entries(declared).flatMap(([key, target]): NodeManifest["bin"] => {
        // npm drops a scope from a command's name.
        const command = posix.basename(key);
        return /^\.{0,2}$/.test(command) || !asText(target) ? [] : [[command, posix.normalize(String(target))]];
      }),
      packageManager: packageManagerOf(manifest),
      dependencies: Object.keys(dependencies),
      workspaces: unlessEmpty(asStrings(asObject(manifest.workspaces).packages ?? manifest.workspaces)),
    };
  },
};
