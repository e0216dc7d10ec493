import fs from "node:fs";
import { resolve } from "node:path";
import { TimedOut } from "../../analysis/evaluate/syntax.ts";
import { librariesOf, SOURCES, VOCABULARY } from "../../plugins/all.ts";
import type { Script } from "../../plugins/language.ts";
import type { FoundFile } from "../../plugins/plugin.ts";
import { redactArguments } from "../../trust/redact.ts";
import { redactFacts } from "../../trust/redact-facts.ts";
import { ArdError, errorCode, reasonOf } from "../../util/errors.ts";
import { decodeText } from "../../util/files.ts";
import { sha256 } from "../../util/hash.ts";
import { unlessEmpty } from "../../util/json.ts";
import { SIZE_LIMIT } from "../../util/limits.ts";
import { flawOf, type OpenedFile, openFile } from "../open-file.ts";
import { identify, isScriptName, languageOfName } from "./identify.ts";

/** What one look at a file gave. */
export interface Summary {
  script?: Script;
  /** By plugin name. */
  facts?: Record<string, unknown>;
  /** Of a file that has facts. */
  sha256?: string;
  warnings?: string[];
  /** The file could not be opened, which the next scan should try again. */
  isTransient?: boolean;
}

// Every file is put to each of these, which is much quicker when they all have one shape.
const READERS = SOURCES.map((plugin) => ({ plugin, name: plugin.name, wants: plugin.wants }));

const mayBeScript = ({ name, reach }: FoundFile) => reach !== "context" && isScriptName(name);

export const hasReader = (file: FoundFile) => READERS.some(({ wants }) => wants(file));
export const isWanted = (file: FoundFile) => mayBeScript(file) || hasReader(file);

function summariseScript({ name, reach }: FoundFile, { text, stats }: OpenedFile): Script | undefined {
  const identity = identify(name, text);
  if (!identity) return undefined;
  const { language, interpreter, hasShebang } = identity;
  const { acts, guard, isLauncher, imports, hasInlineDependencies, packageRole, readsArguments } = language.summarise(
    text,
    name,
  );
  const isListedAnyway = reach === "asked" && name.endsWith(language.listedEnding ?? "/") && packageRole !== "init";
  // Only the judgement of a file with no plainer sign of being a program needs this.
  const usesLibrary =
    !guard &&
    (acts || reach === "asked") &&
    !isListedAnyway &&
    librariesOf(language.name).some(({ mentions, markers }) => mentions.test(text) && markers.test(text));
  return {
    language: language.name,
    interpreter: hasShebang ? redactArguments(interpreter) : interpreter,
    acts,
    guard,
    packageRole,
    readsArguments,
    imports: unlessEmpty(imports),
    hasShebang: hasShebang || undefined,
    isExecutable: (stats.mode & 0o100) !== 0 || undefined,
    isLauncher: isLauncher || undefined,
    hasInlineDependencies: hasInlineDependencies || undefined,
    usesLibrary: usesLibrary || undefined,
  };
}

/** Never throws: one bad file costs only itself. */
export async function summariseFile(workspace: string, file: FoundFile): Promise<Summary> {
  const plugins = READERS.filter(({ name, wants }) => (file.namedBy ?? name) === name && wants(file)).map(
    ({ plugin }) => plugin,
  );
  const absolute = resolve(workspace, file.path);
  const isScript = mayBeScript(file) && !file.namedBy;
  const isQuiet = !isScript && plugins.every(({ isOptional }) => isOptional?.(file));
  let content: OpenedFile;
  try {
    if (!plugins.length && !languageOfName(file.name) && !startsWithShebang(absolute)) return {};
    content = openFile(absolute);
  } catch (error) {
    const isMisnamed = errorCode(error) === "ENOENT" && file.path.includes("\ufffd");
    const warnings = isQuiet ? undefined : [`skipped: ${isMisnamed ? "its name is not UTF-8" : reasonOf(error)}`];
    return { warnings, isTransient: errorCode(error) !== undefined };
  }

  const warnings = new Set<string>();
  const facts: Record<string, unknown> = {};
  let isTransient: true | undefined;
  for (const plugin of plugins) {
    const warn = (message: string) => void (plugin.isOptional?.(file) || warnings.add(message));
    try {
      if (content.truncated && !plugin.readsHeader) throw new ArdError(SIZE_LIMIT);
      const found = await plugin.summarise({ ...file, text: content.text, warn });
      if (found === undefined) continue;
      facts[plugin.name] = redactFacts(found, VOCABULARY.tools);
      if (content.truncated) warn(`${SIZE_LIMIT}, so only its start was read`);
      const flaw = flawOf(content);
      if (flaw) warn(flaw);
    } catch (error) {
      if (error instanceof TimedOut) isTransient = true;
      const isExpected = error instanceof ArdError || error instanceof TimedOut;
      const reason = isExpected ? error.message : `it could not be read (${reasonOf(error)})`;
      warn(`skipped: ${[reason, flawOf(content) ?? []].flat().join("; ")}`);
    }
  }
  return {
    script: isScript ? summariseScript(file, content) : undefined,
    ...(Object.keys(facts).length > 0 && { sha256: sha256(content.bytes), facts }),
    warnings: unlessEmpty([...warnings]),
    isTransient,
  };
}

function startsWithShebang(path: string): boolean {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    if (!fs.fstatSync(descriptor).isFile()) return false;
    const head = Buffer.alloc(8);
    fs.readSync(descriptor, head);
    return decodeText(head).startsWith("#!");
  } finally {
    fs.closeSync(descriptor);
  }
}
