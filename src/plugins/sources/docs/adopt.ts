import { fromLeadIn, namesAJob } from "../../../analysis/text/lead-in.ts";
import { type Tool, toolOf } from "../../../analysis/text/tools.ts";
import { groupBy, unique, unlessEmpty } from "../../../util/json.ts";
import { ancestors } from "../../../util/paths.ts";
import type { OpenCall, Project } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";
import { taskResource } from "../../runners/shared/task-resource.ts";
import { finishTask } from "../../runners/shared/tasks.ts";
import { shellCommand, withPlaceholders } from "../shared/shell-command.ts";

const MOST_COMMANDS = 24;
/** The weight of a block of code in a guide for contributors. */
const IN_A_GUIDE = 4.5;
/** For a program that the table of tools lacks, its subcommand has to say that it is a job of this kind. */
const JOB = /^(test|tests|check|lint|fmt|format|build|bench|generate|codegen|dev|serve|typecheck|docs?|migrate)$/;
/** These run the tasks of a project, so an unknown word after one is a task that is gone. */
const NOT_A_TOOL = /^(npm|pnpm|yarn|bun|make|just|task|mise|rake|composer|sudo|docker|kubectl|open|code|man|which)$/;
/** What a tool cannot work without. */
const MANIFESTS: Record<string, string | undefined> = {
  make: "Makefile",
  npm: "package.json",
  pnpm: "package.json",
  yarn: "package.json",
  cargo: "Cargo.toml",
  composer: "composer.json",
  bundle: "Gemfile",
};

interface Job {
  call: OpenCall;
  name: string;
  tool: Tool | undefined;
}

/** Whether a word that reads like a path of the project is none, as in an example that the reader has to adapt. */
function isMadeUp(word: string, { folder = "." }: OpenCall, project: Project): boolean {
  const path = word.replace(/::.*|\/?\.\.\.$|\[.*/, "");
  return (
    /^[\w.][\w.-]*\/[\w./-]+$|^[\w-]+\.(py|[cm]?[jt]s|txt|toml|ya?ml|go|rs)$/.test(path) &&
    !/^(\.\/)?(build|dist|target|out|bin|\.venv|_build|docs\/_?build)\b/.test(path) &&
    !project.exists(`${folder}/${path}`)
  );
}

function jobOf(call: OpenCall, project: Project): Job[] {
  const { program, weight = 0, by, text } = call;
  const [name = "", ...rest] = program;
  const tool = toolOf(program);
  const operands = rest.slice((tool?.words.length ?? 1) - 1).filter((word) => !word.startsWith("-"));
  if (
    !weight ||
    /REDACTED|\$\{\{|\s--?(h|help|version)\b|(^|\s)[~/]/.test(text) ||
    (/^(python|node)[\d.]*$/.test(name) && !tool)
  )
    return [];
  if (!tool) {
    const isJob =
      !call.isTask &&
      weight >= IN_A_GUIDE &&
      /^[a-z][\w-]*$/.test(name) &&
      !NOT_A_TOOL.test(name) &&
      JOB.test(rest[0] ?? "");
    return isJob ? [{ call, name: `${name} ${rest[0]}`, tool }] : [];
  }
  // A tool's bare name in a sentence only names it.
  if (!text.includes(" ") && weight % 1 === 0 && by === "docs") return [];
  // With a package's name, it installs something for the reader, and not the project's own.
  if (
    tool.isSetUp &&
    (by === "ci" || /\s(-g|--global)\b/.test(text) || (operands.length > 0 && !/^(pip|uv|nix)/.test(name)))
  )
    return [];
  // A report on a run is no job of its own.
  if (by === "ci" && name === "coverage") return [];
  if (name === "build" && call.before.at(-1) !== "-m") return [];
  // The prose may name a folder that the command does not.
  const manifest = MANIFESTS[name];
  if (manifest && ![...ancestors(call.folder ?? ".")].some((folder) => project.exists(`${folder}/${manifest}`)))
    return [];
  if (
    withPlaceholders(text)
      .text.split(" ")
      .slice(call.before.length + 1)
      .some((word, at, all) => !/^(-o|--out\w*|-t|--tag)$/.test(all[at - 1] ?? "") && isMadeUp(word, call, project))
  )
    return [];
  const target = tool.words[1] === "run" && name === "go" ? operands.slice(0, 1) : [];
  return [{ call, name: [...tool.words.map((word) => word.replace(/^-+/, "")), ...target].join(" "), tool }];
}

function resourceOf({ call, name, tool }: Job): Resource {
  const { text, path, line, folder = ".", purpose } = call;
  const said = purpose && fromLeadIn(purpose);
  const task = finishTask({ name: name.replace(/[^\w.]+/g, "-"), commands: [{ text, line }], doesMore: true });
  const { record, ...resource } = taskResource({ ...task, path }, { name: "docs" }, { argv: [], cwd: folder });
  // A heading such as "Testing", or a sentence that only repeats the command, says less than the table does.
  const isThin = !said || !namesAJob(said) || said.includes(name);
  return {
    ...resource,
    name,
    line,
    description: isThin ? (tool ? `${tool.purpose}.` : said) : said,
    queries: tool && !isThin ? [tool.purpose] : [],
    toolWords: call.program.slice(0, tool?.words.length ?? 2),
    declaredBy: `${path}:${line} tells contributors to run it`,
    recipe: { runner: "docs", commands: [], folder },
    record: {
      ...record,
      ...shellCommand(text),
      env: unlessEmpty(unique([...(record.env ?? []), ...(call.env ?? [])]).sort()),
    },
  };
}

/** The commands that the docs and CI give contributors, and that nothing else declares. Of near-twins the best stands. */
export function adopt(calls: OpenCall[], project: Project): Resource[] {
  const inTasks = new Set(
    calls.flatMap(({ by, program }) => (by === "task" ? (toolOf(program)?.words.join(" ") ?? []) : [])),
  );
  const jobs = calls
    .flatMap((call) => (call.weight ? jobOf(call, project) : []))
    // What CI runs and a task runs too is that task's job.
    .filter(({ call, tool }) => call.by === "docs" || !inTasks.has(tool?.words.join(" ") ?? ""));
  // The plainest is the one for every day.
  const worth = ({ call }: Job) =>
    (call.weight ?? 0) -
    Math.min(call.text.split(" ").length, 12) * 0.4 -
    (/\s--?(filter|k|t|run|grep|p|package)[ =]/.test(call.text) ? 2 : 0) -
    (withPlaceholders(call.text).names.length ? 3 : 0);
  const twins = groupBy(
    jobs.toSorted((a, b) => worth(b) - worth(a)),
    ({ call, name, tool }) => `${call.folder} ${tool?.isSetUp ? `${tool.purpose} ${tool.words[0]}` : name}`,
  );
  return [...twins.values()].slice(0, MOST_COMMANDS).flatMap(([best]) => (best ? resourceOf(best) : []));
}
