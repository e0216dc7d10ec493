import { posix } from "node:path";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { RUN } from "../../tools/actions.ts";
import type { ToolUse } from "../../tools/table.ts";
import { remembered } from "../../util/memo.ts";
import { tidy } from "../../util/paths.ts";
import type { CallGraph, LinkedCall } from "../assemble/call-graph.ts";
import { withAddedWords } from "../assemble/effects.ts";

/** A call of a known tool, at the end of the tasks that lead to it. */
export interface ToolCall {
  use: ToolUse;
  invocation: Invocation;
  folder: string;
  /** It only prepares for the task, which needs it first. */
  isNeeded?: boolean;
  /** The words that are added to the outermost command arrive here. */
  receivesWords?: boolean;
}

/** What a command comes down to. */
export interface Work {
  tools: ToolCall[];
  /** The project's own programs that it runs, and the tasks that we cannot look into. */
  programs: Resource[];
  /** It also runs something that we know nothing of. */
  hasUnknown: boolean;
}

const DEEPEST_CALL = 6;
const MOST_TOOLS = 60;
const NOTHING: Work = { tools: [], programs: [], hasUnknown: false };

const together = (parts: Work[]): Work => ({
  tools: parts.flatMap(({ tools }) => tools).slice(0, MOST_TOOLS),
  programs: parts.flatMap(({ programs }) => programs).slice(0, MOST_TOOLS),
  hasUnknown: parts.some(({ hasUnknown }) => hasUnknown),
});

const marked = (work: Work, marks: Partial<ToolCall>): Work => ({
  ...work,
  tools: work.tools.map((call) => ({ ...call, ...marks })),
});

export const runsUnreadCode = ({ programs, hasUnknown }: Work) => hasUnknown || programs.length > 0;

/** Follows a task through the tasks that it calls, down to the tools. */
export class WorkTracer {
  private readonly graph: CallGraph;
  private readonly known = new Map<Resource, Work>();

  constructor(graph: CallGraph) {
    this.graph = graph;
  }

  ofEntry(resource: Resource, depth = 0): Work {
    const { recipe } = resource;
    if (!recipe || (!recipe.steps.length && !recipe.needs?.length)) return { ...NOTHING, programs: [resource] };
    if (depth > DEEPEST_CALL) return { ...NOTHING, hasUnknown: true };
    return remembered(this.known, resource, () => {
      // A task that calls itself adds nothing the second time.
      this.known.set(resource, NOTHING);
      const calls = this.graph.callsOfTask(resource).map((call) => this.ofCall(call, depth));
      const isLast = (at: number) => recipe.forwards && at === calls.length - 1;
      const own = calls.map((work, at) => (isLast(at) ? work : marked(work, { receivesWords: false })));
      const hasOwnWork = own.some((work) => work.tools.length || runsUnreadCode(work));
      const needed = this.graph.neededBy(resource).map((each) =>
        marked(this.ofEntry(each.resource, depth + 1), {
          receivesWords: false,
          ...(hasOwnWork && { isNeeded: true }),
        }),
      );
      const unread = needed.length < (recipe.needs?.length ?? 0) && !hasOwnWork;
      return together([...needed, ...own, { ...NOTHING, hasUnknown: unread }]);
    });
  }

  ofCall({ invocation, targets, folder = "." }: LinkedCall, depth = 0): Work {
    const { tool, task, kind } = invocation;
    const isTask =
      kind === "task" &&
      targets.some(({ resource }) => resource.recipe?.steps.length || resource.recipe?.needs?.length);
    const isOwnProgram = targets.some(({ resource }) => resource.kind === "cli");
    if (tool?.purposes.length && !isTask && !isOwnProgram && !tool.tool.isPlumbing) {
      const place = tidy(posix.join(folder, invocation.folder ?? "."));
      return {
        ...NOTHING,
        hasUnknown: tool.action === RUN,
        tools: [{ use: tool, invocation, folder: place, receivesWords: true }],
      };
    }
    if (!targets.length) return { ...NOTHING, hasUnknown: !tool?.tool.isPlumbing && !tool?.action.runsCode };
    // `yarn eslint --fix` may name a task, which hands the flag on to the tool.
    const added = task?.keepsFlags ? [] : invocation.args.filter((word) => word !== "--");
    const work = together(targets.map(({ resource }) => this.ofEntry(withAddedWords(resource, added), depth + 1)));
    return targets.length > 1 || task?.keepsFlags || task?.packages ? marked(work, { receivesWords: false }) : work;
  }
}
