import type { Invocation } from "../shell/invocation.ts";
import type { Step } from "../shell/step.ts";
import type { Resource } from "./resource.ts";

/**
 * What the docs say against a command.
 * - `always`: it is not to be run, nor is a task that runs it.
 * - `directly`: it is not to be typed, but a task may run it.
 * - `sometimes`: it is only warned against, or ruled out in some cases.
 */
export type Ban = "always" | "directly" | "sometimes";

/** A command that a doc, a workflow or a task shows or runs. */
export interface Mention {
  step: Step;
  path: string;
  by: "docs" | "ci" | "task";
  /** The folder that it runs in, where that is known. */
  folder?: string;
  /** Its heading, or the names of its workflow and its step. */
  label?: string;
  /** The first and the last line of the prose that leads up to it. */
  contextLines?: [first: number, last: number];
  /** What the file says it is for. */
  purpose?: string;
  /** From 1 to 5, where it is an instruction to contributors: the more, the more it was written for them. */
  audience?: number;
  /** No heading says that it is for contributors, so it counts only if the checkout has what it needs. */
  needsProof?: boolean;
  /** The name of the repository that its section has the reader clone. */
  cloned?: string;
  /** It stands in a sentence, and not in a block of code. */
  isInline?: boolean;
  /** Whether it is meant for this checkout, where that is known. */
  isForThisCheckout?: boolean;
  ban?: Ban;
  /** A `cd` or its workflow's step says where it runs. */
  isPlaced?: boolean;
  /** Set-up wrote it from an earlier scan, so it is no evidence. It can go stale all the same. */
  isEcho?: boolean;
  /** The variables that its workflow's step sets. */
  env?: string[];
}

/** A mention, taken apart. */
export interface Call extends Mention {
  invocation: Invocation;
  /** The task that it stands in. */
  caller?: Resource;
}
