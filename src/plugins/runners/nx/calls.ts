import { flagValue, type TaskCall } from "../../../shell/invocation.ts";
import { each, formatting, PUBLISH, WATCHER } from "../../../tools/actions.ts";
import { operandPlaces } from "../../../tools/table.ts";
import type { Tools } from "../../../tools/tool.ts";

const TARGET_FLAGS = ["-t", "--target", "--targets"];
const VALUED_FLAGS = [...TARGET_FLAGS, "-p", "--projects", "--exclude", "-c", "--configuration", "--base", "--head"];
const OWN_COMMANDS = new Set([
  ...[
    "add",
    "connect",
    "daemon",
    "exec",
    "format",
    "format:check",
    "format:write",
    "g",
    "generate",
    "graph",
    "import",
    "init",
  ],
  ...["list", "migrate", "release", "repair", "report", "reset", "show", "sync", "sync:check", "watch"],
]);

export const NX_TOOLS: Tools = {
  nx: {
    installedBy: "npm",
    runsTasks: true,
    manifests: ["nx.json"],
    valued: VALUED_FLAGS,
    commands: {
      ...each(["format", "format:write"], formatting()),
      "format:check": { purpose: "Check the formatting", job: "lint" },
      graph: {
        purpose: "Show the graph of projects",
        effects: ["keeps-running"],
        modes: [{ when: ["--file", "--print"], cancels: ["keeps-running"] }],
      },
      watch: WATCHER,
      release: { ...PUBLISH, modes: [{ when: ["--skip-publish"], cancels: ["pushes-or-deploys"] }] },
      ...each(["release version", "release plan"], { purpose: "Prepare a release" }),
    },
  },
};

/** A task is `project:target`, or a target's name alone for all projects. */
export function nxCall(words: string[]): TaskCall | undefined {
  const [verbAt = 0, nextAt = 0] = operandPlaces(words, 1, VALUED_FLAGS);
  const verb = verbAt ? words[verbAt] : undefined;
  const next = nextAt ? words[nextAt] : undefined;
  if (!verb || OWN_COMMANDS.has(verb)) return undefined;
  if (verb === "run") return next ? { task: next, length: nextAt + 1 } : undefined;
  if (verb !== "run-many" && verb !== "affected")
    return { task: next ? `${next}:${verb}` : verb, length: (nextAt || verbAt) + 1 };
  // `-t` takes several targets, with commas or spaces between them.
  const at = words.findIndex((word) => TARGET_FLAGS.includes(word));
  const rest = at === -1 ? [flagValue(words, TARGET_FLAGS) ?? ""] : words.slice(at + 1);
  const end = rest.findIndex((word) => word.startsWith("-"));
  const [task, ...others] = rest.slice(0, end === -1 ? undefined : end).flatMap((word) => word.split(","));
  return task ? { task, others, length: words.length } : undefined;
}
