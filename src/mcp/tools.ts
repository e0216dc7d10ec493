import { KINDS } from "../catalog/entry.ts";
import type { Finder, SearchRequest } from "../finder/finder.ts";
import { summaryByKind } from "../finder/summary.ts";
import { version } from "../util/build.ts";
import { ArdError } from "../util/errors.ts";
import { LIMITS } from "../util/limits.ts";
import type { ServerDescription, Tool } from "./server.ts";

export const SERVER_NAME = "ard-toolkit";

export type Operations = Pick<Finder, "search" | "inspect" | "verify">;

const identifier = { type: "string", description: "The identifier of an ard_search result." };

function toolsOf(finder: Operations, holds: string): Tool[] {
  return [
    {
      name: "ard_search",
      title: "Find an existing script, task, skill or MCP server",
      description: `Find this repository's existing ${holds} by describing the job in plain words. Use it before you write a script or guess a command. Returns short ranked matches; call ard_inspect on one for its arguments. With weak: true nothing fits, and you can stop looking. Runs nothing.`,
      inputSchema: {
        type: "object",
        properties: {
          text: { type: "string", description: 'The job, such as "back up the database", or a name.' },
          kind: {
            type: "array",
            items: { type: "string", enum: KINDS },
            description: "Only these kinds (cli is a package's command). Default: all.",
          },
          type: { type: "array", items: { type: "string" }, description: "Only these media types. Default: all." },
          pageSize: { type: "integer", minimum: 1, maximum: LIMITS.pageSize, description: "Default: 5." },
          pageToken: { type: "string", description: "From the last reply, for its next page." },
        },
        required: ["text"],
      },
      run: (input) => finder.search(input as unknown as SearchRequest),
    },
    {
      name: "ard_inspect",
      title: "Show how to run an entry",
      description:
        "Show how to use one ard_search result: its command, working directory, arguments, variables and known side effects (none listed means unknown, not safe). Given values, it checks them and returns a quoted commandLine instead. It runs nothing: run the command with your own shell, in cwd.",
      inputSchema: {
        type: "object",
        properties: {
          identifier,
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
          schema: {
            type: "boolean",
            description: "True gives the arguments as a JSON Schema for values. Default: as a list.",
          },
        },
        required: ["identifier"],
      },
      run: (input) => finder.inspect(input.identifier, input, LIMITS.inspectReplyCharacters),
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
const HOW_TO_USE =
  "Before you write a script, or guess a command or its flags, call ard_search with the job in plain words. Then call ard_inspect on the best match for its arguments, or with values for a checked command line, and run that with your own shell.";

/** The server as the catalog is now, so that an agent is told what there is to find. */
export async function describeServer(finder: Finder, operations: Operations = finder): Promise<ServerDescription> {
  let state = `This catalog holds the repository's ${EVERY_KIND}.`;
  try {
    if (!finder.feed.isSlowToStart)
      state = `This catalog holds ${summaryByKind((await finder.feed.current()).snapshot.groups)}.`;
  } catch (error) {
    if (!(error instanceof ArdError)) throw error;
    state = `There is nothing to search yet: ${error.message}. ${error.hint} No restart is needed.`;
  }
  return { name: SERVER_NAME, version, instructions: `${state} ${HOW_TO_USE}`, tools: toolsOf(operations, EVERY_KIND) };
}
