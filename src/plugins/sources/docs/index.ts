import { posix } from "node:path";
import { markersIn } from "../../../editors/block-markers.ts";
import { unlessEmpty } from "../../../util/json.ts";
import { tidy } from "../../../util/paths.ts";
import type { Mention } from "../../mention.ts";
import type { Project, SourcePlugin } from "../../plugin.ts";
import { adopt } from "./adopt.ts";
import { audienceOfFile } from "./audience.ts";
import { commandsOfDoc, type Shown } from "./prose.ts";
import { commandsOfWorkflow, isWorkflow } from "./workflows.ts";

const MOST_MENTIONS = 300;
const IS_DOC = /\.(md[xc]?|markdown|rst)$|^README(\.txt)?$/i;
const IS_HISTORY = /(^|\/)(CHANGE|HISTORY|NEWS|RELEASE[-_]?NOTES|LICEN[SC]E|blog\/|_?posts\/)/i;
/** A cheap look, which spares the parser the many pages that show no command. */
const SIGNS_OF_COMMANDS = [
  /^[ \t>]*(```|~~~) *((ba|z)?sh|shell|console|terminal|no-highlight|\{code|te?xt)/m,
  /^[ \t]*(```|~~~)\n[ \t]*[a-z$.][\w./-]* |^ {4,}\$ |::( *(bash|sh|console|shell))?$/m,
  /`(\.\/|[\w-]+\/[\w/-]+\.(sh|py)|(python3?|node|bash|make|just|task|npm|pnpm|yarn|mise run|uv|php) )/,
  /`(mvn|gradle|dotnet|mix|bazel|bazelisk|cargo|go|composer) /,
];
/** A project's own skills, rules and prompts. */
const IS_FOR_AGENTS = /^\.[\w-]+\/(skills|commands|agents|rules|instructions|prompts)\//;
const PROJECT_FILES = [
  "package.json",
  "pyproject.toml",
  "go.mod",
  "Cargo.toml",
  "Makefile",
  "composer.json",
  "Gemfile",
  "deno.json",
  "mix.exs",
  "pom.xml",
  "CMakeLists.txt",
  "pubspec.yaml",
  "settings.gradle",
  "settings.gradle.kts",
  "MODULE.bazel",
];

/** Where a doc's commands are typed: beside a README or an agent's file in a project of its own, and else at the root. */
function baseOf(path: string, project: Project): string | undefined {
  const folder = posix.dirname(path);
  const isOwn =
    /(^|\/)(README|AGENTS|CLAUDE|CONTRIBUTING)[^/]*$/i.test(path) &&
    !/(^|\/)docs?\/contributing[^/]*$/i.test(path) &&
    PROJECT_FILES.some((name) => project.exists(`${folder}/${name}`));
  if (isOwn || folder === ".") return folder;
  return /(^|\/)(README|SKILL)[^/]*$/i.test(path) ? undefined : ".";
}

/** Where a `cd` leads. The first may be into the clone, which has any name. */
function folderAfter(base: string, moved: string, isDoc: boolean, project: Project): string | undefined {
  const places = [
    posix.join(base, moved),
    moved,
    ...(isDoc && !/^[/~$.]/.test(moved) ? [moved.replace(/^[^/]*\/?/, "") || base] : []),
  ];
  return places.map(tidy).find((place) => project.kindOf(place) === "folder");
}

/** A nested repository's workflows never run, and are often templates. */
const isOwnWorkflow = (path: string) => isWorkflow(path) && (path.startsWith(".") || !path.includes("/"));

/** Whether a block works in the clone of some other repository, such as a dependency's. */
function isAnotherRepository({ cloned }: Shown, moved: string, project: Project): boolean {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "");
  const isThisOne = (name: string) => letters(name) === letters(cloned ?? "");
  return cloned !== undefined && moved.split("/").includes(cloned) && !project.names().some(isThisOne);
}

function placeMentions(path: string, facts: Shown[], project: Project): Mention[] {
  const by = isWorkflow(path) ? "ci" : "docs";
  const needsBase = facts.some(({ audience, step }) => audience || step.cwd);
  const base = by === "ci" ? "." : needsBase ? baseOf(path, project) : undefined;
  return facts.map((shown) => {
    const { step, audience, isForThisCheckout = IS_FOR_AGENTS.test(path) || undefined } = shown;
    const moved = step.cwd && tidy(step.cwd);
    const plainFolder = audience ? base : undefined;
    const folder = moved ? folderAfter(base ?? posix.dirname(path), moved, by === "docs", project) : plainFolder;
    const isLost =
      (moved && (folder === undefined || isAnotherRepository(shown, moved, project))) ||
      (by === "ci" && !isOwnWorkflow(path));
    return {
      ...shown,
      path,
      by,
      folder,
      isForThisCheckout: isLost ? false : isForThisCheckout,
      isPlaced: moved !== undefined && folder === tidy(posix.join(base ?? ".", moved)),
      audience: folder === undefined || isLost ? undefined : audience,
    };
  });
}

export const docs: SourcePlugin<Shown[]> = {
  name: "docs",
  about: {
    group: "Project",
    title: "Markdown, reStructuredText, CI workflows",
    reads: "The commands that they give contributors; and calls of other entries, as examples and evidence",
  },
  wants: ({ name, path }) => (IS_DOC.test(name) && !IS_HISTORY.test(path)) || isWorkflow(path),
  isOptional: ({ path }) => isWorkflow(path) && !isOwnWorkflow(path),

  async summarise({ path, text }) {
    if (isWorkflow(path))
      return /^[ \t-]*(run|script|commands?|bash):/m.test(text)
        ? unlessEmpty((await commandsOfWorkflow(path, text)).slice(0, MOST_MENTIONS))
        : undefined;
    const audience = audienceOfFile(path);
    if (!audience && !IS_FOR_AGENTS.test(path) && !SIGNS_OF_COMMANDS.some((sign) => sign.test(text))) return undefined;
    const blocks = path.endsWith(".rst")
      ? await (await import("./restructured-text.ts")).restructuredBlocks(text)
      : (await import("./markdown.ts")).markdownBlocks(text);
    const shown = commandsOfDoc(blocks, audience, MOST_MENTIONS);
    const [from = 0, to = 0] = markersIn(text).map((at) => (at < 0 ? 0 : text.slice(0, at).split("\n").length));
    for (const each of shown)
      if (from && each.step.line > from && each.step.line < to)
        Object.assign(each, { isEcho: true, audience: undefined });
    return unlessEmpty(shown);
  },

  discover: (files, project) => ({ mentions: files.flatMap(({ path, facts }) => placeMentions(path, facts, project)) }),
  adopt,
};
