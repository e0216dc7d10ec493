import type { Effect } from "../../catalog/record.ts";
import type { Call } from "../../plugins/mention.ts";
import type { Resource } from "../../plugins/resource.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { programWords } from "../../shell/invocation.ts";
import { remembered } from "../../util/memo.ts";
import type { ResolvedCall } from "../discover/resolver.ts";
import { isSample } from "../judge/places.ts";
import type { CallGraph, LinkedCall } from "./call-graph.ts";
import { wordsGiven } from "./call-graph.ts";

const forbidden = ({ path, step }: Call): Effect => ({ effect: "forbidden", path, line: step.line });

/** What the project's docs say not to run. */
export class Bans {
  private readonly onTargets = new Map<Resource, LinkedCall[]>();
  /** Those of an outside tool, such as `git push --force`. */
  private readonly onTools: LinkedCall[] = [];
  private readonly recommended = new Set<Resource>();

  constructor(calls: ResolvedCall[], graph: CallGraph) {
    for (const written of calls) {
      const { ban, audience, isEcho, path, isForThisCheckout, by } = written;
      if (by !== "docs" || isEcho || isForThisCheckout === false || isSample(path) || !(ban || audience)) continue;
      const call = graph.linked(written);
      const [target, second] = call.targets;
      if (!ban) for (const { resource } of call.targets) this.recommended.add(resource);
      else if (ban === "sometimes" || second) continue;
      else if (target) remembered(this.onTargets, target.resource, () => []).push(call);
      else if (call.step.argv.length > 1) this.onTools.push(call);
    }
  }

  /** The docs tell contributors to run it. */
  isRecommended(resource: Resource): boolean {
    return this.recommended.has(resource);
  }

  /** A ban of a call with further words leaves the plain command alone. */
  onEntry(resource: Resource, command: string[]): Effect[] {
    return this.matching(resource, command).map(forbidden);
  }

  /** The bans that hold for a task which calls this entry with these words. */
  throughCallers(resource: Resource, words: string[]): Effect[] {
    return this.matching(resource, words).flatMap((call) => (call.ban === "always" ? forbidden(call) : []));
  }

  onCommand(invocation: Invocation, isTyped = false): Effect[] {
    if (!this.onTools.length) return [];
    const words = programWords(invocation);
    const covers = ([program, ...rest]: string[]) => program === words[0] && rest.every((word) => words.includes(word));
    return this.onTools
      .filter((ban) => (isTyped || ban.ban === "always") && covers(programWords(ban.invocation)))
      .map(forbidden);
  }

  private matching(resource: Resource, words: string[]): LinkedCall[] {
    const toolWords = resource.toolWords?.length ?? 1;
    return (this.onTargets.get(resource) ?? []).filter(({ invocation }) => {
      const banned = wordsGiven(resource, invocation).slice(toolWords - 1);
      // A program's bare name is banned for some way of using it, and not for all its subcommands.
      if (!banned.length && resource.record.commands) return false;
      return banned.every((word) => words.includes(word));
    });
  }
}
