import { effectsOfCommand } from "../catalog/effects.ts";
import { jobOfCommand } from "../catalog/jobs.ts";
import type { Argument, InspectRecord, Job } from "../catalog/record.ts";
import { type JsonObject, mapStrings, unlessEmpty } from "../util/json.ts";
import { shorten } from "../util/text.ts";
import { buildCommandLine, type CommandLine } from "./command-line.ts";
import { inputSchema } from "./schema.ts";
import { appliesTo, depthOf, type Scope, scopeOf, startsWith } from "./scope.ts";
import { POSIX_TERMINAL, respellRecord, type Shell } from "./terminal.ts";
import { usageLine } from "./usage-line.ts";

export interface InspectRequest {
  /** A subcommand's path. */
  command?: string[] | string;
  /** Give the arguments as a JSON Schema. */
  schema?: boolean;
  /** False only names the arguments that it inherits, and leaves those of its subcommands out of a long reply. */
  all?: boolean;
  /** Values by the arguments' keys, to build a command line from. */
  values?: JsonObject;
  /** The folder that a command runs in, to tell twins apart. */
  cwd?: string;
  /** Likewise its repository, in a registry. */
  repository?: string;
  /** What commands are quoted for. By default it is this system's. */
  shell?: Shell;
}

/** The request, where its entry was named together with a subcommand. A row's `command` may repeat that. */
export function below(named: string[] | undefined, request: InspectRequest): InspectRequest {
  const given = typeof request.command === "string" ? request.command.split(" ") : (request.command ?? []);
  return named && Array.isArray(given) && !startsWith(given, named)
    ? { ...request, command: [...named, ...given] }
    : request;
}

/** How to use an entry: its record, narrowed to the subcommand that was asked for. */
export interface Inspection
  extends Omit<InspectRecord, "arguments" | "terms" | "useTerms" | "codeTerms" | "jobs" | "otherJobs"> {
  identifier: string;
  /** The everyday job that it is the project's way to do. */
  job?: Job;
  /** Whose entry it is, in a registry of several. */
  repository?: string;
  usage: string;
  command?: string[];
  arguments?: Argument[];
  /** The flags that it takes from its parents or its framework. */
  inherited?: string[];
  inputSchema?: JsonObject;
  /** What was left out to keep the reply short, and how to get it. */
  shortened?: string;
}

/** One way to make a reply shorter. They are tried in order, each on top of those before. */
interface Cut {
  namesInherited?: boolean;
  ownArgumentsOnly?: boolean;
  childrenOnly?: boolean;
  lean?: boolean;
  helpLength?: number;
  listLength?: number;
}

/** The first cuts lose nothing of the command itself, so a brief reply takes them much sooner. */
const LOSSLESS_CUTS = 3;
const BRIEF_CHARACTERS = 2000;
const CUTS: Cut[] = [
  { ownArgumentsOnly: true },
  { childrenOnly: true },
  { lean: true },
  ...[200, 120, 80, 50, 30, 0].map((helpLength) => ({ helpLength })),
  ...[200, 120, 80, 50, 30, 10, 3].map((listLength) => ({ listLength })),
];

/** Without the fields that only repeat what a reader would assume. */
function lean(argument: Argument): Argument {
  const { required, type, takesValue, flags } = argument;
  const isImplied = (type === "string" && takesValue) || (type === "boolean" && !takesValue);
  return {
    ...argument,
    required: required || (argument.kind === "positional" ? required : undefined),
    type: isImplied ? undefined : type,
    flags: flags?.length === 1 ? undefined : flags,
  };
}

function describe(identifier: string, record: InspectRecord, scope: Scope, asSchema: boolean, cut: Cut): Inspection {
  const { terms, useTerms, codeTerms, answersTo, otherSources, dependencies, importance, jobs, otherJobs, ...shown } =
    record;
  const { helpLength = Infinity, listLength = Infinity } = cut;
  const isBelow = (path: string[] = []) => path.length > scope.path.length && startsWith(path, scope.path);
  const brief = <Item extends { description: string }>(items: Item[] = [], most = listLength) =>
    unlessEmpty(items.slice(0, most).map((item) => ({ ...item, description: shorten(item.description, helpLength) })));
  const trim = <Each extends Argument>(all: Each[]) => {
    const kept = new Set(
      all.toSorted((a, b) => Number(b.required ?? false) - Number(a.required ?? false)).slice(0, listLength),
    );
    return all
      .filter((each) => kept.has(each))
      .map((each) => ({
        ...each,
        help: shorten(each.help, helpLength),
        choices: (each.choices?.length ?? 0) > listLength ? undefined : each.choices,
      }));
  };
  const isInherited = (argument: Argument) =>
    cut.namesInherited &&
    !asSchema &&
    argument.kind === "option" &&
    !argument.required &&
    (argument.common || depthOf(argument) < scope.path.length);
  const applying = record.arguments.filter(
    (argument) => appliesTo(scope.path, argument) || (isBelow(argument.command) && !cut.ownArgumentsOnly),
  );
  const listed = applying.filter((argument) => !isInherited(argument));
  const notes = [
    cut.ownArgumentsOnly &&
      scope.children.length > 0 &&
      "Subcommands' arguments are left out: inspect again with one as `command`.",
    cut.helpLength !== undefined && "Help texts are shortened.",
    cut.listLength !== undefined && `Lists stop at ${listLength} items; \`values\` still takes every argument.`,
  ];
  const reply: Inspection = {
    identifier,
    ...shown,
    description: shorten(scope.description || record.description, cut.helpLength === undefined ? Infinity : 1500),
    usage: usageLine(record, scope),
    command: unlessEmpty(scope.path),
    effects: unlessEmpty(effectsOfCommand(record, scope.path)),
    ...jobOfCommand(record, scope.path),
    needsCommand: scope.needsCommand || undefined,
    complete: scope.complete,
    note: scope.complete ? record.note?.replace(/ ?Read in part: .*/s, "") || undefined : record.note,
    arguments: asSchema ? undefined : trim(listed).map((each) => (cut.lean ? lean(each) : each)),
    inherited: unlessEmpty(
      applying
        .filter(isInherited)
        .map(({ name }) => name)
        .slice(0, listLength),
    ),
    inputSchema: asSchema
      ? inputSchema(
          { ...scope, arguments: trim(scope.arguments) },
          scope.complete === true && cut.listLength === undefined,
        )
      : undefined,
    commands: brief(
      cut.childrenOnly ? scope.children : record.commands?.filter(({ command }) => isBelow(command)),
      listLength * 2,
    ),
    tools: brief(record.tools),
    usageText: record.usageText && shorten(record.usageText, helpLength * 20),
    env: record.env?.slice(0, listLength),
    shortened: notes.filter(Boolean).join(" ") || undefined,
  };
  return cut.listLength === undefined
    ? reply
    : mapStrings(reply, (text) => shorten(text, Math.max(listLength * 20, 400)));
}

/** Answers an inspect request from a record, in at most `limit` characters of JSON. */
export function inspectRecord(
  identifier: string,
  record: InspectRecord,
  request: InspectRequest,
  limit = Infinity,
  terminal = POSIX_TERMINAL,
): Inspection | CommandLine {
  const scope = scopeOf(record, request.command);
  if (request.values !== undefined && request.values !== null)
    return buildCommandLine(record, scope, request.values, terminal);
  const spelled = respellRecord(record, terminal);
  let cut: Cut = { namesInherited: request.all === false };
  let reply = describe(identifier, spelled, scope, request.schema === true, cut);
  for (const [at, next] of CUTS.entries()) {
    const room = request.all === false && at < LOSSLESS_CUTS ? BRIEF_CHARACTERS : limit;
    if (JSON.stringify(reply).length < room) break;
    cut = { ...cut, ...next };
    reply = describe(identifier, spelled, scope, request.schema === true, cut);
  }
  return reply;
}
