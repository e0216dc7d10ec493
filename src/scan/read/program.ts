import { posix, resolve } from "node:path";
import type { Analysis } from "../../analysis/analysis.ts";
import { gapNote, toInterface } from "../../analysis/command/command.ts";
import { GiveUp, TimedOut } from "../../analysis/evaluate/syntax.ts";
import type { LoadedFile } from "../../analysis/host.ts";
import { bodyWords, codeWords } from "../../analysis/text/body.ts";
import { describeFrom } from "../../analysis/text/description.ts";
import { headerOf } from "../../analysis/text/passages.ts";
import { analyseHeader } from "../../analysis/text/plain.ts";
import type { Argument, InspectRecord, Interface, Job } from "../../catalog/record.ts";
import { LANGUAGES, LIBRARIES, librariesOf, VOCABULARY } from "../../plugins/all.ts";
import type { ReadRequest } from "../../plugins/language.ts";
import type { ProgramSource } from "../../plugins/resource.ts";
import type { Step } from "../../shell/step.ts";
import { redactText } from "../../trust/redact.ts";
import { redactStep } from "../../trust/redact-facts.ts";
import { ArdError, errorCode, reasonOf } from "../../util/errors.ts";
import { sha256 } from "../../util/hash.ts";
import { unique, unlessEmpty } from "../../util/json.ts";
import { SIZE_LIMIT } from "../../util/limits.ts";
import { shorten } from "../../util/text.ts";
import { flawOf, openFile } from "../open-file.ts";
import { identify } from "../summarise/identify.ts";
import type { Expectations } from "./behaviour.ts";
import { commandLines, describeBehaviour, expectationsOf } from "./behaviour.ts";
import { type ModuleStore, RecordingHost } from "./host.ts";

const LONGEST_USAGE_TEXT = 4000;

export type ProgramJob = ProgramSource;

/** What a program says about itself. It holds no secret. */
export interface Program {
  sha256: string;
  description: string | undefined;
  /** It declares arguments to a library, but running its file does not parse them. */
  isFragment?: boolean;
  /** Its own file names none of the arguments of the subcommands that were found. */
  isBorrowed?: boolean;
  /** The other files whose code it runs first. */
  entered?: string[];
  details: Partial<InspectRecord>;
  /** The commands of the project that it starts: all of them under "", and a subcommand's under its path. */
  steps?: Record<string, Step[]>;
  /** The everyday jobs that the tools of each subcommand do, by its path. */
  jobsByCommand?: Record<string, Job[]>;
  /** What it takes for granted about the place where it is started. */
  expects?: Expectations;
  /** For a short script: all that it runs. */
  wholeScript?: Step[];
}

export interface Reading {
  program?: Program;
  warnings?: string[];
  /** The stamp of each module that it loaded. Absent where the result must not be kept. */
  stamps?: Record<string, string>;
}

async function analyse(
  job: Omit<ReadRequest, "libraries">,
  starter: string | undefined,
  onTimeOut: () => void,
): Promise<Analysis> {
  const { file, warn } = job;
  const language = identify(posix.basename(file.path), file.text)?.language;
  const reader = [starter, language?.name].map((name) => LANGUAGES.find((each) => each.name === name)).find(Boolean);
  try {
    const analysis = await reader?.language.read({
      ...job,
      starter: LIBRARIES.find(({ name }) => name === starter)?.library,
      libraries: librariesOf(language?.name ?? ""),
    });
    const failure = analysis?.declared?.failure;
    if (failure) warn(`its arguments were read only in part: ${failure.message}`);
    if (failure instanceof TimedOut) onTimeOut();
    return analysis ?? analyseHeader(file.text);
  } catch (error) {
    if (!(error instanceof GiveUp || error instanceof RangeError)) throw error;
    if (error instanceof TimedOut) onTimeOut();
    warn(`only its comments were read: ${error instanceof GiveUp ? error.message : "it is nested too deeply"}`);
    return analyseHeader(file.text);
  }
}

function toProgram({ path, text }: LoadedFile, analysis: Analysis, isStarted: boolean): Omit<Program, "sha256"> {
  const { root, usage, docstring, passages, declared, gap } = analysis;
  const own = [docstring, headerOf(text, passages).join("\n\n")];
  // What a framework starts is described to that framework.
  const texts = isStarted
    ? [root?.description, ...own]
    : [...own, root?.description, usage?.summary, analysis.mainDocstring];
  const description = describeFrom(texts, posix.basename(path));
  const found: Interface = root
    ? toInterface(root)
    : { arguments: [], complete: !gap, note: gapNote(gap ? [gap] : []) };
  const usageAddsSomething = !found.complete || !found.arguments.some(({ help }) => help);
  const isFragment = root && declared && root.parser !== "argv" && !declared.reachesParser && !declared.failure;
  const isNamed = ({ name }: Argument) => text.includes(`"${name}"`) || text.includes(`'${name}'`);
  const { effects, commands, steps, jobsByCommand } = describeBehaviour(analysis, found.commands);
  const terms = bodyWords(text, analysis, found);
  const ofSubcommands = jobsByCommand ? (analysis.behaviour.toolCalls ?? []) : [];
  const wholeScript = description ? undefined : analysis.wholeScript;
  return {
    description: description && redactText(description),
    steps,
    // A shell script's behaviour leaves out the known tools, which tell most about what it expects.
    expects: expectationsOf([...(analysis.wholeScript ?? []), ...analysis.behaviour.steps, ...ofSubcommands], text),
    jobsByCommand,
    wholeScript: wholeScript?.map((step) => redactStep(step, VOCABULARY.tools)),
    isFragment: isFragment || undefined,
    isBorrowed: (isFragment && !declared.gap && found.commands && !found.arguments.some(isNamed)) || undefined,
    entered: unlessEmpty(declared?.entered),
    details: {
      ...found,
      doubleDash: analysis.doubleDash || undefined,
      usageText: usage && usageAddsSomething ? shorten(redactText(usage.text), LONGEST_USAGE_TEXT) : undefined,
      env: unlessEmpty(unique(analysis.env).sort()),
      effects,
      commands,
      terms,
      codeTerms: codeWords(analysis, commandLines(analysis), terms, analysis.calls !== undefined) || undefined,
    },
  };
}

function flawInModules({ dependencies }: Program["details"], store: ModuleStore): string | undefined {
  const path = Object.keys(dependencies?.files ?? {}).find((each) => store.load(each).flaw);
  return path && `it imports ${path}: ${store.load(path).flaw}`;
}

/** Never throws: one bad program costs only itself. */
export async function readProgram(
  { path, entry, starter }: ProgramJob,
  store: ModuleStore,
  packages: Map<string, string>,
): Promise<Reading> {
  const warnings = new Set<string>();
  const warn = (message: string) => void warnings.add(message);
  try {
    const opened = openFile(resolve(store.workspace, path));
    const { text, bytes, truncated } = opened;
    const file = { path, text };
    const host = new RecordingHost(file, store, packages);
    let isTransient = false;
    const job = { file, host, entry, warn, vocabulary: VOCABULARY };
    if (truncated) warn(`${SIZE_LIMIT}, so only its start was read`);
    const analysis = truncated ? analyseHeader(text) : await analyse(job, starter, () => (isTransient = true));
    const program = { ...toProgram(file, analysis, starter !== undefined), sha256: sha256(bytes) };
    program.details.dependencies = host.dependencies();
    const flaw = flawOf(opened) ?? flawInModules(program.details, store);
    if (flaw) {
      warn(flaw);
      const commands = program.details.commands?.map((each) => ({ ...each, complete: false }));
      Object.assign(program.details, { complete: false, commands, note: gapNote([flaw]) });
    }
    return { program, warnings: unlessEmpty([...warnings]), stamps: isTransient ? undefined : host.stamps() };
  } catch (error) {
    const isExpected = error instanceof ArdError || errorCode(error);
    return { warnings: [`skipped: ${isExpected ? reasonOf(error) : `it could not be read (${reasonOf(error)})`}`] };
  }
}
