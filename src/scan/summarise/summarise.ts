import type { FoundFile } from "../../plugins/plugin.ts";
import { isRuledOutByPath } from "../judge/places.ts";
import type { Workbench } from "../workbench.ts";
import { languageOfName } from "./identify.ts";
import { hasReader, type Summary } from "./summarise-file.ts";

const keyOf = ({ path, reach, namedBy }: FoundFile) => `${namedBy ?? reach}:${path}`;

/** Templates, tests and migrations can be most of a repository. Such a script is opened only once something names it. */
function summariseUnopened(file: FoundFile): Summary | undefined {
  const byName = file.reach === "found" ? languageOfName(file.name) : undefined;
  if (!byName || !isRuledOutByPath(file.path) || hasReader(file)) return undefined;
  return { script: { language: byName.language.name, interpreter: byName.interpreter, acts: false, isUnopened: true } };
}

/** In programs read. Docs and manifests are parsed whole, and most files under a --dir are read as programs next. */
function effortOf(file: FoundFile): number {
  if (file.reach === "asked") return 1;
  return hasReader(file) ? 3 : 0.1;
}

/** The first phase: one cheap look at each file, but not again at one that is unchanged. The result is by path. */
export async function summarise(files: Iterable<FoundFile>, bench: Workbench): Promise<Map<string, Summary>> {
  const summaries = new Map<string, Summary>();
  const changed: FoundFile[] = [];
  for (const file of files) {
    const known = summariseUnopened(file) ?? bench.cache?.get<Summary>(keyOf(file), bench.stampOf(file.path));
    if (known) summaries.set(file.path, known);
    else changed.push(file);
  }
  const effort = changed.reduce((sum, file) => sum + effortOf(file), 0);
  await bench.pool.run("summarise", changed, effort, (file, packed) => {
    const summary: Summary = JSON.parse(packed);
    summaries.set(file.path, summary);
    if (summary.isTransient) bench.isRepeatable = false;
    else bench.cache?.set(keyOf(file), bench.stampOf(file.path), packed);
  });
  return summaries;
}
