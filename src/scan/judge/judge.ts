import type { Kind } from "../../catalog/entry.ts";
import type { Script } from "../../plugins/language.ts";
import type { Mention } from "../../plugins/mention.ts";
import { languageNamed } from "../summarise/identify.ts";
import { SKIP_REASONS } from "../walk/rules.ts";
import { isExample, type Place } from "./places.ts";

/** All that is known of one candidate. */
export interface Evidence {
  kind: Kind;
  name: string;
  path: string;
  /** The folder that it belongs to, or runs in. */
  folder: string;
  place: Place | undefined;
  /** The config says `hide: false`. */
  isShown?: boolean;
  isMinor?: boolean;
  /** It lies under a `--dir`. */
  isAsked?: boolean;
  /** The manifest or convention that makes it a command. */
  declaredBy?: string;
  calls: Pick<Mention, "by" | "path" | "step">[];
  script?: Script;
  /** A file that imports or sources it. It is looked for only if it matters. */
  importer?(): string | undefined;
  /** Known once it is read: it declares arguments, but running it does not parse them. */
  isFragment?: boolean;
}

export interface Verdict {
  listed: boolean;
  /** From 0 to 1. */
  importance: number;
  /** What decided it comes first. */
  reasons: string[];
  /** For a file that is left out, its heading in the scan's report. */
  skippedAs?: string;
}

const OUT_OF_PLACE: Partial<Record<Place, [heading: string, reason: string]>> = {
  sample: ["template or playground", "it belongs to a template, a fixture or a playground"],
  test: [SKIP_REASONS.test, "it is a test, or lies among tests, and nothing tells people to run it"],
  completion: ["shell completion", "it is a shell completion"],
  config: ["config", "it is a config that a tool loads"],
  browser: ["browser's script", "it lies among the files that are served to browsers"],
  payload: ["part of a role", "an Ansible role copies it to other machines"],
  wrapper: ["build tool's wrapper", "it only starts the build tool, whose goals are listed"],
  hook: ["git hook", "it is a hook that git runs"],
  image: ["part of an image", "it is copied into a container image, and runs only there"],
};
const CALLERS = { docs: "the docs tell people to run it", ci: "CI runs it", task: "a task runs it" };

type Decision = [listed: boolean, reason: string, heading?: string];

const callReason = ({ by, path, step }: Evidence["calls"][number]) => `${CALLERS[by]} (${path}:${step.line})`;
const notRunnable = (reason: string): Decision => [false, reason, SKIP_REASONS.notRunnable];

function decideAsked({ path, place, script }: Evidence): Decision | undefined {
  const ending = script && script.packageRole !== "init" ? languageNamed(script.language).listedEnding : undefined;
  if (ending && path.endsWith(ending)) return [true, `under a --dir, every ${ending} file counts`];
  const isMarked = script?.hasShebang || script?.guard || script?.usesLibrary || place === "scripts";
  return isMarked ? [true, "it lies under a --dir, and looks like a program"] : undefined;
}

function decideScript(evidence: Evidence, script: Script): Decision {
  const { path, place, calls, importer, isFragment } = evidence;
  const { acts, guard, hasShebang, isExecutable, usesLibrary, packageRole } = script;
  const { isSourced, runsExamples } = languageNamed(script.language);
  // What the docs show of a template, a config or an image's file is about another copy of it.
  const heedsDocs = acts && place !== "sample" && place !== "image" && place !== "payload";
  const call =
    place === "config" || place === "wrapper" ? undefined : calls.find(({ by }) => by !== "docs" || heedsDocs);
  if (call) return [true, callReason(call)];
  const misplaced = place && !(place === "browser" && hasShebang) && OUT_OF_PLACE[place];
  if (misplaced) return [false, misplaced[1], misplaced[0]];
  if (script.hasInlineDependencies) return [true, "it names its own dependencies, as a script does"];
  if (packageRole === "main") return [true, "it is what runs when its package is started"];
  if (!acts) return notRunnable("running it only defines things");
  if (guard === "main" && packageRole !== "init") return [true, "it has a main guard"];

  const isMarked = (hasShebang && (isExecutable || place !== "package")) || (isExecutable && isSourced);
  const isPlaced = place === "scripts" || (isExample(path) && runsExamples);
  if (
    !guard &&
    !isMarked &&
    !isPlaced &&
    !usesLibrary &&
    !(script.readsArguments && place !== "package" && place !== "sources")
  )
    return notRunnable("it has no shebang, main guard or command line, and lies in no folder of scripts");
  const user = importer?.();
  const isBoth = place === "scripts" && (guard || (hasShebang && isExecutable && !isSourced));
  if (user && !isBoth)
    return isSourced
      ? [false, `${user} sources it`, "sourced helper"]
      : [false, `${user} imports it`, "library module"];
  if (packageRole === "init") return notRunnable("it is loaded with its package");
  if (guard) return [true, "it has a main guard"];
  if (isFragment && !(hasShebang && isExecutable))
    return [false, "it declares arguments for a program that is started elsewhere", "library module"];
  if (isMarked)
    return [true, hasShebang ? "it has a shebang, and does something" : "it is executable, and does something"];
  if (isPlaced) return [true, `it does something, and lies among ${place === "scripts" ? "scripts" : "examples"}`];
  return [true, "it parses a command line"];
}

function decide(evidence: Evidence): Decision {
  const { isShown, isAsked, declaredBy, place, script, calls } = evidence;
  if (isShown) return [true, "ard.config.yaml says hide: false"];
  const asked = isAsked && script && !declaredBy ? decideAsked(evidence) : undefined;
  if (asked) return asked;
  if (script && !declaredBy) return decideScript(evidence, script);
  if (evidence.kind === "script" && evidence.isFragment && !isAsked)
    return [false, "it lies among commands, but defines none", "library module"];
  const [sample, isRun] = [OUT_OF_PLACE.sample, calls.some(({ by }) => by !== "docs")];
  return place === "sample" && sample && !isAsked && !isRun
    ? [false, sample[1], sample[0]]
    : [true, declaredBy ?? "its file declares it"];
}

const BASE: Record<Kind, number> = { cli: 0.6, task: 0.5, skill: 0.45, mcp: 0.45, script: 0.35 };
/** The jobs that every contributor has. */
const EVERYDAY = new Set([
  ...["test", "tests", "lint", "build", "dev", "start", "serve", "fmt", "format", "check", "typecheck", "setup"],
  ...["docs", "install", "pytest", "pre-commit"],
]);
const GUIDE = /(^|\/)(README|CONTRIBUTING|AGENTS|CLAUDE|DEVELOP\w*|HACKING|SKILL)[^/]*$/i;

function importanceOf({ kind, name, path, folder, place, declaredBy, calls, script, isMinor }: Evidence): number {
  const has = (by: string) => calls.some((call) => call.by === by);
  const depth = folder === "." ? 0 : folder.split("/").length;
  const parts = [
    BASE[kind],
    kind === "script" && declaredBy ? 0.1 : 0,
    calls.some((call) => call.by === "docs" && GUIDE.test(call.path)) ? 0.25 : has("docs") ? 0.15 : 0,
    has("ci") ? 0.08 : 0,
    // What only a task calls is reached through that task.
    has("task") && !has("docs") ? -0.05 : 0,
    EVERYDAY.has(name) ? 0.15 : EVERYDAY.has(name.split(/[:_-]/).at(-1) ?? "") && kind === "task" ? 0.05 : 0,
    place === "scripts" ? 0.05 : 0,
    script?.guard === "other" ? -0.1 : 0,
    isExample(path) || isMinor ? -0.2 : 0,
    -Math.min(depth * (kind === "task" ? 0.08 : 0.03), kind === "task" ? 0.24 : 0.1),
  ];
  return Math.min(Math.max(Math.round(parts.reduce((sum, part) => sum + part) * 100) / 100, 0.05), 1);
}

/** The third phase: whether people run it, and how much it matters. */
export function judge(evidence: Evidence): Verdict {
  const [listed, reason, skippedAs] = decide(evidence);
  const others = listed
    ? evidence.calls
        .slice(0, 3)
        .map(callReason)
        .filter((each) => each !== reason)
    : [];
  return { listed, importance: listed ? importanceOf(evidence) : 0, reasons: [reason, ...others], skippedAs };
}
