import { posix } from "node:path";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { fateOfAddedWords } from "../../shell/safety.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { asObject, asStrings, asText } from "../../util/json.ts";
import { lineAt } from "../../util/text.ts";
import type { RunnerPlugin } from "../plugin.ts";
import { looksLikeATask, taskSyntax } from "./shared/call-syntax.ts";
import { listTasks, type Runner } from "./shared/task-runner.ts";
import { finishTask, type Task, type TaskFile } from "./shared/tasks.ts";

/** Composer runs these by itself. */
const EVENTS = new Set([
  ...[
    ...["install-cmd", "update-cmd", "status-cmd", "archive-cmd", "create-project-cmd", "autoload-dump"],
    ...["root-package-install", "package-install", "package-update", "package-uninstall", "operations-exec"],
    ...["file-download", "command-run", "pool-create", "dependencies-solving"],
  ].flatMap((event) => [`pre-${event}`, `post-${event}`]),
  ...["init", "command", "auto-scripts"],
]);
/** A script of one of these names is reached only through `run-script`. */
const OWN_COMMANDS = [
  ...["about", "archive", "audit", "browse", "bump", "cc", "check-platform-reqs", "clear-cache", "clearcache"],
  ...["completion", "config", "create-project", "depends", "diagnose", "dump-autoload", "dumpautoload", "exec", "fund"],
  ...["global", "help", "home", "i", "info", "install", "licenses", "list", "outdated", "prohibits", "r", "reinstall"],
  ...["remove", "require", "rm", "run", "run-script", "search", "self-update", "selfupdate", "show", "status"],
  ...["suggests", "u", "uninstall", "update", "upgrade", "validate", "why", "why-not"],
];
const CALLBACK = /^[\w\\]+::\w+$/;

interface Manifest extends TaskFile {
  /** The programs that the package installs. */
  bins: string[];
}

function scriptsOf(manifest: Record<string, unknown>, text: string): Task[] {
  const scripts = asObject(manifest.scripts);
  const keys = findNodeAtLocation(parseTree(text) ?? { type: "null", offset: 0, length: 0 }, ["scripts"])?.children;
  const offsets = new Map(keys?.map(({ children, offset }) => [children?.[0]?.value, offset]));
  return Object.entries(scripts).flatMap(([name, value]) => {
    const steps = asStrings(value).filter((step) => !step.endsWith("::disableProcessTimeout"));
    if (EVENTS.has(name) || !steps.length || !/^\w/.test(name)) return [];
    const scriptIn = (step: string) => step.match(/^@(?!(?:php|composer|putenv) )(\S+)/)?.[1];
    const own = steps.filter((step) => !scriptIn(step) && !step.startsWith("@putenv "));
    const line = lineAt(text, offsets.get(name) ?? 0);
    return finishTask({
      name,
      description: asText(asObject(manifest["scripts-descriptions"])[name]),
      aliases: asStrings(asObject(manifest["scripts-aliases"])[name]),
      commands: own.map((step) => ({ text: step.replace(/^@| @(no_)?additional_args/g, ""), line })),
      needs: steps.flatMap((step) => scriptIn(step) ?? []),
      doesMore: own.length < steps.length,
      forwards: steps.every((step) => step.includes("@no_additional_args"))
        ? undefined
        : {
            after: steps.some((step) => !CALLBACK.test(step)) ? "--" : undefined,
            // Every step gets them.
            pasted: own.some((step) => fateOfAddedWords(step.replace(/^@| @additional_args.*/g, "")) !== "arrive"),
          },
    });
  });
}

const runner: Runner = {
  isMain: (path) => posix.basename(path) === "composer.json",
  listsAll: () => true,
  argvOf: (task) => (OWN_COMMANDS.includes(task) ? ["composer", "run-script", task] : ["composer", task]),
};

export const composer: RunnerPlugin<Manifest> = {
  name: "composer",
  about: { group: "Tasks", title: "Composer", reads: "Scripts, with their descriptions and aliases" },
  dialect: {},
  programs: ["composer"],
  taskCall: taskSyntax({
    verbs: ["run", "run-script"],
    ownCommands: OWN_COMMANDS,
    isTaskOnly: (task, hasVerb) => hasVerb || looksLikeATask(task),
    folderFlags: ["-d", "--working-dir"],
  }),
  wants: ({ name }) => name === "composer.json",
  summarise({ path, text }) {
    const manifest = parseConfig(path, text);
    return { tasks: scriptsOf(manifest, text), bins: asStrings(manifest.bin) };
  },
  discover: async (files, project) => ({ resources: await listTasks(runner, composer, files, project) }),
};
