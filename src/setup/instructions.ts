import { join } from "node:path";
import { linkTarget } from "../config/confine.ts";
import { linesOutsideFences } from "../editors/block-markers.ts";
import type { Snapshot } from "../finder/snapshot.ts";
import { statOf } from "../util/files.ts";
import { unique } from "../util/json.ts";
import { agentsBlock, IMPORT_BLOCK, IMPORT_LINE, linesOfBlock, setBlock } from "./agents-block.ts";

export const AGENTS_FILE = "AGENTS.md";
/** Zed reads only the first file that it finds, and looks for these before AGENTS.md. */
const BEFORE_AGENTS = [
  ".rules",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".github/copilot-instructions.md",
  "AGENT.md",
];
const IN_PLACE_OF_AGENTS = ["CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];

interface Readers {
  /** The files that the chosen editors read in place of AGENTS.md. */
  wanted: string[];
  hasZed: boolean;
}

/** A link may lead to a file that is yet to be made. A loop of links fails later, as its own step. */
function targetOf(path: string): string {
  try {
    return linkTarget(path);
  } catch {
    return path;
  }
}

/** The files that carry the block. One that links to another counts once. */
export function instructionFiles(workspace: string, { wanted, hasZed }: Readers, isRemoving: boolean): string[] {
  const exists = (name: string) => statOf(join(workspace, name))?.isFile();
  const others = IN_PLACE_OF_AGENTS.filter(exists);
  const forZed = BEFORE_AGENTS.filter(exists);
  const names = isRemoving
    ? [...others, ...forZed]
    : [
        // Claude Code reads both of its files.
        ...others.filter((name) => !name.includes("/") || !others.includes("CLAUDE.md")),
        ...wanted.filter((name) => !others.some((other) => other.endsWith(name))),
        ...(hasZed ? forZed.slice(0, 1) : []),
      ];
  const paths = unique([AGENTS_FILE, ...names]).map((name) => join(workspace, name));
  const targets = paths.map(targetOf);
  return paths.filter((_, at) => targets.indexOf(targets[at] ?? "") === at);
}

/** An import in code is only shown, and not followed. */
const importsAgents = (text: string) =>
  linesOutsideFences(text).some(({ line }) => /(^|\s)@(\.\.?\/)?AGENTS\.md\b/.test(line.replace(/`[^`]*`/g, "")));

/** A file's text with the block that it needs: the commands, an import of them, or none where it imports them itself. */
export function withInstructions(path: string, text: string, snapshot: Snapshot | undefined): string {
  const rest = setBlock(text, undefined);
  const canImport = /(CLAUDE|GEMINI)\.md$/.test(path);
  if (!snapshot || (canImport && importsAgents(rest))) return rest;
  // The import brings in the team's rules too, so once it is there it stays.
  const hasImport = linesOfBlock(text).some((line) => line.trim() === IMPORT_LINE);
  const isOnlyOurs = canImport && !rest.trim() && !/\.claude[/\\]CLAUDE\.md$/.test(path);
  return setBlock(text, hasImport || isOnlyOurs ? IMPORT_BLOCK : agentsBlock(snapshot));
}
