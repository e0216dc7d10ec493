import { join, resolve } from "node:path";
import { CONFIG_FILE } from "../config/config.ts";
import { lineEndOf } from "../editors/json-edit.ts";
import { EDITORS, EDITORS_WITH_GUARD, EDITORS_WITH_HOOKS, type Editor } from "../editors/mountable.ts";
import { jobRows } from "../finder/jobs.ts";
import { firstNameIn } from "../finder/names.ts";
import { snapshotOf } from "../finder/open.ts";
import type { Snapshot } from "../finder/snapshot.ts";
import { parseConfig } from "../util/config-formats.ts";
import { ArdError, reasonOf, usageError } from "../util/errors.ts";
import { expandHome, isTooWide } from "../util/paths.ts";
import { nearest } from "../util/text.ts";
import { IMPORT_BLOCK, linesOfBlock } from "./agents-block.ts";
import type { Edit } from "./edits.ts";
import { hasPersonalGuard, setGuard } from "./guard-hook.ts";
import { hasHookToRenew, setHook } from "./hook.ts";
import { commandFor } from "./installation.ts";
import { AGENTS_FILE, instructionFiles, withInstructions } from "./instructions.ts";
import { launchFor, type Mount, scopeOf } from "./launch.ts";
import { addMount, isBySetUp, isWrapped, type Mounted, mountsIn, ownMounts, removeMount } from "./mount.ts";
import { faultOfMount } from "./mount-health.ts";
import { needsOf } from "./needs.ts";
import { chooseFile, editorsInUse, folderAt, placeOf, repositoryAt } from "./places.ts";
import { Plan, type Step } from "./plan.ts";
import { tryServer } from "./trial.ts";

export interface SetupOptions extends Partial<Mount> {
  hook?: boolean;
  guard?: boolean;
  /** False leaves the briefing out of AGENTS.md. */
  block?: boolean;
  remove?: boolean;
  dryRun?: boolean;
  onWarning(message: string): void;
}

export interface SetupResult {
  steps: Step[];
  /** What a person must still do in each editor. */
  needs?: string[];
  /** How the server answered, started as it was written. */
  trial?: string;
  trialError?: string;
}

type Chosen = Map<string, Editor>;

const WAIT_COMMENT = "# ard setup: wait for its server before the first request";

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

function choose(names: string[], { workspace, user }: Mount, isRemoving: boolean | undefined): Chosen {
  const found = isRemoving ? Object.keys(EDITORS) : editorsInUse(workspace);
  const chosen = new Map((names.length ? names : found).map(editorNamed));
  // Several editors read `.mcp.json`, so it is the best guess.
  if (!names.length && ![...chosen.values()].some(({ project }) => user || project.length))
    chosen.set(...editorNamed("claude"));
  return chosen;
}

/** An entry that a person wrote, and that works. It stands in for ours, unless ours is there or a form was asked for. */
function personalMount(edit: Edit, editor: Editor, mount: Mount): Mounted | undefined {
  if (mount.pin || mount.catalog || ownMounts(edit, editor, mount).some((each) => isBySetUp(each, mount)))
    return undefined;
  return mountsIn(edit, editor).find(
    (each) => !isBySetUp(each, mount) && !each.server.disabled && !faultOfMount(each.server, mount.workspace),
  );
}

/** Adds the editor's setting to wait for a server, unless a person has set it. The comment marks the line as ours. */
function addWait(edit: Edit, { waitsWith }: Editor): void {
  if (!waitsWith || waitsWith.key in parseConfig(edit.path, edit.text)) return;
  edit.text = `${waitsWith.key} = ${waitsWith.value} ${WAIT_COMMENT}${lineEndOf(edit.text)}${edit.text}`;
}

function unmountIn(edit: Edit, editor: Editor, mount: Mount): void {
  const before = edit.text;
  const lines = before.split(/(?<=\n)/);
  edit.text = lines.filter((line) => !line.trimEnd().endsWith(WAIT_COMMENT)).join("");
  removeMount(edit, editor, mount);
  if (!mountsIn(edit, editor).length) return;
  // Another entry of our server stays, and still needs the wait.
  edit.text = before;
  removeMount(edit, editor, mount);
}

/** Mounts the server in one config, and returns what there is to say of that. */
function mountIn(edit: Edit, editor: Editor, mount: Mount, warn: (message: string) => void): string | undefined {
  const theirs = personalMount(edit, editor, mount);
  if (theirs) return `its own entry ${JSON.stringify(theirs.name)} starts ard-mcp already`;
  const unusable = ownMounts(edit, editor, mount).find(
    (each) => !isBySetUp(each, mount) && (isWrapped(each) || each.server.disabled),
  );
  if (unusable && !mount.pin) {
    const fault = unusable.server.disabled ? "it is switched off" : faultOfMount(unusable.server, mount.workspace);
    throw new ArdError(`a person wrote its entry ${JSON.stringify(unusable.name)}${fault ? `, and ${fault}` : ""}`);
  }
  const launch = launchFor("ard-mcp", editor, mount);
  if (launch.isPinned && isTooWide(mount.workspace)) repositoryAt(mount.workspace);
  addMount(edit, editor, mount, launch);
  addWait(edit, editor);
  if (mount.user)
    return launch.isPinned ? `serves only ${mount.catalog ?? mount.workspace}` : "serves the repository that is open";
  if (launch.reason) warn(`it holds this machine's paths, so do not commit it: ${launch.reason}`);
  const own = ownMounts(edit, editor, mount).map(({ name }) => name);
  for (const { name } of mountsIn(edit, editor).filter((each) => !own.includes(each.name)))
    warn(`${JSON.stringify(name)} starts ard-mcp too, so its tools come twice; remove one of them`);
  return undefined;
}

function changeGuard(
  plan: Plan,
  name: string,
  { title, guard }: Editor,
  mount: Mount,
  { remove, onWarning }: SetupOptions,
): void {
  if (!guard) return;
  const path = placeOf(mount.workspace, guard[scopeOf(mount)]);
  plan.change(`${title} guard`, path, !mount.user, (edit) => {
    if (!remove && hasPersonalGuard(edit, guard)) return "its own hook starts ard guard already";
    const isPinned = setGuard(edit, name, guard, remove ? undefined : mount);
    if (isPinned && !mount.user)
      onWarning(
        `${path}: it holds this machine's paths, so do not commit it: ${mount.pin ? "--pin asks for them" : "ard is not on the PATH"}`,
      );
    return undefined;
  });
}

function changeEditor(
  plan: Plan,
  [name, editor]: [string, Editor],
  mount: Mount,
  options: SetupOptions,
  isNamed: boolean,
): void {
  const { remove, hook, guard, onWarning } = options;
  const { title, hooks } = editor;
  const removesOnlyHooks = remove && (hook || guard);
  const [scope, isInProject] = [scopeOf(mount), !mount.user];
  const path = chooseFile(mount.workspace, editor[scope]);
  const hookPath = hooks && placeOf(mount.workspace, hooks[scope]);
  const changeHook = () =>
    hookPath &&
    plan.change(`${title} hook`, hookPath, isInProject, (edit) =>
      setHook(edit, name, editor, hooks, remove ? undefined : mount),
    );
  if (remove && (hook || !guard)) changeHook();
  // Where they share a file, the mount comes first and goes last, so that the file is left as it was found.
  if (remove && (guard || !hook)) changeGuard(plan, name, editor, mount, options);
  if (!path) {
    const reason = `it has no project config; run: ard setup ${name} --user${remove ? " --remove" : ""}`;
    if (isNamed || !remove) plan.steps.push({ subject: title, outcome: isNamed ? "failed" : "skipped", reason });
  } else if (!removesOnlyHooks)
    plan.change(title, path, isInProject, (edit) =>
      remove
        ? unmountIn(edit, editor, mount)
        : mountIn(edit, editor, mount, (message) => onWarning(`${path}: ${message}`)),
    );
  if (!remove && guard) changeGuard(plan, name, editor, mount, options);
  if (!remove && hookPath && (hook || plan.look(hookPath, isInProject, (edit) => hasHookToRenew(edit, hooks))))
    changeHook();
}

/** The block is there as long as any editor serves this repository in particular, or a set-up has just asked for it. */
function changeInstructions(
  plan: Plan,
  chosen: Chosen,
  mount: Mount,
  snapshot: Snapshot | undefined,
  block = true,
): void {
  const serves = (editor: Editor, user: boolean) => {
    const path = chooseFile(mount.workspace, user ? editor.user : editor.project);
    const pinned = { ...mount, user, pin: true };
    const find = (edit: Edit) =>
      snapshot ? mountsIn(edit, editor) : ownMounts(edit, editor, pinned).filter((each) => isBySetUp(each, pinned));
    return path && plan.look(path, !user, find)?.length;
  };
  const isMounted = Object.values(EDITORS).some((editor) => serves(editor, false) || serves(editor, true));
  if (isMounted === !snapshot) return;
  const wanted = [...chosen.values()].flatMap(({ instructions }) => instructions ?? []);
  const hasRules = () => plan.look(join(mount.workspace, AGENTS_FILE), true, ({ text }) => text.trim() !== "");
  for (const path of instructionFiles(mount.workspace, { wanted, hasZed: chosen.has("zed") }, !snapshot || !block)) {
    // With no block, an import of AGENTS.md stays for as long as it brings in the team's rules.
    const staysWithoutBlock = ({ text }: Edit) =>
      !linesOfBlock(text).length || (withInstructions(path, text, snapshot).includes(IMPORT_BLOCK) && hasRules());
    if (!block && plan.look(path, true, staysWithoutBlock)) continue;
    plan.change("Instructions", path, true, (edit) => {
      edit.text = withInstructions(path, edit.text, block ? snapshot : undefined);
    });
    const step = plan.steps.at(-1);
    if (!block && step?.outcome === "added") step.outcome = "removed";
  }
}

/** What a project's entry adds, and its copy of the toolkit, may have come with a clone, so neither is started. */
function trialCommand(editor: Editor, mount: Mount): string[] {
  const { program, place } = launchFor("ard-mcp", editor, mount);
  return [...(program.length === 1 ? program : commandFor("ard-mcp")), ...place];
}

/** Mounts the server in editors, or unmounts it. */
export async function setUp(names: string[], options: SetupOptions): Promise<SetupResult> {
  const { user, pin, remove, dryRun, hook, guard, onWarning } = options;
  // A server that follows the open repository can be mounted from anywhere.
  const workspace = user && !pin ? folderAt(options.workspace) : repositoryAt(options.workspace);
  const isRepository = !isTooWide(workspace);
  const catalog = options.catalog && resolve(expandHome(options.catalog));
  const mount = { workspace, catalog, user, pin };
  const chosen = choose(names, mount, remove);
  const snapshot =
    remove || !isRepository ? undefined : await snapshotOf({ ...(catalog ? { catalog } : { workspace }), onWarning });

  const plan = new Plan(workspace, options);
  for (const each of chosen) changeEditor(plan, each, mount, options, names.length > 0);
  if (hook && ![...chosen.values()].some(({ hooks }) => hooks))
    plan.steps.push({
      subject: "Hook",
      outcome: "failed",
      reason: `only these have prompt hooks: ${EDITORS_WITH_HOOKS.join(", ")}; name one, as in ard setup claude --hook`,
    });
  if (guard && !remove && ![...chosen.values()].some((editor) => editor.guard))
    plan.steps.push({
      subject: "Guard",
      outcome: "failed",
      reason: `only these can run it: ${EDITORS_WITH_GUARD.join(", ")}`,
    });
  if (isRepository && !(remove && (hook || guard))) changeInstructions(plan, chosen, mount, snapshot, options.block);
  if (snapshot && !jobRows(snapshot).length)
    onWarning(
      `no everyday job was found, so agents are told none; name them under commands in ${CONFIG_FILE}, each with its job`,
    );

  const steps = remove ? plan.steps.filter(({ outcome }) => outcome !== "unchanged") : plan.steps;
  const isDone = (subject: string) =>
    steps.some((step) => step.subject === subject && /added|unchanged/.test(step.outcome));
  const mounted = [...chosen].filter(([, { title }]) => isDone(title));
  if (remove || dryRun || !mounted[0]) return { steps };
  const needs = mounted.flatMap(([name, { title, hooks }]) =>
    [!user && needsOf(name, workspace), (isDone(`${title} hook`) || isDone(`${title} guard`)) && hooks?.needs].flatMap(
      (need) => (need ? `In ${title}, ${need}.` : []),
    ),
  );
  if (!snapshot) return { steps, needs };
  const command = trialCommand(mounted[0][1], mount);
  return tryServer({ command, env: {} }, workspace, firstNameIn(snapshot)).then(
    (trial) => ({ steps, needs, trial }),
    (error) => ({ steps, needs, trialError: reasonOf(error) }),
  );
}
