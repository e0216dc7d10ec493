import { basename, posix, resolve } from "node:path";
import type { Script } from "../../plugins/language.ts";
import type { Plugin, Project, SourcePlugin } from "../../plugins/plugin.ts";
import { statOf } from "../../util/files.ts";
import { remembered } from "../../util/memo.ts";
import { compareText } from "../../util/text.ts";
import { openFile } from "../open-file.ts";
import type { Settings } from "../options.ts";
import { languageOfName } from "../summarise/identify.ts";
import { summarise } from "../summarise/summarise.ts";
import type { Summary } from "../summarise/summarise-file.ts";
import type { Tree } from "../walk/walk.ts";
import type { Workbench } from "../workbench.ts";

/** The summarised workspace, as plugins see it. A file that the walk passed over is summarised when it is named. */
export class SummarisedProject implements Project {
  readonly scripts = new Map<string, Script>();
  readonly packages = new Map<string, string>();
  readonly isPortable: boolean;
  /** Under a `--dir` much is not seen, so a call that leads nowhere may still be of the project's own. */
  readonly isWhole: boolean;
  private readonly workspace: string;
  private readonly lines = new Map<string, string[]>();
  private readonly tree: Tree;
  private readonly bench: Workbench;
  private readonly walked: Map<string, Summary>;
  private readonly named = new Map<string, Summary | undefined>();
  private readonly namedHashes = new Map<string, string | undefined>();
  private readonly withFacts: [string, Summary][];

  constructor({ workspace, baseUrl, dirs }: Settings, tree: Tree, summaries: Map<string, Summary>, bench: Workbench) {
    this.isPortable = baseUrl !== undefined;
    this.isWhole = !dirs.length || dirs.includes(workspace);
    this.workspace = workspace;
    this.tree = tree;
    this.bench = bench;
    this.walked = summaries;
    // Threads finish in any order.
    const sorted = [...summaries].sort(([a], [b]) => compareText(a, b));
    this.withFacts = sorted.filter(([, { facts }]) => facts);
    for (const [path, { script, warnings = [] }] of sorted) {
      if (script) this.scripts.set(path, script);
      for (const message of warnings) this.warn(path, message);
    }
  }

  filesOf({ name }: Plugin): { path: string; facts: unknown }[] {
    return this.withFacts.flatMap(([path, { facts = {} }]) =>
      facts[name] === undefined ? [] : { path, facts: facts[name] },
    );
  }

  kindOf(path: string): "file" | "folder" | undefined {
    return this.bench.files.kindOf(path);
  }

  list(folder: string): string[] {
    return this.bench.files.list(folder);
  }

  names(): string[] {
    const config = resolve(this.workspace, ".git/config");
    const remotes = statOf(config)?.isFile() ? openFile(config).text.match(/(?<=url *=.*\/)[^/\s]+$/gm) : undefined;
    const packages = [...this.packages.keys()].map((key) => key.replace(/^.*[:/]/, ""));
    return [basename(this.workspace), ...(remotes ?? []), ...packages].map((name) => name.replace(/\.git$/, ""));
  }

  packageFolder(name: string): string | undefined {
    return this.packages.get(name);
  }

  readonly exists = (path: string): boolean => this.walked.has(path) || this.bench.exists(path);

  hasScriptEnding(name: string): boolean {
    return languageOfName(name) !== undefined;
  }

  /** The lines of a doc, which is opened again only for the few whose words an entry uses. */
  linesOf(path: string): string[] {
    return remembered(this.lines, path, () => {
      const absolute = resolve(this.workspace, path);
      return statOf(absolute)?.isFile() ? openFile(absolute).text.split("\n") : [];
    });
  }

  async factsOf<Facts>(
    { name }: Pick<SourcePlugin<Facts>, "name" | "summarise">,
    path: string,
  ): Promise<Facts | undefined> {
    return (this.walked.get(path)?.facts?.[name] ?? (await this.summaryNamed(path, name))?.facts?.[name]) as
      | Facts
      | undefined;
  }

  async scriptAt(path: string): Promise<Script | undefined> {
    if (this.scripts.get(path)?.isUnopened) {
      const script = (await this.summaryNamed(path))?.script;
      if (script) this.scripts.set(path, script);
      else this.scripts.delete(path);
    }
    if (this.scripts.has(path)) return this.scripts.get(path);
    return this.walked.has(path) && this.tree.files.get(path)?.reach !== "context"
      ? undefined
      : (await this.summaryNamed(path))?.script;
  }

  hashOf(path: string): string | undefined {
    return this.walked.get(path)?.sha256 ?? this.namedHashes.get(path);
  }

  /** The files that were summarised beyond the walk. */
  namedPaths(): string[] {
    return [...this.namedHashes.keys()];
  }

  linksTo(path: string): string[] {
    return this.tree.links.get(path) ?? [];
  }

  warn(path: string, message: string): void {
    this.bench.report.warn(path, message);
  }

  private async summaryNamed(path: string, namedBy?: string): Promise<Summary | undefined> {
    const key = `${namedBy}:${path}`;
    if (!this.named.has(key) && this.kindOf(path) === "file") {
      const summary = (
        await summarise([{ path, name: posix.basename(path), reach: "named", namedBy }], this.bench)
      ).get(path);
      for (const message of summary?.warnings ?? []) this.warn(path, message);
      this.named.set(key, summary);
      this.namedHashes.set(path, summary?.sha256 ?? this.namedHashes.get(path));
    }
    return this.named.get(key);
  }
}
