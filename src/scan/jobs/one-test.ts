import { posix } from "node:path";
import { join } from "shlex";
import type { Job, TestCommand } from "../../catalog/record.ts";
import type { Resource } from "../../plugins/resource.ts";
import { throughProject } from "../../plugins/sources/shared/through-project.ts";
import { variableName } from "../../shell/templates.ts";
import type { JobContext } from "./context.ts";
import { invokeOf, withWords } from "./task-ways.ts";
import type { Way } from "./way.ts";
import type { ToolCall } from "./work.ts";

export type OneTestWay = Way & TestCommand;

const NAMES_TESTS = /^(t|tests?|specs?|pkgs?|packages?|files?|paths?|targets?|(test_?)?args|test_?(file|path)s?)=?$/i;
const OTHER_CHECKS: Job[] = ["lint", "typecheck"];

/** The words of a test runner's call that name what to test. A word after a flag may be that flag's value. */
function testPaths({ use, invocation, folder }: ToolCall, { exists }: JobContext): string[] {
  const { argv } = invocation.step;
  return use.operands.filter((word) => {
    const isPath = word.includes("*") || word.endsWith("/...") || exists(posix.join(folder, word));
    const before = argv[argv.lastIndexOf(word) - 1] ?? "";
    const mayBeValue = /^--?[a-z][\w-]*$/.test(before) && /\.\w+$/.test(word) && !/test|spec/.test(word);
    return isPath && !mayBeValue;
  });
}

/** `make test TEST=<file>`, for a task that hands one of its variables to the runner as what to test. */
function throughVariable(resource: Resource, { use, invocation }: ToolCall, blank: string): string | undefined {
  const [operand, other] = use.operands;
  if (!operand || other) return undefined;
  // The step's words have a variable's default in its place, so the last one is looked up as it is written.
  const { argv, text } = invocation.step;
  const name =
    variableName(operand) ?? (argv.at(-1) === operand ? variableName(text.split(" ").at(-1) ?? "") : undefined);
  const argument = resource.record.arguments?.find((each) => each.name.replace(/=$/, "") === name);
  // After a flag that the table does not list, it may be that flag's value.
  const followsFlag = /^--[\w-]+$/.test(argv[argv.lastIndexOf(operand) - 1] ?? "");
  if (!argument || (followsFlag && !NAMES_TESTS.test(argument.name))) return undefined;
  if (argument.kind === "option") return `${invokeOf(resource)} ${name}=${blank}`;
  return resource.record.arguments?.[0] === argument ? `${invokeOf(resource)} ${blank}` : undefined;
}

/** The test command itself with a test's name added, where that runs this test and no other. */
function byAddingWords(
  way: Way,
  call: ToolCall,
  resource: Resource | undefined,
  context: JobContext,
): string | undefined {
  const blank = call.use.action.oneTest;
  const isTask = resource?.recipe && !resource.toolWords;
  if (!blank || call.folder !== way.cwd) return undefined;
  const paths = testPaths(call, context);
  if (!isTask) return [...way.run.split(" ").filter((word) => !paths.includes(word)), blank].join(" ");
  const byVariable = throughVariable(resource, call, blank);
  if (byVariable || !call.receivesWords || paths.length) return byVariable;
  const { passThrough } = resource.record;
  const hasDashes = way.run !== invokeOf(resource);
  return [way.run, hasDashes ? undefined : passThrough, blank].filter(Boolean).join(" ");
}

/** The runner as the task calls it, without the task's own choice of tests. */
function byRawRunner(call: ToolCall, context: JobContext): string | undefined {
  const { use, invocation, folder } = call;
  const paths = testPaths(call, context);
  const { env = [], argv } = throughProject(invocation, folder, context.projects.all);
  const words = argv.filter((word) => !paths.includes(word));
  if (!use.action.oneTest || use.effects.includes("keeps-running") || /[$`{]/.test([...env, ...words].join()))
    return undefined;
  return [...env, join(words), use.action.oneTest].join(" ");
}

/** How one test is run, given the project's ways to run them all, the best first. */
export function pickOneTest(
  tests: Way[],
  resourceOf: (way: Way) => Resource | undefined,
  context: JobContext,
): OneTestWay | undefined {
  const runnersOf = ({ work }: Way) => work.tools.filter(({ use, isNeeded }) => use.jobs.includes("test") && !isNeeded);
  const alsoChecks = ({ work }: Way) =>
    work.tools.some(({ use, isNeeded }) => !isNeeded && use.jobs.some((job) => OTHER_CHECKS.includes(job)));
  // A task that lints first is a slow way to one test, and fails for faults elsewhere.
  for (const way of tests.toSorted((a, b) => Number(alsoChecks(a)) - Number(alsoChecks(b)))) {
    const [only, other] = runnersOf(way);
    const resource = resourceOf(way);
    const shown = way.takesTestFile && resource && withWords(resource, "<file>");
    const run = shown || (only && !other && byAddingWords(way, only, resource, context));
    if (run) return { ...way, job: "test-one", run };
  }
  const [best] = tests;
  if (!best) return undefined;
  const { testOne, folder, manifest, defaults } = best.project;
  const alone = { ...best, job: "test-one" as const, effects: [] };
  const after = defaults.find(({ job }) => job === "test")?.after ?? best.after;
  if (testOne) return { ...alone, ...testOne, cwd: folder, source: manifest, after };
  const [runner, other] = runnersOf(best).filter((call) => call.folder === folder || call.folder === best.cwd);
  const run = runner && !other && byRawRunner(runner, context);
  return run ? { ...alone, run, cwd: runner.folder } : undefined;
}
