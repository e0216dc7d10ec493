import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { KINDS } from "../catalog/entry.ts";
import type { Briefing } from "../finder/briefing.ts";
import { briefingOf, writeBriefing } from "../finder/briefing.ts";
import type { Feed } from "../finder/feed.ts";
import type { Finder, SearchRequest } from "../finder/finder.ts";
import { repositoryOf } from "../finder/repository.ts";
import type { Snapshot } from "../finder/snapshot.ts";
import { summaryByKind } from "../finder/summary.ts";
import { SHELLS } from "../inspect/terminal.ts";
import { version } from "../util/build.ts";
import { ArdError } from "../util/errors.ts";
import { GOOD_QUERY, LIMITS } from "../util/limits.ts";
import { oneLine, shorten } from "../util/text.ts";
import type { ServerDescription, Tool } from "./server.ts";

export const SERVER_NAME = "ard-toolkit";

export type Operations = Pick<Finder, "search" | "list" | "inspect" | "verify">;

const identifier = { type: "string", description: "The identifier of an ard_search result." };
const kind = {
  type: "array",
  items: { type: "string", enum: KINDS },
  description: "Only these kinds (cli is a package's command). Default: all.",
};
const pageToken = { type: "string", description: "From the last reply, for its next page." };

function toolsOf(finder: Operations, holds: string, repositories: string[]): Tool[] {
  const repository = (description: string) =>
    repositories.length > 1 && { repository: { type: "string", enum: repositories, description } };
  const narrowing = repository("Only this repository. Default: all, and each row names its own.");
  return [
    {
      name: "ard_search",
      title: "Find an existing script, task, skill or MCP server",
      description: `Find this repository's existing ${holds}. Use it before you grep for a command, guess its flags or write a script. One search is usually enough: each row has the command to type (run), its folder (cwd, from workspace), its usage and its effects. The menu names other commands, each a group's run plus one of its commands. Runs nothing.`,
      // Claude Code otherwise hides a tool until the agent searches for it.
      _meta: { "anthropic/alwaysLoad": true },
      inputSchema: {
        type: "object",
        properties: {
          text: { type: "string", description: GOOD_QUERY },
          path: {
            type: "string",
            description: "A file or folder that you work on. Its project's commands come first.",
          },
          kind,
          ...narrowing,
          type: { type: "array", items: { type: "string" }, description: "Only these media types. Default: all." },
          pageSize: { type: "integer", minimum: 1, maximum: LIMITS.pageSize, description: "Default: the few best." },
          pageToken,
          menu: {
            type: "boolean",
            description: "False leaves out the menu, which often answers the next request too.",
          },
        },
        required: ["text"],
      },
      run: (input) => finder.search(input as unknown as SearchRequest),
    },
    {
      name: "ard_list",
      title: "List the repository's commands",
      description:
        "List this repository's everyday jobs (install, build, test, test-one, lint, format, typecheck, dev, migrate), and then its commands, the most important first, each with its folder and one line on what it does. For one job, a single ard_search is usually enough. Runs nothing.",
      inputSchema: {
        type: "object",
        properties: {
          kind,
          ...narrowing,
          folder: { type: "string", description: "Only those in this folder or below it." },
          path: {
            type: "string",
            description: "A file or folder: only its project's jobs. For a test file, test-one is the whole command.",
          },
          pageToken,
        },
      },
      run: (input) => finder.list(input),
    },
    {
      name: "ard_inspect",
      title: "Show how to run an entry",
      description:
        "Show more of one command than its row does: its command, working directory, arguments, variables and known side effects (none listed means unknown, not safe). Given values, it checks them and returns a quoted commandLine instead. It runs nothing: run the command with your own shell, in cwd.",
      inputSchema: {
        type: "object",
        properties: {
          identifier: {
            type: "string",
            description: "Whatever a reply showed: an identifier, a name, or a command as run or the menu spell it.",
          },
          cwd: { type: "string", description: "The command's folder, where several have its name." },
          ...repository("The command's repository, where several have its name."),
          command: {
            type: "array",
            items: { type: "string" },
            description: 'A subcommand\'s path, such as ["db", "migrate"]. Default: the program itself.',
          },
          values: {
            type: "object",
            description:
              'Values by the arguments\' keys, such as {"format": "zip", "force": true}. Without it you get the description.',
          },
          all: {
            type: "boolean",
            description: "True also describes the flags that it inherits. Default: they are only named.",
          },
          schema: {
            type: "boolean",
            description: "True gives the arguments as a JSON Schema for values. Default: as a list.",
          },
          shell: {
            type: "string",
            enum: SHELLS,
            description:
              "The shell that you will run it in (Git Bash is posix). Default: powershell on Windows, else posix.",
          },
        },
        required: ["identifier"],
      },
      run: (input) =>
        finder.inspect(input.identifier, { ...input, all: input.all === true }, LIMITS.inspectReplyCharacters),
    },
    {
      name: "ard_verify",
      title: "Check an entry's trust verdict",
      description:
        "Give one entry's trust verdict (VERIFIED, UNVERIFIED, UNSUPPORTED or SUSPECT) with the findings behind it. Use it on an entry marked SUSPECT, or one from another publisher. UNVERIFIED is normal for a repository's own entries. Fetches nothing.",
      inputSchema: { type: "object", properties: { identifier }, required: ["identifier"] },
      run: (input) => finder.verify(input.identifier),
    },
  ];
}

const EVERY_KIND = "scripts, tasks, package commands, skills and MCP servers";
const HOW_TO_USE = `For any other command, call ard_search before you grep or write a script. ${GOOD_QUERY} Run the command with your own shell.`;

/** The repository's briefing, or for a registry what it holds. */
function instructionsOf({ feed }: Finder, snapshot: Snapshot | undefined, briefing: Briefing | undefined): string {
  const workspace = feed.workspace ?? (snapshot && repositoryOf(snapshot).workspace);
  const { repositories = [] } = snapshot ?? {};
  const name = workspace && shorten(oneLine(repositories[0] ?? basename(workspace)), 60);
  const lines = name && briefing && writeBriefing(briefing);
  if (lines) return `How to work in the repository ${name}, from its root:\n${lines}\n\n${HOW_TO_USE}`;
  const whose =
    repositories.length > 1
      ? ` of the repositories ${shorten(repositories.join(", "), 600)}`
      : name && ` of the repository ${name}`;
  const holds = snapshot ? summaryByKind(snapshot.groups) : `its ${EVERY_KIND}`;
  return `This catalog${whose ?? ""} holds ${holds}. ard_list gives the everyday jobs. ${HOW_TO_USE}`;
}

/** Whichever comes first: the entries, the jobs alone, or the end of the time that an editor waits. */
function knownAtStart(feed: Feed): Promise<{ snapshot?: Snapshot; briefing?: Briefing }> {
  const { longestStartMs, earlyBriefing } = feed;
  return Promise.race([
    feed.current().then(({ snapshot }) => ({ snapshot, briefing: briefingOf(snapshot) })),
    ...(earlyBriefing ? [earlyBriefing.then((briefing) => ({ briefing }))] : []),
    ...(longestStartMs ? [sleep(longestStartMs, {}, { ref: false })] : []),
  ]);
}

/** The server as the catalog is now, so that an agent is told what there is to find. */
export async function describeServer(finder: Finder, operations: Operations = finder): Promise<ServerDescription> {
  const { feed } = finder;
  const described = (instructions: string, repositories: string[] = []) => ({
    name: SERVER_NAME,
    version,
    instructions,
    tools: toolsOf(operations, EVERY_KIND, repositories),
  });
  try {
    const { snapshot, briefing } = await knownAtStart(feed);
    return described(
      instructionsOf(finder, snapshot, operations === finder ? briefing : undefined),
      snapshot?.repositories,
    );
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    return described(
      `There is nothing to search yet: ${error.message}. ${error.hint} No restart is needed. ${HOW_TO_USE}`,
    );
  }
}
