import type { EffectName } from "../catalog/record.ts";
import { unique } from "../util/json.ts";
import type { Invocation, Vocabulary } from "./invocation.ts";
import { parseShell } from "./parse.ts";
import { isSourcing } from "./step.ts";

/** Whether what it fetches goes straight into an interpreter. */
function runsDownload({ tool, step }: Invocation, vocabulary: Vocabulary): boolean {
  if (!tool?.tool.downloads || !step.readBy) return false;
  const reader = parseShell(step.readBy).findLast(({ isPart }) => !isPart);
  const call = reader && vocabulary.invocation(reader);
  if (!call) return false;
  const isDownload = (word: string) => word.includes(step.text) && /^(\$\(|<\(|`)/.test(word);
  if (isDownload(call.callee)) return call.wrappers.some(({ action }) => action.interprets);
  const { action, operands = [] } = call.tool ?? {};
  const evaluates = action?.interprets || action?.runsCode || isSourcing(call.callee);
  return (
    Boolean(evaluates) && (!operands[0] || operands[0] === "-" || isDownload(operands[0]) || call.args[0] === "-s")
  );
}

/** As in `echo "DROP TABLE users" | psql`. */
function effectsOfPipedText({ callee, args, step }: Invocation, vocabulary: Vocabulary): EffectName[] {
  if (!step.readBy || (callee !== "echo" && callee !== "printf")) return [];
  const [reader] = parseShell(step.readBy);
  return (reader && vocabulary.invocation({ ...reader, input: args.join(" ") })?.tool?.effects) ?? [];
}

/** Whether it sets `CI`, itself or through a wrapper such as `cross-env`. */
export function setsCi({ step, programAt }: Invocation): boolean {
  return [...(step.env ?? []), ...step.argv.slice(0, programAt)].some((word) => /^CI=["']?(true|1)\b/.test(word));
}

/** Whether it is a test runner that watches only by default, and so runs once where `CI` is set. */
export const endsInCi = ({ tool, args }: Invocation) =>
  tool?.action.endsInCi === true && !args.some((word) => /^-{0,2}(w|watch|watchAll|dev|ui)(=true)?$/.test(word));

/** A script that hands its process over to the app's server is there to run it, whichever branch does so. */
const becomesServer = ({ wrappers, tool }: Invocation) =>
  tool?.action.servesApp === true && wrappers[0]?.words[0] === "exec";

/** Whether an effect of the called program is one of the step too. A dry run or a `&` rules some out. */
export function passesOn(invocation: Invocation, effect: EffectName): boolean {
  const { step, wrappers, tool } = invocation;
  if (effect === "keeps-running") {
    if (step.isBackground || (step.isConditional && !becomesServer(invocation))) return false;
    if (endsInCi(invocation) && setsCi(invocation)) return false;
  }
  return ![...wrappers, tool].some((use) => use?.cancels.includes(effect));
}

/** What the table says that a call does. */
export function tableEffects(invocation: Invocation, vocabulary: Vocabulary): EffectName[] {
  const { wrappers, tool } = invocation;
  const all: EffectName[] = [
    ...[...wrappers, tool].flatMap((use) => use?.effects ?? []),
    ...effectsOfPipedText(invocation, vocabulary),
    ...(runsDownload(invocation, vocabulary) ? (["runs-download"] as const) : []),
  ];
  return all.length ? unique(all).filter((effect) => passesOn(invocation, effect)) : all;
}
