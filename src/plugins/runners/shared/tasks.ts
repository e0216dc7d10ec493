import { Command, type Draft, toInterface } from "../../../analysis/command/command.ts";
import type { Effect, InspectRecord } from "../../../catalog/record.ts";
import { takesWordsSafely } from "../../../shell/safety.ts";
import { redactText } from "../../../trust/redact.ts";
import { usedAsSecrets } from "../../../trust/secret-defaults.ts";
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

/** The same with no secret in it. */
export interface Task extends Omit<DeclaredTask, "arguments"> {
  arguments: InspectRecord["arguments"];
  /** Those of the hidden tasks that it calls. */
  hiddenEffects?: Effect[];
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
}

const MOST_COMMANDS = 60;
const ONLY_A_LINK = /^((for )?(more )?(info\w*|details|docs)[,:]? )?(see:? )?https?:\/\/\S+$/i;

/** On one line, but for the spaces inside quotes, which belong to a value. */
const withPlainSpaces = (command: string) =>
  command.trim().replace(/("[^"\n]*"|'[^'\n]*')|\s+/g, (_, quoted = " ") => quoted);

/** Marks the arguments whose default this script uses as a secret, so that it is not shown. */
export function markSecrets(drafts: Draft[], script: string): Draft[] {
  const nameOf = (draft: Draft) => draft.name ?? draft.flags?.[0]?.replace(/^-+/, "") ?? "";
  const defaults = new Map(drafts.filter((draft) => draft.default).map((draft) => [nameOf(draft), draft.default]));
  if (!defaults.size) return drafts;
  const secrets = usedAsSecrets(script, (name) => defaults.get(name));
  return drafts.map((draft) => (secrets.has(nameOf(draft)) ? { ...draft, valueNames: ["secret"] } : draft));
}

export function finishTask({ arguments: drafts = [], description, commands, ...rest }: DeclaredTask): Task {
  const command = new Command("make");
  for (const draft of markSecrets(drafts, commands.map(({ text }) => text).join("\n"))) command.add(draft);
  const { forwards } = rest;
  const isPasted = forwards && (forwards.pasted ?? !takesWordsSafely(commands.at(-1)?.text ?? "x"));
  return {
    ...rest,
    forwards: forwards && { after: forwards.after, pasted: isPasted || undefined },
    description: description && !ONLY_A_LINK.test(description) ? redactText(oneLine(description)) : undefined,
    needs: rest.needs?.map((name) => redactText(name)),
    commands: commands.slice(0, MOST_COMMANDS).map(({ text, line }) => ({
      text: redactText(withPlainSpaces(text.slice(0, 4000)).slice(0, 2000), { isCommand: true }),
      line,
    })),
    arguments: toInterface(command).arguments,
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
