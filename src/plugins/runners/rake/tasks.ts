import type { Draft } from "../../../analysis/command/command.ts";
import { runsItsWords } from "../../../shell/safety.ts";
import { builtInTools } from "../../../tools/built-in.ts";
import { remembered } from "../../../util/memo.ts";
import {
  type Call,
  callOf,
  field,
  isList,
  partsOf,
  scalarOf,
  textOf,
  textsOf,
  withRuby,
} from "../../languages/ruby/syntax.ts";
import type { SyntaxNode } from "../../languages/shared/tree-sitter.ts";
import type { SourceFile } from "../../plugin.ts";
import type { CommandAt } from "../../resource.ts";
import { type DeclaredTask, finishTask, type TaskFile } from "../shared/tasks.ts";

export interface Rakefile extends TaskFile {
  /** Globs for the files that it loads, from its own folder. */
  loads: string[];
  env: [task: string, variable: string][];
}

/** Classes that define a task, with its default name and what it does. */
const TASK_CLASSES: Record<string, [string, string]> = {
  "Rake::TestTask": ["test", "Run the tests"],
  "Minitest::TestTask": ["test", "Run the tests"],
  "RSpec::Core::RakeTask": ["spec", "Run the RSpec examples"],
  "RuboCop::RakeTask": ["rubocop", "Check the code with RuboCop"],
  "Cucumber::Rake::Task": ["cucumber", "Run the Cucumber features"],
  "YARD::Rake::YardocTask": ["yard", "Generate the documentation with YARD"],
  "RDoc::Task": ["rdoc", "Generate the documentation with RDoc"],
};
const GEM_TASKS = {
  build: "Build the gem into pkg/",
  install: "Build the gem and install it on this machine",
  release: "Tag this version, push it, and publish the gem",
};

/** The shell commands in a task's body, and the file operations that are named after one. */
function commandsIn(block: SyntaxNode | undefined): (CommandAt & { isShellCode: boolean })[] {
  return (block?.descendantsOfType(["call", "subshell"]) ?? []).flatMap((node) => {
    const method = field(node, "method")?.text ?? "";
    const words =
      node.type === "subshell"
        ? [node]
        : /^(sh|system|exec|ruby|rm(_rf?|_f)?)$/.test(method)
          ? (callOf(node)?.args ?? [])
          : [];
    const program = method.startsWith("rm") ? [method.replace("_", " -")] : method === "ruby" ? [method] : [];
    const text = [...program, ...words.map((word) => textOf(word, true) ?? `#{${word.text}}`)].join(" ");
    const isShellCode = (words.length === 1 || runsItsWords(text)) && !method.startsWith("rm");
    return words.length ? { text, line: node.startPosition.row + 1, isShellCode } : [];
  });
}

function argumentsOf(names: string[], block: SyntaxNode | undefined, shellCode: string, handsOn: boolean): Draft[] {
  const calls = names.length ? (block?.descendantsOfType("call") ?? []) : [];
  const defaults = calls.flatMap(
    (node) => (field(node, "method")?.text === "with_defaults" && callOf(node)?.pairs) || [],
  );
  const pasted = shellCode.match(/#\{[^}]*\}/g)?.filter((part) => !/escape/.test(part)) ?? [];
  // A variable that is pasted may hold any of them, and another task may paste what it is handed.
  const pastesAny = handsOn || pasted.some((part) => /^#\{[a-z_]\w*\}$/.test(part));
  const drafts = names.map(
    (name): Draft => ({
      name,
      nargs: "?",
      default: scalarOf(defaults.find(([key]) => textOf(key) === name)?.[1]),
      pasted: pastesAny || pasted.some((part) => part.split(/\W+/).includes(name)) || undefined,
    }),
  );
  return /\bargs\.(extras|to_a)\b/.test(block?.text ?? "")
    ? [...drafts, { name: "extras", nargs: "*", pasted: handsOn || pasted.length > 0 || undefined }]
    : drafts;
}

class Reader {
  readonly tasks = new Map<string, DeclaredTask>();
  readonly env: Rakefile["env"] = [];
  hasUnknownName = false;
  private description: string | undefined;

  visit(node: SyntaxNode | undefined, prefix: string): void {
    const call = node && callOf(node);
    if (!call) {
      if (node && !/^(method|singleton_method|class|string)$/.test(node.type))
        for (const part of partsOf(node)) this.visit(part, prefix);
      return;
    }
    const { method, receiver, args, block } = call;
    const made =
      /^(new|create)$/.test(method) && Object.hasOwn(TASK_CLASSES, receiver ?? "")
        ? TASK_CLASSES[receiver ?? ""]
        : undefined;
    if (made) this.declare(prefix + (textOf(args[0] ?? call.pairs[0]?.[0]) ?? made[0]), made[1]);
    else if (receiver) this.visit(block, prefix);
    else if (method === "desc") this.description = textOf(args[0], true);
    else if (method === "task" || method === "multitask") this.addTask(call, prefix);
    else if (method === "file" || method === "rule") this.description = undefined;
    else if (method === "require" && textOf(args[0]) === "bundler/gem_tasks")
      for (const [name, description] of Object.entries(GEM_TASKS)) this.declare(name, description);
    else if (method !== "namespace") this.visit(block, prefix);
    else if (textOf(args[0])) this.visit(block, `${prefix}${textOf(args[0])}:`);
    else this.hasUnknownName = true;
  }

  /** A task that is declared again gains the further steps. */
  private declare(name: string, fallback?: string): DeclaredTask {
    const task = remembered(this.tasks, name, (): DeclaredTask => ({ name, commands: [], doesMore: true }));
    task.description ??= this.description ?? fallback;
    this.description = undefined;
    return task;
  }

  private addTask({ args, pairs, block }: Call, prefix: string): void {
    const [key, needs] = pairs[0] ?? [];
    const name = textOf(args[0] ?? key);
    if (!name) {
      this.hasUnknownName = true;
      this.description = undefined;
      return;
    }
    const task = this.declare(prefix + name);
    const commands = commandsIn(block);
    const names = [...args.slice(1), ...(args.length && isList(key) ? [key] : [])].flatMap(textsOf);
    const inScope = (need: string) => (this.tasks.has(prefix + need) ? prefix + need : need);
    const needed = textsOf(needs)
      .filter((need) => need !== "environment")
      .map(inScope);
    const mayTakeArguments = (need: string) => !this.tasks.has(need) || this.tasks.get(need)?.arguments;
    const drafts = argumentsOf(
      names,
      block,
      commands.flatMap(({ text, isShellCode }) => (isShellCode ? text : [])).join("\n"),
      // A prerequisite gets the arguments of the same names.
      needed.some(mayTakeArguments) || /\.(invoke|execute)[ (]+\S/.test(block?.text ?? ""),
    );
    if (drafts.length) task.arguments = drafts;
    task.commands.push(...commands.map(({ text, line }) => ({ text, line })));
    const invoked = [...(block?.text ?? "").matchAll(/Rake::Task\[["':]([\w:]+)["']?\]\.(?:invoke|execute)/g)];
    // A framework's task, such as `db:drop`, is in no file of the project, but the table knows what it does.
    const known = needed.filter((need) => builtInTools().lookUp(["rake", need])?.effects.length);
    const line = ((block ?? needs)?.startPosition.row ?? 0) + 1;
    for (const other of [...known, ...invoked.map(([, called]) => called)])
      task.commands.push({ text: `rake ${other}`, line });
    task.needs = [...(task.needs ?? []), ...needed];
    for (const [, variable = ""] of block?.text.matchAll(/\bENV(?:\[|\.fetch\()["'](\w+)["']/g) ?? [])
      this.env.push([task.name, variable]);
  }
}

export async function readRakefile({ text, warn }: SourceFile): Promise<Rakefile> {
  const reader = new Reader();
  const code = text.replace(/^[ \t]*#.*/gm, "");
  if (/task/i.test(code.replace(/\.load_tasks\b/g, "")))
    await withRuby((forest) => {
      const tree = forest.parse(text);
      if (tree.hasError) warn("it has a syntax error, so it may be read only in part");
      reader.visit(tree, "");
    });
  if (reader.hasUnknownName) warn("a task whose name is worked out as it runs is not listed");
  const named = [...code.matchAll(/["'](?:#\{[^}\n]*\}\/|\.\/)?([\w*/.-]+\.rake)["']/g)].map(([, path = ""]) => path);
  return {
    tasks: [...reader.tasks.values()].map(finishTask),
    loads: [...named, ...(/\.load_tasks\b/.test(code) ? ["lib/tasks/**/*.rake"] : [])],
    env: reader.env,
  };
}
