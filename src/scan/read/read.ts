import type { ProgramSource } from "../../plugins/resource.ts";
import type { Workbench } from "../workbench.ts";
import { firstChange, shortHash } from "./host.ts";
import type { Program, Reading } from "./program.ts";

const keyOf = ({ path, entry = "", starter = "" }: ProgramSource) => `program:${path}\0${entry}\0${starter}`;

/** The fourth phase: reads each program, but not again while nothing that it asked of the project has changed. */
export async function read(
  sources: ProgramSource[],
  packages: Map<string, string>,
  bench: Workbench,
): Promise<(source: ProgramSource) => Program | undefined> {
  const readings = new Map<string, Reading>();
  const layout = shortHash(JSON.stringify([...packages]));
  const stampOf = ({ path }: ProgramSource) => bench.stampOf(path)?.concat(layout);
  const isValid = ({ program, stamps = {} }: Reading) =>
    !firstChange(program?.details.dependencies ?? {}, bench.files, (path) => bench.stampOf(path) === stamps[path]);

  const distinct = new Map(sources.map((source) => [keyOf(source), source]));
  const changed: ProgramSource[] = [];
  for (const [key, source] of distinct) {
    const known = bench.cache?.get(key, stampOf(source), isValid);
    if (known) readings.set(key, known);
    else changed.push(source);
  }
  const keep = (source: ProgramSource, packed: string) => {
    const reading: Reading = JSON.parse(packed);
    readings.set(keyOf(source), reading);
    if (!bench.cache) return;
    if (reading.stamps) bench.cache.set(keyOf(source), stampOf(source), packed);
    // Another thread may have read it, so what it asked is put to the bench too.
    bench.isRepeatable &&= reading.stamps !== undefined && isValid(reading);
  };
  await bench.pool.run("read", changed, changed.length, keep, packages);

  for (const [key, { path }] of distinct)
    for (const message of readings.get(key)?.warnings ?? []) bench.report.warn(path, message);
  return (source) => readings.get(keyOf(source))?.program;
}
