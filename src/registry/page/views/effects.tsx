import type { Effect, EffectName } from "../../../catalog/record.ts";
import { effectsInWords } from "../../../inspect/effects.ts";

/** The effects that a reader must see before copying a command. */
const WARNINGS: Partial<Record<EffectName, string>> = {
  forbidden: "The project's docs say not to run this.",
  "destroys-data": "It destroys data that a rebuild does not bring back.",
  "pushes-or-deploys": "It pushes or deploys.",
  "keeps-running": "It keeps running until you stop it.",
};

const classFor = (effect: EffectName) => (effect === "keeps-running" ? "soft" : "problem");

export const EffectBadges = ({ effects = [] }: { effects?: EffectName[] }) =>
  effects
    .filter((effect) => WARNINGS[effect])
    .map((effect) => (
      <span key={effect} class={`badge ${classFor(effect)}`}>
        {effect.replaceAll("-", " ")}
      </span>
    ));

export function EffectWarnings({ effects }: { effects: Effect[] }) {
  const warned = (Object.keys(WARNINGS) as EffectName[]).filter((name) =>
    effects.some(({ effect }) => effect === name),
  );
  return (
    <div id="warnings" aria-live="polite">
      {warned.map((effect) => (
        <p key={effect} class={classFor(effect)}>
          {WARNINGS[effect]}
        </p>
      ))}
    </div>
  );
}

export const describeEffects = (effects: Effect[]) =>
  effectsInWords(effects) || "None found, which does not mean that it has none.";
