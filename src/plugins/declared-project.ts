import type { Job, TestCommand } from "../catalog/record.ts";

/** The ecosystem's own command for a job. It is picked only where the project shows no better way. */
export interface DefaultCommand {
  job: Exclude<Job, "test-one">;
  argv: string[];
  /** From the workspace, where that is not the project's folder. */
  cwd?: string;
  /** What has to be run first, beyond `install`. */
  after?: string[];
  /** What it does, where the table of tools does not say. */
  description?: string;
}

/** One ecosystem's manifest in a folder. A folder with composer.json and package.json holds two projects. */
export interface DeclaredProject {
  ecosystem: string;
  manifest: string;
  folder: string;
  /** The folder of the workspace or the build that it is a member of. That one's commands cover it. */
  partOf?: string;
  /** The programs that work on it, by their names in the table. Those that its ecosystem installs need not be named. */
  tools: string[];
  /** The one program that may install or change its dependencies, and those that would do it another way. */
  manager?: { name: string; rivals: string[]; evidence: string };
  /** The endings of its source files, by which a path finds its project among several in one folder. */
  endings: string[];
  /** Projects of other stacks often keep one of its kind beside them, for their assets or their tools. */
  isOftenSecond?: boolean;
  /** It has dependencies and no tasks, so beside another project it is only that one's toolbox. */
  isToolbox?: boolean;
  defaults: DefaultCommand[];
  /** How its own runner is told to run one test. It is typed in the project's folder. */
  testOne?: TestCommand;
  /** Its packages are in an environment of its own, which the system's interpreter does not see. */
  isolates?: boolean;
  /** The words that start a command in its environment, such as `uv run`. */
  environment?: string[];
  /**
   * The words that start a tool in this project's way, through its wrapper or its environment, typed in `cwd`.
   * `packages` bring the tool. Undefined where the project does not have it.
   */
  start?(tool: string, packages: string[], cwd: string): string[] | undefined;
}
