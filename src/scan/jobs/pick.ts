import { EVIDENCE, type Way } from "./way.ts";

/** Merits that differ by less tell of spelling, and not of fitness. */
const NEAR_MERIT = 45;

const strength = ({ evidence }: Way) => EVIDENCE.indexOf(evidence);

/** Whether it ends and harms nobody, as far as its job allows. The config's word is final. */
function isFit({ job, evidence, effects }: Way): boolean {
  if (evidence === "the config names it") return true;
  const isNamed = EVIDENCE.indexOf(evidence) >= EVIDENCE.indexOf("a script is named for it");
  return effects.every((effect) => {
    if (effect === "keeps-running") return job === "dev";
    if (effect === "destroys-data") return isNamed;
    return effect !== "forbidden" && effect !== "pushes-or-deploys";
  });
}

/** The ways that may stand for one project's job, the best first. */
export function rankWays(ways: Way[]): Way[] {
  const sorted = ways.filter(isFit).sort((a, b) => strength(b) - strength(a) || b.merit - a.merit);
  const isRival = (a: Way, b: Way) =>
    a.run !== b.run && a.evidence === b.evidence && b.isPartial && Math.abs(a.merit - b.merit) < NEAR_MERIT;
  // Of `test:api` and `test:web`, neither is the project's test.
  return sorted.filter((way) => !way.isPartial || !sorted.some((other) => isRival(way, other)));
}
