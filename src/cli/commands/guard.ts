import { text as readAll } from "node:stream/consumers";
import { Option } from "commander";
import { join } from "shlex";
import { EDITORS, EDITORS_WITH_GUARD } from "../../editors/mountable.ts";
import { guard } from "../../guard/guard.ts";
import { spellOutObjection } from "../../guard/objection.ts";
import { usageError } from "../../util/errors.ts";
import { asObject } from "../../util/json.ts";
import { projectRootOf, realPath } from "../../util/paths.ts";
import { examples, jsonOption } from "../help.ts";
import type { Definition } from "../options.ts";
import { paint, print, printJson } from "../output.ts";

/** Whatever goes wrong, the agent's command goes on. */
async function runHook(editor: string): Promise<void> {
  try {
    const hook = EDITORS[editor]?.guard;
    const event = asObject(JSON.parse(await readAll(process.stdin)));
    const reply = hook && (await (await import("../../guard/hook.ts")).answerHook(event, hook));
    if (reply) print(JSON.stringify(reply));
  } catch {
    // Silence is the answer.
  }
}

async function check(words: string[], json: boolean | undefined): Promise<void> {
  const [only = "", second] = words;
  if (!only) throw usageError("the command is missing", `Give it in quotes: ard guard "npm run test".`);
  const typed = second === undefined ? only : join(words);
  const command = typed === "-" ? await readAll(process.stdin) : typed;
  const folder = realPath(".");
  const workspace = projectRootOf(folder);
  const objections = (workspace && (await guard({ command, folder, workspace }))) || [];
  if (!objections.length) return;
  process.exitCode = 1;
  if (json) return printJson({ objections });
  for (const objection of objections) print(`${paint.red(`${objection.kind}:`)} ${spellOutObjection(objection)}`);
}

export const define: Definition = (command) =>
  command
    .summary("Check a command before it is run")
    .description(
      "Check a command line as typed in this folder, and run nothing. It exits 0 in silence, or 1 with its objections. It catches mistakes, and is no sandbox.",
    )
    .argument("[command...]", "the command line, or - to read it from standard input")
    .passThroughOptions()
    .addOption(jsonOption())
    .addOption(
      new Option("--hook <editor>", "answer this editor's hook, which ard setup --guard installs").choices(
        EDITORS_WITH_GUARD,
      ),
    )
    .addHelpText("after", examples('ard guard "npm run fresh"'))
    .action((words: string[], { json, hook }: { json?: boolean; hook?: string }) =>
      hook ? runHook(hook) : check(words, json),
    );
