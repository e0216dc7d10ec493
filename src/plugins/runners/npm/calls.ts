import type { TaskCall } from "../../../shell/invocation.ts";
import { operandPlaces } from "../../../tools/table.ts";
import { unlessEmpty } from "../../../util/json.ts";
import { looksLikeATask, taskSyntax } from "../shared/call-syntax.ts";

export const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
/** These run several scripts of one package, which they take by patterns. */
const MULTI_RUNNERS = ["run-s", "run-p", "npm-run-all", "npm-run-all2"];
/** These run a script in each package of the workspace. */
const WORKSPACE_RUNNERS = ["turbo", "lerna"];
export const SCRIPT_RUNNERS = [...PACKAGE_MANAGERS, ...MULTI_RUNNERS, ...WORKSPACE_RUNNERS, "node"];

/** Commands of one manager that are a script's name to the others. */
const OWN_TO_ONE = new Set(["bun test", "bun build", "yarn check", "pnpm clean", "pnpm docs"]);
const SELECTING_FLAGS = ["--filter", "-F", "--workspace", "--scope"];

const plainCall = taskSyntax({
  verbs: ["run", "run-script"],
  ownCommands: [
    ...[
      "exec",
      "x",
      "dlx",
      "i",
      "install",
      "ci",
      "add",
      "remove",
      "create",
      "init",
      "link",
      "publish",
      "pack",
      "audit",
    ],
    ...["update", "up", "upgrade", "why", "set", "config", "workspace", "workspaces", "version", "npm", "unpublish"],
  ],
  valued: SELECTING_FLAGS,
  folderFlags: ["-C", "--dir", "--prefix", "--cwd"],
  // All but `npm run` and `pnpm run` fall back on the programs of the dependencies.
  isTaskOnly(task, hasVerb, program) {
    if (program === "npm") return hasVerb || task === "test";
    if (!hasVerb && OWN_TO_ONE.has(`${program} ${task}`)) return false;
    return (hasVerb && program === "pnpm") || looksLikeATask(task);
  },
});

/** The packages that these flags select. What depends on the graph of packages or on git counts as all of them. */
function selectedPackages(flags: string[]): string[] {
  const named = flags.flatMap((word, at) => {
    const [flag = "", value = flags[at + 1] ?? ""] = word.split(/=(.*)/);
    if (!SELECTING_FLAGS.includes(flag)) return [];
    return /\.\.\.|^[!{[]/.test(value) ? "*" : value;
  });
  return named.length || !flags.some((flag) => /^(-r|--recursive|-ws|--workspaces)$/.test(flag)) ? named : ["*"];
}

function managerCall(words: string[]): TaskCall | undefined {
  const [program = "", first, second] = words;
  if (program === "yarn" && (first === "workspace" || first === "workspaces") && second) {
    const skipped = second === "run" ? 1 : 2;
    const call = plainCall([program, ...words.slice(skipped + 1)]);
    return call && { ...call, length: call.length + skipped, packages: [first === "workspace" ? second : "*"] };
  }
  // Only npm's `-w` takes a value, and only npm reads its own flags after the script's name too.
  const spelled = program === "npm" ? words.map((word) => (word === "-w" ? "--workspace" : word)) : words;
  // pnpm takes a regular expression for several scripts.
  const call = plainCall(spelled.map((word) => word.replace(/^\/\^?([\w:-]+)(\.[*+])?\$?\/$/, "$1*")));
  if (!call) return undefined;
  const dashes = words.indexOf("--");
  const ownEnd = dashes === -1 ? words.length : dashes;
  const packages = unlessEmpty(selectedPackages(spelled.slice(1, program === "npm" ? ownEnd : call.length)));
  // Yarn also finds a script in another workspace.
  return { ...call, packages, readsOneFolder: program !== "yarn", keepsFlags: program === "npm" && dashes === -1 };
}

export function scriptCall(words: string[]): TaskCall | undefined {
  const [program = "", first, second] = words;
  if (PACKAGE_MANAGERS.includes(program)) return managerCall(words);
  if (program === "node") return first === "--run" && second ? { task: second, length: 3 } : undefined;
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const operands = operandPlaces(words.slice(0, end), 1, [...SELECTING_FLAGS, "--concurrency"]).map(
    (at) => words[at] ?? "",
  );
  if (program === "lerna" && operands[0] !== "run") return undefined;
  const hasVerb = WORKSPACE_RUNNERS.includes(program) && operands.length > 1 && /^(run|watch)$/.test(operands[0] ?? "");
  const [task, ...others] = operands
    .slice(hasVerb ? 1 : 0)
    .map((word) => word.replace(/ .*/, "").replaceAll("**", "*"));
  const packages = WORKSPACE_RUNNERS.includes(program)
    ? (unlessEmpty(selectedPackages(words.slice(1, end))) ?? ["*"])
    : undefined;
  return task ? { task, others, length: end, packages, keepsFlags: end === words.length } : undefined;
}
