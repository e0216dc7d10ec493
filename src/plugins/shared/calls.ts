import { posix } from "node:path";
import { split } from "shlex";
import { groupBy } from "../../util/json.ts";
import type { Resource } from "../plugin.ts";

/** A command, once the words that only start a program are off its front. */
export interface Call {
  /** A path, a command's name, a Python module, or `runner:task`. */
  callee: string;
  /** The words up to and including the callee. */
  start: string[];
  rest: string[];
}

const STARTERS =
  /^(sudo|time|exec|env|cross-env|nohup|source|\.|npx|bunx|uvx?|poetry|pdm|pipenv|pipx|run|x|(ba|z|da)?sh|python[\d.]*|py|node|deno|bun|tsx|ts-node|vite-node|zx|perl|ruby|pwsh|\$[({]?PYTHON\w*[)}]?)$/;
const TASK_CALL = /^(?:(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?|make |just |task )(?:-\S+ )*(\w[\w:./-]*)/;

/** The simple commands of a line: its parts between `&&`, `||`, `;` and `|`. */
export const commandsIn = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|\\.|[^;&|"'\\])+/g) ?? []).map((part) => part.trim()).filter(Boolean);

export function callOf(command: string): Call | undefined {
  let words: string[];
  try {
    words = split(command);
  } catch {
    return undefined;
  }
  const first = words.findIndex((word) => !/^\w+=/.test(word));
  const [whole, task] = words.slice(first).join(" ").match(TASK_CALL) ?? [];
  const isTask = whole && task && !/\.[a-z]{2,3}$|^(exec|x|dlx)$/.test(task);
  const isStarter = (word: string, index: number) =>
    STARTERS.test(word) ||
    /^\w+=/.test(word) ||
    (index > 0 && word.startsWith("-")) ||
    (/^(pnpm|yarn|npm)$/.test(word) && words[index + 1] === "exec");
  const at = isTask ? first + whole.split(" ").length - 1 : words.findIndex((word, index) => !isStarter(word, index));
  const callee = isTask ? `${words[first]?.replace(/^(pnpm|yarn|bun)$/, "npm")}:${task}` : words[at];
  return callee ? { callee, start: words.slice(0, at + 1), rest: words.slice(at + 1) } : undefined;
}

/** Finds the resource that a call means. */
export class Callees {
  private readonly byPath: Map<string, Resource[]>;
  private readonly byName: Map<string, Resource[]>;

  constructor(resources: readonly Resource[]) {
    const programs = resources.filter(({ kind }) => kind === "script" || kind === "cli");
    this.byPath = groupBy(programs, ({ path }) => path);
    this.byName = groupBy(
      resources.filter(({ kind }) => kind === "script" || kind === "cli" || kind === "task"),
      ({ kind, name, path, metadata }) =>
        kind === "task" ? `${metadata?.runner}:${name}` : kind === "cli" ? name : posix.basename(path),
    );
  }

  /** By its path from one of these folders. */
  at({ callee, start }: Call, folders: string[]): Resource | undefined {
    const stem = callee.replaceAll(".", "/");
    const files =
      start.at(-2) === "-m"
        ? [stem, `src/${stem}`].flatMap((each) => [`${each}.py`, `${each}/__main__.py`])
        : [callee.replace(/^\$\{?[\w.]+\}?\/|^\$\(\w+\)\//, "")];
    // A bare name is looked for on the PATH, not in the folder.
    if (start.length === 1 && !callee.includes("/")) return undefined;
    return folders.flatMap((folder) => files.flatMap((file) => this.byPath.get(posix.join(folder, file)) ?? []))[0];
  }

  /** By its path, or else by a name that only one resource has, or only one in these folders. */
  find(call: Call, folders: string[]): Resource | undefined {
    const found = this.at(call, folders);
    if (found) return found;
    const named = this.byName.get(/^\w+:/.test(call.callee) ? call.callee : posix.basename(call.callee)) ?? [];
    const fitting = named.filter(
      ({ kind, path }) =>
        kind === "task" ||
        !call.callee.includes("/") ||
        `/${path}`.endsWith(`/${call.callee.replace(/^(\.\.?\/)+/, "")}`),
    );
    const nearby = folders
      .map((folder) => fitting.find(({ kind, record }) => kind === "task" && (record.cwd ?? ".") === folder))
      .find(Boolean);
    return nearby ?? (fitting.length === 1 && fitting[0]?.kind !== "task" ? fitting[0] : undefined);
  }
}
