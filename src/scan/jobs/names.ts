// What the name of a task or a script says of its job.

import type { Job } from "../../catalog/record.ts";
import { wordsOfName } from "../../util/text.ts";

/** How well a name fits a job. Below `likely`, the steps have to bear it out. */
export const FIT = { stepsOnly: 0, possible: 1, likely: 2, exact: 3 } as const;

export interface NamedJob {
  job: Job;
  fit: number;
  /** The place of its word among the job's words. The earlier is the more usual. */
  order: number;
  /** The words that narrow it to a part of the project. */
  qualifiers: string[];
  /** It is named as the form that changes files, as `format:fix` is. */
  writes?: boolean;
}

interface JobWords {
  /** Phrases that mean the job. */
  sure: string[];
  /** Phrases that mean it in some projects. */
  possible: string[];
  /** Words beside those that change nothing. */
  neutral?: string[];
}

/** Type checks come first, since their phrases hold other jobs' words. */
const JOB_WORDS: [Job, JobWords][] = [
  [
    "typecheck",
    {
      sure: [
        "typecheck",
        "type check",
        "check types",
        "check type",
        "types check",
        "lint types",
        "test types",
        "typechecks",
        "tsc",
        "mypy",
        "pyright",
        "typing",
        "validate types",
      ],
      possible: ["types", "check", "static", "analyse", "analyze"],
      neutral: ["check", "test", "lint"],
    },
  ],
  [
    "migrate",
    {
      sure: [
        "migrate",
        "migration run",
        "migrations run",
        "run migrations",
        "db upgrade",
        "database upgrade",
        "migration up",
      ],
      possible: ["migration", "migrations", "update db", "db update", "update database", "upgrade db"],
      neutral: ["db", "database", "up", "dev", "latest", "apply"],
    },
  ],
  [
    "format",
    {
      sure: ["format", "fmt", "reformat", "autoformat", "gofmt", "black", "cs fix", "fix cs", "codestyle fix"],
      possible: ["lint fix", "fix", "prettier", "pretty", "style"],
      neutral: ["write", "apply", "fix"],
    },
  ],
  [
    "install",
    {
      sure: ["setup", "bootstrap", "install deps", "install dependencies", "deps", "install"],
      possible: ["init", "sync", "venv", "develop", "dependencies"],
      neutral: ["dev"],
    },
  ],
  [
    "test",
    {
      sure: ["test", "tests", "spec", "unit", "unittest", "unittests", "pytest"],
      possible: ["check"],
      neutral: ["unit", "once"],
    },
  ],
  [
    "lint",
    {
      sure: ["lint", "linter", "linting", "test lint", "test eslint", "cs check", "check cs"],
      possible: ["check", "validate", "verify", "style", "codestyle"],
      neutral: ["check"],
    },
  ],
  ["build", { sure: ["build", "compile"], possible: ["bundle", "assemble", "all", "dist", "package"] }],
  [
    "dev",
    {
      sure: ["dev", "develop", "runserver"],
      possible: ["serve", "start", "server", "run", "watch"],
      neutral: ["server", "serve", "start"],
    },
  ],
];

const WRITING_WORDS = new Set(["fix", "write", "apply"]);
const NEUTRAL = new Set(["all", "run", "code", "src", "source", "local", "project"]);
/** A language, or one side of an app. With a project for each, the steps say whose job it is. */
const SIDES = new Set([
  ...["py", "python", "js", "javascript", "ts", "node", "go", "rs", "rust", "php", "rb", "ruby", "ex", "elixir"],
  ...["c", "cc", "cpp", "clang", "java", "kotlin", "scala", "swift", "dart"],
  ...["ui", "web", "frontend", "client", "backend", "server", "api", "app"],
]);
/** With one of these, it is another job than the everyday one. */
const OTHER_PURPOSES = new Set([
  ...["e2e", "integration", "acceptance", "functional", "smoke", "browser", "visual", "load", "perf", "bench", "fuzz"],
  ...["prod", "production", "staging", "deploy", "release", "publish", "remote", "preview", "nightly"],
  ...["docs", "doc", "documentation", "storybook", "example", "examples", "website", "site", "playground"],
  ...["docker", "image", "images", "container", "coverage", "cov", "debug", "staged", "changed", "diff", "dry"],
  ...["update", "snapshot", "snapshots", "clean", "reset", "rollback", "down", "undo", "revert", "status", "stop"],
  ...["create", "generate", "gen", "new", "make", "hooks", "tools", "plugins", "commit", "seed", "fresh"],
]);

export const isSide = (word: string) => SIDES.has(word);

const USUAL_WORDS = new Set([
  ...NEUTRAL,
  ...SIDES,
  ...JOB_WORDS.flatMap(([, { sure, possible, neutral = [] }]) => [...sure, ...possible, ...neutral]),
  "ci",
]);
/** Most names have none of these, and so need no closer look. */
const FIRST_WORDS = new Set(
  JOB_WORDS.flatMap(([, { sure, possible }]) => [...sure, ...possible].map((phrase) => phrase.split(" ")[0])),
);
/** Whether a word of a name says nothing against an everyday job. */
export const isUsualWord = (word: string) => USUAL_WORDS.has(word);

const OTHER_SECTIONS = new Set([
  ...[
    "e2e",
    "integration",
    "acceptance",
    "prod",
    "production",
    "staging",
    "deploy",
    "deployment",
    "release",
    "publish",
  ],
  ...[
    "docs",
    "documentation",
    "website",
    "storybook",
    "example",
    "examples",
    "benchmarks",
    "fuzz",
    "fuzzing",
    "coverage",
  ],
]);

/** Whether a heading, or the name of a step in CI, says that its commands are for something else. */
export const isForAnotherPurpose = (label: string) => wordsOfName(label).some((word) => OTHER_SECTIONS.has(word));

function without(words: string[], phrase: string): string[] | undefined {
  const parts = phrase.split(" ");
  const at = words.findIndex((_, start) => parts.every((part, step) => words[start + step] === part));
  return at === -1 ? undefined : words.toSpliced(at, parts.length);
}

/** Whether a name says that its task is for something, and not for this job. */
export function isNamedForAnother(name: string, job: Job): boolean {
  const named = jobsOfName(name);
  return named.length ? named.every((each) => each.job !== job) : OTHER_PURPOSES.has(name);
}

/** The jobs that a name may stand for. */
export function jobsOfName(name: string): NamedJob[] {
  const words = wordsOfName(name);
  if (!words.some((word) => FIRST_WORDS.has(word))) return [];
  if (words.some((word) => OTHER_PURPOSES.has(word)) && !USUAL_WORDS.has(words.join(" "))) return [];
  return JOB_WORDS.flatMap(([job, { sure, possible, neutral = [] }]) => {
    const phrases = [...sure, ...possible];
    const whole = sure.indexOf(words.join(" "));
    const order = whole === -1 ? phrases.findIndex((phrase) => without(words, phrase)) : whole;
    const rest = without(words, phrases[order] ?? "");
    if (!rest || (job !== "dev" && rest.includes("watch"))) return [];
    const qualifiers = rest.filter((word) => !NEUTRAL.has(word) && !neutral.includes(word));
    let fit: number = rest.length ? FIT.likely : FIT.exact;
    if (order >= sure.length || qualifiers.some((word) => !SIDES.has(word))) fit = FIT.possible;
    return { job, fit, order, qualifiers, writes: rest.some((word) => WRITING_WORDS.has(word)) };
  });
}
