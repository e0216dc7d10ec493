import fs from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { isSkillFile, isSkillsFolder, leadsToEditorFiles, PROSE_FILE, projectConfigAt } from "../../editors/editors.ts";
import type { FoundFile, Reach } from "../../plugins/plugin.ts";
import { reasonOf } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { isInside, relativePath } from "../../util/paths.ts";
import { compareText } from "../../util/text.ts";
import type { Report } from "../report.ts";
import { isLinkedWorktree } from "./git-folder.ts";
import { IgnoreRules } from "./gitignore.ts";
import { folderSkipReason, globMatcher, isInScriptFolder, isTestFile, SKIP_REASONS, TOOL_FOLDERS } from "./rules.ts";

export interface WalkOptions {
  /** A real, absolute path. */
  workspace: string;
  /** Absolute paths; none means the whole workspace. */
  dirs: string[];
  exclude: string[];
  useIgnoreFiles: boolean;
  /** People often git-ignore editors' configs and skills, yet use them. */
  keepEditorFiles: boolean;
  wants(file: FoundFile): boolean;
}

export interface Tree {
  files: Map<string, FoundFile>;
  /** For a file's path, the links that lead to it. */
  links: Map<string, string[]>;
  /** The absolute folders that were listed. */
  folders: string[];
  /** Absolute places that no listed path names: the files behind links, and the folders of skills outside. */
  behindLinks?: { files: string[]; folders: string[] };
}

interface Place {
  /** Where it really is. */
  absolute: string;
  /** What the catalog calls it, which differs behind a link. */
  path: string;
  reach: Reach;
  rules: IgnoreRules;
  /** It is git-ignored, and was entered only for an editor's files. */
  editorFilesOnly?: boolean;
}

const CONTEXT_FOLDER = /^(docs?(\/|$)|\.github(\/workflows)?$)/;

export function walk(options: WalkOptions, report: Report): Tree {
  const { workspace, dirs } = options;
  const walker = new Walker(options, report);
  const start = (absolute: string, reach: Reach) =>
    walker.enter({ absolute, path: relativePath(workspace, absolute), reach, rules: walker.rulesAbove(absolute) });
  for (const dir of dirs.toSorted(compareText)) start(dir, "asked");
  start(workspace, dirs.length ? "context" : "found");
  walker.followLinks();
  return { ...walker.tree, behindLinks: { files: [...walker.linked.keys()], folders: walker.outside } };
}

class Walker {
  readonly tree: Tree = { files: new Map(), links: new Map(), folders: [] };
  private readonly entered = new Set<string>();
  /** The listed path of each file that was reached through a link, by its real place. */
  readonly linked = new Map<string, string>();
  readonly outside: string[] = [];
  private readonly pendingLinks: Place[] = [];
  private readonly isExcluded: (path: string) => boolean;
  private readonly options: WalkOptions;
  private readonly report: Report;

  constructor(options: WalkOptions, report: Report) {
    this.options = options;
    this.report = report;
    this.isExcluded = globMatcher(options.exclude);
  }

  rulesAbove(folder: string): IgnoreRules {
    return this.options.useIgnoreFiles ? IgnoreRules.above(folder, this.options.workspace) : new IgnoreRules();
  }

  enter(folder: Place): void {
    if (this.entered.has(folder.absolute)) return;
    this.entered.add(folder.absolute);
    const children = this.childrenOf(folder);
    const names = children.map(({ name }) => name);
    const reason = folder.path === "." ? undefined : this.skipReasonByContent(folder, names);
    if (reason) {
      this.report.skip(`${folder.path}/`, reason);
      return;
    }
    this.tree.folders.push(folder.absolute);
    const hasRules = this.options.useIgnoreFiles && (names.includes(".gitignore") || names.includes(".git"));
    const rules = hasRules ? folder.rules.with(folder.absolute) : folder.rules;
    for (const child of children) {
      const place: Place = {
        absolute: folder.absolute + sep + child.name,
        path: folder.path === "." ? child.name : `${folder.path}/${child.name}`,
        reach: folder.reach,
        rules,
        editorFilesOnly: folder.editorFilesOnly,
      };
      if (child.isSymbolicLink()) this.pendingLinks.push(place);
      else if (!child.isDirectory()) this.addFile(place, child.name);
      else if (this.admitFolder(place, child.name)) this.enter(place);
    }
  }

  /** Links come last, so that what they lead to keeps its real path wherever the walk met it there. */
  followLinks(): void {
    for (const link of this.pendingLinks) {
      const name = basename(link.path);
      const isFolder = statOf(link.absolute)?.isDirectory() === true;
      if (!(isFolder ? this.admitFolder(link, name) : this.admitFile(link, name))) continue;
      try {
        const target = fs.realpathSync.native(link.absolute);
        const inside = [this.options.workspace, ...this.options.dirs].some((root) => isInside(root, target));
        if (isFolder && inside) this.enterLinked(link, target);
        else if (isFolder) this.findSkillsOutside(link, target);
        else if (inside || (isSkillFile(name) && isSkillFile(basename(target)))) this.addLinkedFile(link, target);
        else this.report.warn(link.path, "skipped: the link leads out of the workspace");
      } catch (error) {
        this.report.warn(link.path, `skipped: the link is broken (${reasonOf(error)})`);
      }
    }
  }

  private skipReasonByContent({ absolute }: Place, names: string[]): string | undefined {
    if (names.includes("pyvenv.cfg")) return SKIP_REASONS.dependency;
    const isSecondCheckout =
      names.includes(".git") && !this.options.dirs.includes(absolute) && isLinkedWorktree(absolute);
    return isSecondCheckout ? SKIP_REASONS.worktree : undefined;
  }

  private childrenOf(folder: Place): fs.Dirent[] {
    try {
      return fs.readdirSync(folder.absolute, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      this.report.warn(`${folder.path}/`, `skipped: ${reasonOf(error)}`);
      return [];
    }
  }

  private admitFolder(place: Place, name: string): boolean {
    const { path, reach } = place;
    if (TOOL_FOLDERS.has(name)) return false;
    if (reach === "context" && !CONTEXT_FOLDER.test(path) && !leadsToEditorFiles(path)) return false;
    let reason = this.isExcluded(path) ? SKIP_REASONS.excluded : folderSkipReason(path, name, reach);
    if (!reason && (place.editorFilesOnly || place.rules.ignores(place.absolute, true))) {
      const isSkills = isSkillsFolder(path) || isSkillsFolder(path.slice(0, -name.length - 1));
      if (!this.options.keepEditorFiles || !(isSkills || leadsToEditorFiles(path))) reason = SKIP_REASONS.ignored;
      place.editorFilesOnly = !isSkills;
      place.rules = place.rules.withoutPatterns();
    }
    if (reason) this.report.skip(`${path}/`, reason);
    return !reason;
  }

  private admitFile(place: Place, name: string): boolean {
    const { path, reach } = place;
    if (!this.options.wants({ path, name, reach })) return false;
    let reason: string | undefined;
    if (this.isExcluded(path)) reason = SKIP_REASONS.excluded;
    else if (isTestFile(name) && !(reach === "found" && isInScriptFolder(path))) reason = SKIP_REASONS.test;
    else if (place.editorFilesOnly || place.rules.ignores(place.absolute, false)) {
      const isEditorFile =
        projectConfigAt(path) || name === PROSE_FILE || (isSkillFile(name) && isSkillsFolder(join(path, "../..")));
      if (!(this.options.keepEditorFiles && isEditorFile)) reason = SKIP_REASONS.ignored;
    }
    if (reason) this.report.skip(path, reason);
    return !reason;
  }

  private addFile(place: Place, name: string): void {
    const { path, reach, absolute } = place;
    if (!this.admitFile(place, name)) return;
    this.tree.files.set(path, { path, name, reach });
    if (this.pendingLinks.length && !absolute.endsWith(path)) this.linked.set(absolute, path);
  }

  private enterLinked(link: Place, target: string): void {
    if (this.entered.has(target)) return;
    this.enter({ ...link, absolute: target, rules: this.rulesAbove(target).withoutPatterns() });
  }

  private addLinkedFile({ path, reach }: Place, target: string): void {
    const name = basename(path);
    const realPath = relativePath(this.options.workspace, target);
    if (this.isExcluded(realPath)) return;
    const real = this.tree.files.get(realPath);
    const listed = real && real.reach !== "context" ? realPath : this.linked.get(target);
    // A config's name and place decide how it is read, so a link to one counts by itself.
    if (listed && !projectConfigAt(path)) {
      this.tree.links.set(listed, [...(this.tree.links.get(listed) ?? []), path]);
      return;
    }
    this.linked.set(target, path);
    this.tree.files.set(path, { path, name, reach });
  }

  /** Nothing outside the workspace is read but a skill: the link is a skill's folder, or a folder of them. */
  private findSkillsOutside(link: Place, target: string): void {
    const inner = basename(link.path) === "skills" ? this.childrenOf({ ...link, absolute: target }) : [];
    const candidates = ["SKILL.md", ...inner.map(({ name }) => `${name}/SKILL.md`)];
    const skills = candidates.filter((file) => statOf(resolve(target, file))?.isFile());
    for (const file of skills) {
      this.pendingLinks.push({
        ...link,
        absolute: resolve(target, file),
        path: `${link.path}/${file}`,
        rules: new IgnoreRules(),
      });
    }
    if (skills.length || inner.length) this.outside.push(target);
    if (!skills.length) this.report.warn(link.path, "skipped: the link leads out of the workspace");
  }
}
