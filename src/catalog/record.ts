export type Scalar = string | number | boolean;

/** What one word has to be. */
export interface ValueRule {
  type?: "string" | "integer" | "number" | "boolean" | "path" | "count";
  choices?: Scalar[];
  /** The bounds of a number. */
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

export interface Argument extends ValueRule {
  /** The long flag, else the short one, or a positional's name. */
  name: string;
  kind: "option" | "positional";
  help: string;
  /** What `values` and `inputSchema` call it. */
  key?: string;
  flags?: string[];
  /** Absent where the program does not say. */
  takesValue?: boolean;
  required?: boolean;
  /** For a tuple: the rule of each of its words. */
  items?: ValueRule[];
  /** Words that have to be given together with one of its choices. */
  choiceWords?: Record<string, string[]>;
  default?: Scalar | Scalar[];
  /** The subcommand that declares it; absent at the root. */
  command?: string[];
  /** The flag may be given again. */
  repeats?: boolean;
  /** How many words follow the flag, or make up the positional, where that is not one. */
  nargs?: number | "?" | "*" | "+";
  /** The `--no-x` among its flags. */
  negation?: string;
  /** The program takes the value only in one word with the flag: `--x=v` or `-xv`. */
  joined?: boolean;
  /** The value is pasted into shell code, so only plain words survive. */
  pasted?: boolean;
  /** The program reads it only after its subcommand's name. */
  afterCommand?: boolean;
  /** How many operands the program reads by their place before it looks for this flag. */
  afterOperands?: number | "all";
  /** Where the program looks for this flag, if not anywhere: until it meets an operand, or at one place only. */
  heeded?: "before-operands" | "in-place";
  /** It takes the rest of the line as it stands, flags included. */
  takesRest?: boolean;
  /** Its command's subcommands do not take it. */
  notInherited?: boolean;
  /** The keys of arguments that cannot be given with it. */
  conflicts?: string[];
  /** The task's runner takes it, and not the program that the task calls. */
  ofRunner?: boolean;
  /** Its value takes the place of this text in the command's own words. */
  fills?: string;
  /** One argument of this group has to be given. */
  oneOf?: string[];
  /** It has a default that is worked out when it runs. */
  hasComputedDefault?: boolean;
  /** A switch that is on whether or not it is given. */
  staysOn?: boolean;
  /** Left out of the program's own help. */
  hidden?: boolean;
  /** Its framework gives it to every program, so usage lines leave it out. */
  common?: boolean;
}

export interface Subcommand {
  command: string[];
  description: string;
  aliases?: string[];
  /** It does nothing without a subcommand of its own. */
  needsCommand?: boolean;
  /** Holds for it in place of the program's: one with plugins can still be sure of this command. */
  complete?: boolean;
  /** They hold for it in place of the program's. An empty list says that it has none of those. */
  effects?: Effect[];
}

/** How a parser has to be spoken to. */
export interface Dialect {
  /** It takes `--name=value`. */
  equals?: boolean;
  /** It takes `-nvalue`. */
  glues?: boolean;
  /** The word after a flag is its value, even if that starts with a dash. */
  takesAnyWord?: boolean;
  /** Words after `--` are positionals. */
  doubleDash?: boolean;
  /** An option whose value is optional takes none that starts with a dash, even after `=`. */
  optionalTakesNoDash?: boolean;
  /** It drops a value that is just `--`. */
  dropsDoubleDash?: boolean;
  /** `-1` is a value to it, not a flag. */
  knowsNegativeNumbers?: boolean;
  /** A switch may swallow the word after it, so positionals go first. */
  operandsFirst?: boolean;
  /** `--no-x` turns any switch off. */
  negates?: boolean;
  /** With no option declared, it takes every word by its place. */
  mayReadByPlace?: boolean;
  /** No word is ever taken for a flag. */
  hasNoFlags?: boolean;
  /** It takes `-Name:value`, where others have `=`. */
  joinsWithColon?: boolean;
  /** Its positionals are part of the task's own word: `task[a,b]`. */
  bracketsOperands?: boolean;
  /** It takes a flag only as it is declared, or also its start. Other parsers may ignore case and dashes. */
  flagSpelling?: "exact" | "prefix";
}

export const EFFECTS = [
  "deletes-files",
  "destroys-data",
  "forbidden",
  "keeps-running",
  "needs-root",
  "pushes-or-deploys",
  "runs-download",
  "uses-network",
] as const;
export type EffectName = (typeof EFFECTS)[number];

/** What every contributor has to know how to do. */
export const JOBS = ["install", "build", "test", "test-one", "lint", "format", "typecheck", "dev", "migrate"] as const;
export type Job = (typeof JOBS)[number];

/**
 * The command for one test, with blanks that the test file's path fills. They are counted from the command's folder.
 * - `<file>`: the file's path, and `<folder>`: its folder, as `./a/b`.
 * - `<name>`: its name without the ending, which in many languages is its class.
 * - `<module>`: its path with dots, and `<class>`: the same from below `src/test/java` or the like.
 * - `<path>`: the same with `::`, from below `src`.
 * - `<project>`: what `members` has for the nearest folder above it.
 * Any other blank, such as `<target>`, is left for the reader.
 */
export interface TestCommand {
  run: string;
  /** Other commands for the files whose path from the workspace fits a pattern. The first that fits counts. */
  variants?: { pattern: string; run: string }[];
  /** By their folders in the workspace. */
  members?: Record<string, string>;
}

/** How a project does one everyday job. */
export interface ProjectJob extends TestCommand {
  job: Job;
  /** From the workspace; absent at the root. */
  cwd?: string;
  /** What has to be run first, beyond `install`. */
  after?: string[];
  effects?: EffectName[];
  /** The file, and mostly the line, that it was picked for. */
  source: string;
  /** Why it was picked. */
  reason?: string;
  project: {
    folder: string;
    ecosystem: string;
    endings: string[];
    /** Its place among the workspace's projects, the main one first. */
    rank: number;
    /** It is a member of a workspace above it, whose commands do the jobs that it has none for. */
    isMember?: boolean;
  };
  /** It is shown only for a path in its project, as an example's is, or one that the root's command covers. */
  isLocal?: boolean;
}

export interface Effect {
  effect: EffectName;
  line: number;
  /** Where the line is in another file than the record's source. */
  path?: string;
}

export interface Example {
  commandLine: string;
  path: string;
  line: number;
}

export interface SourceStamp {
  path: string;
  /** Of a command that a doc shows. */
  line?: number;
  sha256: string;
}

/** Everything beside its own file that the reading of a program asked of the project. */
export interface Dependencies {
  /** The start of each module's SHA-256. */
  files?: Record<string, string>;
  /** By folder, the names that were looked for and found, and those that were not; joined by slashes. */
  found?: Record<string, string>;
  missing?: Record<string, string>;
  /** A hash of the names in each folder that was listed. */
  listed?: Record<string, string>;
  /** The folders of the workspace's other packages that it imports. */
  packages?: Record<string, string>;
}

/** An MCP server's definition beyond its command. A value holds `${NAME}` references, and `<NAME>` for a literal. */
export interface ServerSettings {
  env?: Record<string, string>;
  headers?: Record<string, string>;
  /** From the folder of the project that defines it. */
  cwd?: string;
  envFile?: string;
  /** What else its config sets, which only one editor knows. */
  otherKeys?: string[];
}

/** What a program accepts on its command line. */
export interface Interface {
  arguments: Argument[];
  /** The library or runner that reads the command line. */
  parser?: string;
  dialect?: Dialect;
  commands?: Subcommand[];
  /** It does nothing without a subcommand. */
  needsCommand?: boolean;
  /** False when the source builds arguments in a way that we could not follow. */
  complete?: boolean;
  /** A hand-written parser that stops reading options at `--`. */
  doubleDash?: boolean;
  /** The program's own usage text, where that says more than `arguments`. */
  usageText?: string;
  /** Every word that is handed on is pasted into shell code. */
  pasted?: boolean;
  /** Text that the runner would expand in a value. */
  expands?: string | string[];
  /** Flags of a task's program that would do nothing after the words that the task itself gives. */
  unheededFlags?: string[];
  /** A caveat. Where `complete` is false, it says what could not be followed. */
  note?: string;
}

/** One value of the sidecar: how to use an entry. */
export interface InspectRecord extends Interface {
  /** Quoted for a POSIX shell. Empty when there is no known way to start it. */
  invoke: string;
  description: string;
  workspace: string;
  argv?: string[];
  /** The word that a task runner needs before the arguments that it hands on. */
  passThrough?: string;
  /** The runner drops the first `--` among those arguments, or only one that leads them. */
  dropsDashes?: "first" | "leading";
  /** How the runner is given the arguments that are `ofRunner`. */
  runnerDialect?: Dialect;
  /** What the docs run it through, such as `docker compose run web`. */
  wrapper?: string;
  /** For a task whose runner cannot hand arguments on: how it calls its script, which is used once there are any. */
  directInvoke?: string;
  /** Relative to the workspace; absolute in a reply. */
  cwd?: string;
  /** From 0 to 1: how likely a contributor is to want it. */
  importance?: number;
  /** The script that a task calls. */
  runs?: string;
  env?: string[];
  effects?: Effect[];
  /** The everyday jobs that it is the project's way to do. */
  jobs?: ProjectJob[];
  /** Jobs that have no entry of their own, such as an example's defaults. One entry keeps them for the catalog. */
  otherJobs?: ProjectJob[];
  /** What has to be run first, beyond `install`. */
  after?: string[];
  examples?: Example[];
  tools?: { name: string; description: string }[];
  settings?: ServerSettings;
  /** Known attacks in a skill's body. */
  findings?: string[];
  /** Only in a reply: the source has changed since the scan. */
  stale?: string;
  /** Other identifiers that inspect answers to with this record. */
  answersTo?: string[];
  source?: SourceStamp;
  /** Further files that the record was made from. */
  otherSources?: SourceStamp[];
  dependencies?: Dependencies;
  /** Words from the file's body, for search only. */
  terms?: string;
  /** The other words of its code, for search only. */
  codeTerms?: string;
  /** Words around the places that call it, for search only. */
  useTerms?: string;
}

export type Sidecar = Record<string, InspectRecord>;
