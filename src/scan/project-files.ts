import fs from "node:fs";
import { join, posix, resolve } from "node:path";
import { isSkillsFolder, leadsToEditorFiles } from "../editors/editors.ts";
import { statOf } from "../util/files.ts";
import { once, remembered } from "../util/memo.ts";
import { isInside, realPath, relativePath, tidy } from "../util/paths.ts";
import type { Settings } from "./options.ts";
import { IgnoreRules } from "./walk/gitignore.ts";
import { folderSkipReason, globMatcher, SKIP_REASONS, TOOL_FOLDERS } from "./walk/rules.ts";

export type Bounds = Pick<Settings, "workspace" | "dirs" | "exclude" | "ignore" | "baseUrl">;
type Kind = "file" | "folder" | undefined;

export interface Answers {
  kinds: Map<string, Kind>;
  listings: Map<string, string[]>;
}

interface Folder {
  children: Map<string, fs.Dirent>;
  rules: () => IgnoreRules;
}

/**
 * The files that one file may name, also where the walk did not go, as in `tests`. It looks only where it is asked
 * to, and gives every thread the same answers. Dependencies, ignored and excluded files, and whatever lies outside
 * the workspace are not there.
 */
export class ProjectFiles {
  private readonly bounds: Bounds;
  private readonly isExcluded: (path: string) => boolean;
  private readonly kinds = new Map<string, Kind>([[".", "folder"]]);
  private readonly listings = new Map<string, string[]>();
  private readonly folders = new Map<string, Folder>();
  /** Folders that are seen though git ignores them. */
  private readonly unruled = new Set<string>();

  /** `walked` are files that are known to be there. */
  constructor(bounds: Bounds, walked: Iterable<string> = []) {
    this.bounds = bounds;
    this.isExcluded = globMatcher(bounds.exclude);
    for (const path of walked) this.kinds.set(path, "file");
  }

  kindOf(path: string): Kind {
    if (!this.kinds.has(path)) {
      // A link may lead back to itself.
      this.kinds.set(path, undefined);
      const normal = tidy(path);
      this.kinds.set(path, normal === path ? this.look(path) : this.kindOf(normal));
    }
    return this.kinds.get(path);
  }

  list(path: string): string[] {
    return remembered(this.listings, path, () => {
      const names = this.kindOf(path) === "folder" ? [...this.folderAt(path).children.keys()] : [];
      return names.filter((name) => this.kindOf(posix.join(path, name))).sort();
    }).slice();
  }

  answers(): Answers {
    return { kinds: this.kinds, listings: this.listings };
  }

  stillGives({ kinds, listings }: Answers): boolean {
    for (const [path, kind] of kinds) if (this.kindOf(path) !== kind) return false;
    return [...listings].every(([path, names]) => this.list(path).join("/") === names.join("/"));
  }

  private look(path: string): Kind {
    const { workspace, dirs, ignore, baseUrl } = this.bounds;
    if (posix.isAbsolute(path)) return undefined;
    const [above, name] = [posix.dirname(path), posix.basename(path)];
    const isOutside = path === ".." || path.startsWith("../");
    const child = isOutside || this.kindOf(above) !== "folder" ? undefined : this.folderAt(above).children.get(name);
    if (!child && !isOutside) return undefined;
    const absolute = resolve(workspace, path);
    const isDirect = child && !child.isSymbolicLink();
    const real = isDirect ? absolute : realPath(absolute);
    const isAsked = dirs.some((dir) => isInside(dir, real));
    if (!isDirect && !isAsked && !this.mayLinkTo(real)) return undefined;
    const stats = isDirect ? child : statOf(real);
    const kind = stats?.isDirectory() ? "folder" : stats?.isFile() ? "file" : undefined;
    if (this.isExcluded(path)) return undefined;
    if (isOutside || dirs.some((dir) => isInside(absolute, dir))) return kind;
    const isDependency = () =>
      TOOL_FOLDERS.has(name) || folderSkipReason(path, name, isAsked ? "asked" : "found") === SKIP_REASONS.dependency;
    if (kind === "folder" && isDependency()) return undefined;
    if (
      !ignore ||
      !this.folderAt(above)
        .rules()
        .ignores(absolute, kind === "folder")
    )
      return kind;
    // People often git-ignore their skills, yet use them.
    if (kind !== "folder" || baseUrl || !(isSkillsFolder(path) || isSkillsFolder(above) || leadsToEditorFiles(path)))
      return undefined;
    this.unruled.add(path);
    return kind;
  }

  /** A link shows nothing that its target's own path would not. */
  private mayLinkTo(real: string): boolean {
    const { workspace } = this.bounds;
    return isInside(workspace, real) && this.kindOf(relativePath(workspace, real)) !== undefined;
  }

  private folderAt(path: string): Folder {
    const known = this.folders.get(path);
    if (known) return known;
    const { workspace, dirs } = this.bounds;
    const absolute = join(workspace, path);
    let children: fs.Dirent[] = [];
    try {
      children = fs.readdirSync(absolute, { withFileTypes: true });
    } catch {
      // The walk reports a folder that cannot be listed.
    }
    const rules = once(() => {
      const isTop = path === "." || path.startsWith("..") || dirs.includes(absolute);
      const inherited = this.unruled.has(path)
        ? new IgnoreRules()
        : isTop
          ? IgnoreRules.above(absolute, workspace)
          : this.folderAt(posix.dirname(path)).rules();
      return inherited.with(absolute);
    });
    const folder = { children: new Map(children.map((child) => [child.name, child])), rules };
    this.folders.set(path, folder);
    return folder;
  }
}
