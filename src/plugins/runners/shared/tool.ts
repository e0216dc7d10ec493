import type { Draft } from "../../../analysis/command/command.ts";
import type { Plugin } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { taskResource } from "./task-resource.ts";
import { finishTask } from "./tasks.ts";

export interface ConfiguredTool {
  name: string;
  description: string;
  /** The file that configures it. */
  path: string;
  cwd: string;
  argv: string[];
  /** The end of `argv` that names the tool. */
  toolWords: string[];
  arguments: Draft[];
}

export const flag = (flags: string, help: string, type: Draft["type"] = "boolean"): Draft => ({
  flags: flags.split(" "),
  help,
  type,
  takesValue: type !== "boolean",
});

/** The entry of an installed tool that the project configures. Only its everyday arguments are listed. */
export function toolResource(
  { path, cwd, argv, toolWords, ...task }: ConfiguredTool,
  plugin: Pick<Plugin, "name" | "dialect">,
): Resource {
  const { record, ...resource } = taskResource({ ...finishTask({ ...task, commands: [] }), path }, plugin, {
    argv,
    cwd,
  });
  return { ...resource, toolWords, declaredBy: `${path} configures it`, record: { ...record, complete: false } };
}
