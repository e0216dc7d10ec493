import fs from "node:fs";
import { dirname, join } from "node:path";
import { kindOf } from "../../catalog/entry.ts";
import { toFileText } from "../../catalog/write.ts";
import { defaultSettings } from "../../scan/options.ts";
import { scan } from "../../scan/scan.ts";
import { suspicionsOf } from "../../trust/verdict.ts";
import { ArdError } from "../../util/errors.ts";
import { sha256 } from "../../util/hash.ts";
import { LIMITS, SIZE_LIMIT } from "../../util/limits.ts";
import { gitRootOf, isInside, realPath } from "../../util/paths.ts";
import type { Output } from "../output.ts";
import { filesIn } from "../pages/files.ts";
import { gitIgnoreMatcher } from "../pages/git-ignored.ts";
import { PATHS } from "../tools/site.ts";
import type { Skill } from "./facts.ts";

export interface FoundSkill {
  name: string;
  description: string;
  /** Its SKILL.md. */
  file: string;
}

/** The skills under a folder, as a scan for a published catalog finds them: git-ignored ones stay out. */
export async function findSkills(
  folder: string,
  built: string,
  warn: (message: string) => void,
): Promise<FoundSkill[]> {
  const workspace = gitRootOf(folder) ?? folder;
  const settings = { ...defaultSettings(workspace), dirs: [folder], baseUrl: "https://example.com/", cache: false };
  const { catalog, sidecar, warnings } = await scan(settings);
  for (const { path, message } of warnings) if (/skill\.md$/i.test(path)) warn(`${path}: ${message}`);
  const skills = new Map<string, FoundSkill>();
  for (const entry of catalog.entries.filter((each) => kindOf(each) === "skill")) {
    const path = String(entry.metadata?.path);
    const file = realPath(join(workspace, path));
    if (isInside(join(built, PATHS.skills), file)) continue;
    const name =
      entry.displayName
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .slice(0, 64)
        .replace(/^-|-$/g, "") || `skill-${sha256(entry.displayName).slice(0, 8)}`;
    const [finding] = suspicionsOf(entry, sidecar[entry.identifier]);
    if (skills.has(name)) warn(`${path}: skipped: another skill is called ${name}`);
    else skills.set(name, { name, description: entry.description ?? name, file });
    if (finding) warn(`${path}: agents may take it for an attack: ${finding}`);
  }
  if (!skills.size) throw new ArdError(`there is no skill under ${folder}`, "A skill is a folder with a SKILL.md.");
  return [...skills.values()];
}

/** A skill at a repository's root must not take the whole repository with it. */
const BELONGS_TO_A_SKILL = /^(scripts|references|assets|templates|examples)\/|^[^/]+\.md$/;

export function writeSkills(
  output: Output,
  url: string,
  found: FoundSkill[],
  warn: (message: string) => void,
): Skill[] {
  const skills = found.map(({ name, description, file }) => {
    const [folder, bytes] = [dirname(file), fs.readFileSync(file)];
    const path = `${PATHS.skills}/${name}/SKILL.md`;
    if (!output.write(path, bytes))
      throw new ArdError(`the site has its own ${path}`, "Remove it, or leave out --skills.");
    const isNamed = (each: string) =>
      BELONGS_TO_A_SKILL.test(each) && String(bytes).includes(each.replace(/\/.*/, "/"));
    const isIgnored = gitIgnoreMatcher(folder);
    for (const each of filesIn(folder).filter(isNamed)) {
      const source = join(folder, each);
      if (isIgnored(each)) warn(`${source}: skipped: git ignores it`);
      else if (fs.statSync(source).size > LIMITS.sourceBytes) warn(`${source}: skipped: ${SIZE_LIMIT}`);
      else output.write(`${PATHS.skills}/${name}/${each}`, fs.readFileSync(source));
    }
    return { name, type: "skill-md", description, url: url + path, digest: `sha256:${sha256(bytes)}` };
  });
  if (skills.length)
    output.write(
      `${PATHS.skills}/index.json`,
      toFileText({ $schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json", skills }),
    );
  return skills;
}
