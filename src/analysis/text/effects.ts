import type { Effect } from "../../catalog/record.ts";
import { lineAt } from "../../util/text.ts";
import { matchesOf } from "./matching.ts";
import type { Passage } from "./passages.ts";

export type EffectPatterns = Partial<Record<Effect["effect"], RegExp>>;

/** More lines than this tell a reader nothing new. */
const MOST_OF_A_KIND = 3;

const COMMAND_START = String.raw`(?:^|[;&|(\x60{!]|\b(?:then|do|else|if|while|until|exec|time|xargs(?: +-\S+)*|sudo(?: +-\S+)*|npx|command|-exec) )[ \t@-]*(?:\w+=\S* +){0,5}(?:/\w+)*?/?`;
// The name is looked for first, because looking behind every place in a line is slow.
const command = (names: string) => new RegExp(`\\b(?=${names})(?<=${COMMAND_START})(?:${names})(?![\\w=.-])`, "gm");
const GIT = String.raw`git(?: +-[cC] +\S*)* +`;

/** Programs that a shell line may call. */
export const COMMAND_EFFECTS: EffectPatterns = {
  "deletes-files": command(`rm|rmdir|unlink|shred|rimraf|${GIT}(?:clean|rm)|(?:find|rsync) [^\\n|;]*-delete|aws s3 rm`),
  "uses-network": command(
    `curl|wget|ssh|scp|sftp|ftp|nc|ncat|telnet|ping|dig|aws|gcloud|gsutil|az|gh|kubectl|rsync(?= [^\\n]*\\S:)|${GIT}(?:clone|fetch|pull|push|ls-remote)|(?:docker|podman) +(?:pull|push|login)|(?:npm|pnpm|yarn) +(?:install|ci|add|publish)|pip3? +(?:install|download)|apt(?:-get)? +(?:-\\S+ +)*(?:install|update|upgrade)`,
  ),
  "needs-root": new RegExp(
    `${command("sudo|doas|pkexec|su").source}|(?:\\bE?UID\\}?|\\bid -u[)\\x60])["' ]*(?:-ne|-eq|-gt|!=|==?)["' ]*0`,
    "gm",
  ),
  "runs-download":
    /\b(?:curl|wget)\b[^|\n]{0,500}\| *(?:sudo +(?:-\w+ +)?)?(?:\w+=\S* +){0,5}(?:\S{0,20}\/)?(?:env +)?(?:(?:ba|z|da)?sh\b|(?:python3?|perl|ruby|node|php)(?= *(?:-(?!\w)|$|[;&)])))|\b(?:ba|z)?sh +(?:-c +["']?\$\$?|<)\((?:curl|wget)\b/gm,
  "pushes-or-deploys": command(
    `${GIT}push|(?:docker|podman) +push|(?:npm|pnpm|yarn|cargo|poetry|uv|flit|hatch|changeset|lerna) +publish|gem +push|twine +upload|dput|dupload|gh +release +(?:create|upload)|kubectl +(?:-\\S+ +\\S* +)*(?:apply|rollout|delete|set)|helm +(?:install|upgrade)|(?:terraform|tofu) +(?:apply|destroy)|pulumi +up|ansible-playbook|aws +s3 +(?:sync|cp)|(?:firebase|netlify|vercel|wrangler|fly|flyctl|serverless|sls|cdk|sam|gcloud \\w+) +deploy`,
  ),
};

const MAY_BE_A_COMMAND =
  /\b(rm|rmdir|unlink|shred|rimraf|git|find|rsync|aws|curl|wget|ssh|scp|sftp|ftp|nc|ncat|telnet|ping|dig|gcloud|gsutil|az|gh|kubectl|docker|podman|npm|pnpm|yarn|pip3?|apt|sudo|doas|pkexec|su|E?UID|id|cargo|poetry|uv|flit|hatch|changeset|lerna|gem|twine|dput|dupload|helm|terraform|tofu|pulumi|ansible|firebase|netlify|vercel|wrangler|fly|flyctl|serverless|sls|cdk|sam)\b/g;
const REST_OF_LINE = /.*/y;
const LINE_SO_FAR = /(?<=(.*))/y;

export interface Finding {
  effect: Effect["effect"];
  offset: number;
}

export function findEffects(code: string, patterns: EffectPatterns): Finding[] {
  const findings: Finding[] = [];
  for (const [effect, pattern] of Object.entries(patterns))
    for (const { index } of matchesOf(code, pattern))
      findings.push({ effect: effect as Effect["effect"], offset: index });
  return findings;
}

/** The effects of the programs that shell code calls. */
export function findCommandEffects(code: string): Finding[] {
  const findings: Finding[] = [];
  let lineEnd = 0;
  for (const { index } of matchesOf(code, MAY_BE_A_COMMAND)) {
    if (index < lineEnd) continue;
    LINE_SO_FAR.lastIndex = REST_OF_LINE.lastIndex = index;
    const start = index - (LINE_SO_FAR.exec(code)?.[1] ?? "").trimStart().length;
    lineEnd = index + (REST_OF_LINE.exec(code)?.[0].length ?? 0);
    for (const { effect, offset } of findEffects(code.slice(start, Math.min(lineEnd, start + 2000)), COMMAND_EFFECTS))
      findings.push({ effect, offset: start + offset });
  }
  return findings;
}

/** The effects of commands that stand as strings right after a match of `starter`, such as `subprocess.run(`. */
export function findSpawnedEffects(code: string, passages: Passage[], starter: RegExp): Finding[] {
  const strings = passages.filter(({ kind }) => kind === "string");
  let next = 0;
  return matchesOf(code, starter).flatMap(({ 0: call, index }) => {
    const from = index + call.length;
    const to = from + (code.slice(from, from + 400).match(/^[\s[,]*/)?.[0].length ?? 0);
    while ((strings[next]?.start ?? Infinity) < index) next++;
    const words = strings.slice(next, next + 12).filter(({ start }) => start < to);
    return findCommandEffects(words.map(({ text }) => text).join(" ")).map(({ effect }) => ({ effect, offset: index }));
  });
}

export function toEffects(text: string, findings: Finding[]): Effect[] {
  const effects: Effect[] = [];
  for (const { effect, offset } of findings.toSorted((a, b) => a.offset - b.offset)) {
    const alike = effects.filter((known) => known.effect === effect);
    if (alike.length >= MOST_OF_A_KIND) continue;
    const line = lineAt(text, offset);
    if (!alike.some((known) => known.line === line)) effects.push({ effect, line });
  }
  return effects;
}

/** The first group of each match of `pattern` in the source that does not lie in a string or comment. */
export function namesInCode(text: string, code: string, pattern: RegExp): string[] {
  return matchesOf(text, pattern)
    .filter(({ index }) => code[index] === text[index])
    .flatMap((match) => match.slice(1).find(Boolean) ?? []);
}
