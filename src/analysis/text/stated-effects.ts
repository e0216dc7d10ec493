// What a command's own name and help say that it does. It counts where its code could not be read to its end.

import type { EffectName } from "../../catalog/record.ts";
import { firstSentence, shorten, wordsOfName } from "../../util/text.ts";

const set = (words: string) => new Set(words.split(" "));

const ALWAYS_DESTROYS = set("drop wipe destroy nuke purge truncate erase obliterate");
const DESTROYS_ITS_OBJECT = set(
  "delete remove reset restore flush clear empty clean downgrade rollback teardown recreate",
);
const DATA = set("db database databases data table tables schema volume volumes bucket buckets cluster clusters");
/** What a rebuild or a restart brings back. */
const DISPOSABLE = set("cache caches build dist tmp temp css test tests index indexes search dry");

const SERVES = set("serve runserver watch repl");
const MAY_SERVE = set("dev start server daemon worker console shell preview");
const LONG_LIVED = set("server daemon worker scheduler consumer");
/** With one of these in its name, it does a job for the server and ends. */
const ENDS = set(
  "build bundle compile setup install init prepare configure config generate gen migrate seed test tests lint check " +
    "format clean reset stop down kill status update deploy docker db list create image sync types typecheck background",
);
const PUBLISHES = set("deploy publish");

const IRREVERSIBLE = /\bpermanently (delet|remov|eras)|\birreversibl|\bcannot be undone|\bdata will be lost/i;
const RUNS_UNTIL_STOPPED = /^watch(es)?\b|\buntil (interrupted|stopped|ctrl)/i;

function destroysData(name: string[], help: string[], sentence: string): boolean {
  if (IRREVERSIBLE.test(sentence)) return true;
  const hasVerb = (word = "") =>
    [word, word.replace(/s$/, "")].some((each) => ALWAYS_DESTROYS.has(each) || DESTROYS_ITS_OBJECT.has(each));
  if (hasVerb(help[0]) && help.slice(1, 6).some((word) => DATA.has(word)))
    return !help.slice(1, 6).some((word) => DISPOSABLE.has(word));
  if (name.some((word) => DISPOSABLE.has(word)) || help.slice(0, 6).some((word) => DISPOSABLE.has(word))) return false;
  const source = help.indexOf("from");
  if (hasVerb(help[0]) && source > 0 && /^the (database|db)$/.test(help.slice(source + 1, source + 3).join(" ")))
    return true;
  const isPlain = name.length <= 2 && name.some((word) => ALWAYS_DESTROYS.has(word));
  return isPlain || (name.some(hasVerb) && name.some((word) => DATA.has(word)));
}

function keepsRunning(name: string[], help: string[], sentence: string): boolean {
  if (/\b(background|detached)\b/i.test(sentence)) return false;
  if (name.at(-1) === "watch" || RUNS_UNTIL_STOPPED.test(sentence)) return true;
  if (/^(starts?|launch(es)?|runs?)$/.test(help[0] ?? "") && help.slice(1, 6).some((word) => LONG_LIVED.has(word)))
    return !help.slice(1, 6).some((word) => ENDS.has(word));
  if (name.some((word) => ENDS.has(word))) return false;
  if (name.some((word) => SERVES.has(word))) return true;
  const startsServer =
    name.some((word) => word === "start" || word === "run") && name.some((word) => LONG_LIVED.has(word));
  return startsServer || name.every((word) => MAY_SERVE.has(word));
}

export function statedEffects(command: string, description = ""): EffectName[] {
  const name = wordsOfName(command);
  const sentence = shorten(firstSentence(description), 300);
  const help = sentence.toLowerCase().match(/[a-z]+/g) ?? [];
  const effects: EffectName[] = [];
  if (destroysData(name, help, description)) effects.push("destroys-data");
  if (name.length && keepsRunning(name, help, sentence)) effects.push("keeps-running");
  const isLocal = name.some((word) => word === "local" || word === "dry" || word === "check" || word === "test");
  if (!isLocal && [name[0], name.at(-1)].some((word = "") => PUBLISHES.has(word))) effects.push("pushes-or-deploys");
  return effects;
}
