import { asObject, asText, type JsonObject } from "../../../util/json.ts";
import { lineFinder } from "../shared/task-lines.ts";
import { finishTask, type Task } from "../shared/tasks.ts";

/** The package manager runs these by itself. */
const LIFECYCLE =
  /^((pre|post)?(install|uninstall|prepare)|(pre|post)(pack|publish|publishOnly|version)|dependencies)$/;

export function scriptsOf(manifest: JsonObject, text: string): Task[] {
  const scripts = asObject(manifest.scripts);
  const lineOf = lineFinder(text);
  lineOf('"scripts"');
  const told = {
    ...asObject(asObject(manifest.ntl).descriptions),
    ...asObject(manifest.scriptsComments),
    ...asObject(manifest["scripts-info"]),
  };
  return Object.entries(scripts).flatMap(([name, command]) => {
    const isHook =
      LIFECYCLE.test(name) ||
      (name !== "preview" && Object.hasOwn(scripts, name.match(/^(?:pre|post)(.+)/)?.[1] ?? ""));
    // Keys such as "//" and "--- build ---" are comments.
    if (!asText(command) || !/^[\p{L}\p{N}_@.]/u.test(name)) return [];
    const line = lineOf(JSON.stringify(name));
    return finishTask({
      name,
      isHidden: isHook || undefined,
      needs: [`pre${name}`, `post${name}`].filter((hook) => Object.hasOwn(scripts, hook)),
      description: asText(told[name]),
      commands: [{ text: String(command), line }],
      forwards: { after: "--" },
    });
  });
}
