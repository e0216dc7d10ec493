import { Command, type Draft, toInterface } from "../../../analysis/command/command.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { parseShell } from "../../../shell/parse.ts";
import { fateOfAddedWords } from "../../../shell/safety.ts";
import type { Step } from "../../../shell/step.ts";
import { redactCommand } from "../../../trust/redact.ts";
import { usedAsSecrets } from "../../../trust/secret-defaults.ts";
import { isSecretName } from "../../../trust/secret-names.ts";
import { oneLine } from "../../../util/text.ts";
import type { CommandAt } from "../../resource.ts";

/** A task as its file declares it. */
export interface DeclaredTask {
  name: string;
  description?: string;
  aliases?: string[];
  commands: CommandAt[];
  arguments?: Draft[];
  /** The tasks that the runner does first. */
  needs?: string[];
  /** It runs other tasks too, or changes the folder or environment of its commands. */
  doesMore?: boolean;
  /** The runner adds the caller's words to the end of its command, after this word if it needs one. */
  forwards?: {
    after?: string;
    /** They are pasted into shell code. Unless it is said, that is judged from the command. */
    pasted?: boolean;
  };
  /** The folder that its commands run in, from the runner's own. */
  dir?: string;
  /** Its name has a part that the caller chooses, which stands here as `<…>`. */
  pattern?: string;
  /** The systems that it is for, as Node calls them. None means all. */
  platforms?: string[];
  /** It gets no entry, but what it does counts for the tasks that call it. */
  isHidden?: boolean;
}

/** The same with its commands parsed. */
export interface Task extends Omit<DeclaredTask, "arguments" | "commands"> {
  arguments: InspectRecord["arguments"];
  /** Its commands as they are written, one to a line. */
  script: string;
  steps: Step[];
}

/** A file whose tasks count as those of the one that includes it. */
export interface Include {
  /** From the including file's folder. It may hold a `*`. */
  path: string;
  /** Other places where it may be, in order. */
  otherwise?: string[];
  /** Goes before each task's name. */
  prefix: string;
  isOptional?: boolean;
  excludes?: string[];
  dir?: string;
  /** Its tasks run in its own folder, wherever it is found. */
  keepsFolder?: boolean;
  isHidden?: boolean;
}

export interface TaskFile {
  tasks: Task[];
  /** What else its runner may be asked for, such as a file to build. One may hold a `*`. */
  otherNames?: string[];
  includes?: Include[];
  /** The variables that may stand for a program or its words, with their values. */
  commandVariables?: Record<string, string>;
}

const MOST_STEPS = 100;
const LONGEST_SCRIPT = 20_000;
const ONLY_A_LINK = /^((for )?(more )?(info\w*|details|docs)[,:]? )?(see:? )?https?:\/\/\S+$/i;

/** Those of a file's variables that hold plain words, and that none of its commands uses as a secret. */
export function commandVariables(
  all: [name: string, value: string | undefined][],
  text: string,
): Record<string, string> {
  const isPlain = (value = "") => /^[a-z.${-].{1,300}$/.test(value) && (value.includes(" ") || !/\d/.test(value));
  const plain = new Map(all.filter(([name, value]) => isPlain(value) && !isSecretName(name)));
  const secrets = usedAsSecrets(text, (name) => plain.get(name));
  return Object.fromEntries(
    [...plain].flatMap(([name, value = ""]) => (secrets.has(name) ? [] : [[name, redactCommand(value)]])),
  );
}

/** Marks the arguments whose default this script uses as a secret, so that it is not shown. */
export function markSecrets(drafts: Draft[], script: string): Draft[] {
  const nameOf = (draft: Draft) => draft.name ?? draft.flags?.[0]?.replace(/^-+/, "") ?? "";
  const defaults = new Map(drafts.filter((draft) => draft.default).map((draft) => [nameOf(draft), draft.default]));
  if (!defaults.size) return drafts;
  const secrets = usedAsSecrets(script, (name) => defaults.get(name));
  return drafts.map((draft) => (secrets.has(nameOf(draft)) ? { ...draft, valueNames: ["secret"] } : draft));
}

/** A runner that adds the caller's words to a command which loses them hands nothing on. */
function checkForwarding({ forwards, commands }: DeclaredTask): Task["forwards"] {
  if (!forwards) return undefined;
  const fate = forwards.pasted === undefined ? fateOfAddedWords(commands.at(-1)?.text ?? "x") : undefined;
  return fate === "lost"
    ? undefined
    : { after: forwards.after, pasted: forwards.pasted || fate === "pasted" || undefined };
}

export function finishTask(declared: DeclaredTask): Task {
  const { arguments: drafts = [], description, commands, ...rest } = declared;
  const kept = commands.slice(0, MOST_STEPS).map(({ text, line }) => ({ text: text.slice(0, LONGEST_SCRIPT), line }));
  const script = kept.map(({ text }) => text.replace(/\s*\\\n\s*/g, " ").trim()).join("\n");
  const command = new Command("make");
  for (const draft of markSecrets(drafts, script)) command.add(draft);
  return {
    ...rest,
    forwards: checkForwarding(declared),
    description: description && !ONLY_A_LINK.test(description) ? oneLine(description) : undefined,
    script: script.replace(/^[ \t]*#.*\n?/gm, "").slice(0, LONGEST_SCRIPT),
    steps: kept.flatMap(({ text, line }) => parseShell(text, line)).slice(0, MOST_STEPS),
    arguments: drafts.length ? toInterface(command).arguments : [],
  };
}

/** The argument for the part of a task's name that the caller chooses. */
export const patternArgument = (name: string): Draft => ({
  name,
  required: true,
  fills: `<${name}>`,
  pasted: true,
  help: "Part of the task's name.",
});
