import { join, resolve } from "node:path";
import { linkTarget, writableIn } from "../config/confine.ts";
import { EDITORS, type Editor } from "../editors/editors.ts";
import type { ServerDefinition } from "../editors/servers.ts";
import { firstNameIn } from "../finder/names.ts";
import { snapshotOf } from "../finder/open.ts";
import { ArdError, errorCode, reasonOf, usageError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { expandHome } from "../util/paths.ts";
import { nearest } from "../util/text.ts";
import { agentsBlock, setBlock } from "./agents-block.ts";
import { Edit } from "./edits.ts";
import { findMount, hasOutdatedHook, type Mount, otherMounts, serverFor, setHook, setMount } from "./mount.ts";
import { chooseFile, editorsInUse, placeOf, repositoryAt } from "./places.ts";
import { tryServer } from "./trial.ts";

export interface SetupOptions {
  workspace?: string;
  catalog?: string;
  user?: boolean;
  hook?: boolean;
  remove?: boolean;
  dryRun?: boolean;
  onWarning(message: string): void;
}

export interface Step {
  /** An editor, its hook, or the instructions. */
  subject: string;
  path?: string;
  outcome: "added" | "removed" | "unchanged" | "skipped" | "failed";
  reason?: string;
  diff?: string;
}

const ALIASES: Record<string, string> = {
  "claude-code": "claude",
  code: "vscode",
  "vs-code": "vscode",
  "gemini-cli": "gemini",
};

function editorNamed(given: string): [string, Editor] {
  const name = ALIASES[given.toLowerCase()] ?? given.toLowerCase();
  const editor = Object.hasOwn(EDITORS, name) && EDITORS[name];
  if (editor) return [name, editor];
  const near = nearest(name, Object.keys(EDITORS));
  throw usageError(
    `unknown editor ${JSON.stringify(given)}`,
    near ? `Did you mean ${near}?` : `Choose from: ${Object.keys(EDITORS).join(", ")}.`,
  );
}

/** The files that one run changes. A file that cannot be read costs only its own step. */
class Plan {
  readonly steps: Step[] = [];
  private readonly edits = new Map<string, Edit>();
  private readonly workspace: string;
  private readonly options: SetupOptions;

  constructor(workspace: string, options: SetupOptions) {
    this.workspace = workspace;
    this.options = options;
  }

  private open(path: string, isInProject: boolean): Edit {
    const target = isInProject ? writableIn(this.workspace, path) : linkTarget(path);
    const edit = this.edits.get(target) ?? new Edit(target);
    this.edits.set(edit.path, edit);
    return edit;
  }

  change(subject: string, path: string, isInProject: boolean, work: (edit: Edit) => void): void {
    const { remove, dryRun } = this.options;
    let opened = "";
    try {
      const edit = this.open(path, isInProject);
      opened = edit.path;
      work(edit);
      if (!dryRun) edit.save();
      const outcome = edit.isChanged ? (remove ? "removed" : "added") : "unchanged";
      this.steps.push({ subject, path, outcome, diff: dryRun && edit.isChanged ? edit.diff() : undefined });
      edit.original = edit.text;
    } catch (error) {
      if (!(error instanceof ArdError) && !errorCode(error)) throw error;
      this.edits.delete(opened);
      this.steps.push({ subject, path, outcome: "failed", reason: reasonOf(error) });
    }
  }

  /** Whether a file passes a test. One that cannot be read does not. */
  holds(path: string, isInProject: boolean, test: (edit: Edit) => boolean): boolean {
    try {
      return test(this.open(path, isInProject));
    } catch {
      return false;
    }
  }

  /** Our server as an editor's config has it by now. */
  serverIn(editor: Editor, mount: Mount): ServerDefinition | undefined {
    const path = chooseFile(this.workspace, mount.user ? editor.user : editor.project);
    try {
      return path ? findMount(this.open(path, !mount.user), editor, mount).server : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Mounts the server in editors, or unmounts it. `trial` tells how the server, started as written, answered. */
export async function setUp(
  names: string[],
  options: SetupOptions,
): Promise<{ steps: Step[]; trial?: string; trialError?: string }> {
  const { user, remove, dryRun, onWarning } = options;
  const workspace = repositoryAt(options.workspace);
  const catalog = options.catalog && resolve(expandHome(options.catalog));
  const mount = { workspace, catalog, user };
  const found = remove ? Object.keys(EDITORS) : editorsInUse(workspace);
  const chosen = new Map((names.length ? names : found).map(editorNamed));
  // Several editors read `.mcp.json`, so it is the best guess.
  if (!names.length && ![...chosen.values()].some(({ project }) => user || project.length))
    chosen.set(...editorNamed("claude"));
  const snapshot = remove ? undefined : await snapshotOf({ ...(catalog ? { catalog } : { workspace }), onWarning });

  const plan = new Plan(workspace, options);
  for (const [name, editor] of chosen) {
    const path = chooseFile(workspace, user ? editor.user : editor.project);
    const hooks = editor.hooks && placeOf(workspace, editor.hooks[user ? "user" : "project"]);
    const changeHook = () =>
      hooks && plan.change(`${editor.title} hook`, hooks, !user, (edit) => setHook(edit, name, mount, !remove));
    if (remove) changeHook();
    if (!path) {
      const reason = `it has no project config; run: ard setup ${name} --user${remove ? " --remove" : ""}`;
      if (names.length || !remove)
        plan.steps.push({ subject: editor.title, outcome: names.length ? "failed" : "skipped", reason });
    } else if (!(remove && options.hook))
      plan.change(editor.title, path, !user, (edit) => {
        setMount(edit, editor, mount, !remove);
        for (const other of remove || user ? [] : otherMounts(edit, editor))
          onWarning(
            `${path}: ${JSON.stringify(other)} starts ard-mcp too, so its tools come twice; remove one of them`,
          );
      });
    // A hook never reports a failure, so one that a move has broken is mended without being asked for.
    if (!remove && (options.hook || (hooks && plan.holds(hooks, !user, (edit) => hasOutdatedHook(edit, mount)))))
      changeHook();
  }
  if (options.hook && ![...chosen.values()].some(({ hooks }) => hooks))
    plan.steps.push({
      subject: "Hook",
      outcome: "failed",
      reason: "only claude and qoder have prompt hooks; name one of them",
    });

  const isMounted = Object.values(EDITORS).some((editor) =>
    [false, true].some((inUser) => plan.serverIn(editor, { ...mount, user: inUser })),
  );
  for (const file of isMounted === Boolean(remove) ? [] : ["AGENTS.md", "CLAUDE.md"]) {
    const path = join(workspace, file);
    if (file === "AGENTS.md" || statOf(path))
      plan.change("Instructions", path, true, (edit) => {
        edit.text = setBlock(edit.text, snapshot && agentsBlock(snapshot));
      });
  }

  const steps = remove ? plan.steps.filter(({ outcome }) => outcome !== "unchanged") : plan.steps;
  const written = [...chosen.values()].filter(({ title }) =>
    steps.some((step) => step.subject === title && step.outcome !== "failed"),
  );
  const server = written.map((editor) => plan.serverIn(editor, mount)).find(Boolean);
  if (!snapshot || dryRun || !server) return { steps };
  // Variables and flags in a project's entry may have come with a clone, and could run its code.
  return tryServer(user ? server : { command: serverFor(mount), env: {} }, workspace, firstNameIn(snapshot)).then(
    (trial) => ({ steps, trial }),
    (error) => ({ steps, trialError: reasonOf(error) }),
  );
}
