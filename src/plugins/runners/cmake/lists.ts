import { oneLine } from "../../../util/text.ts";
import { lineFinder } from "../shared/task-lines.ts";
import { finishTask, type Task } from "../shared/tasks.ts";

/** A CMakeLists.txt, or a module that one includes. */
export interface Lists {
  kind: "lists";
  /** Its custom targets. */
  tasks: Task[];
  declaresProject: boolean;
  enablesTests: boolean;
  /** The options that have to be switched on for the tests to be built. */
  testOptions: string[];
  /** The tests whose program is built from one file, with that file from this folder. */
  tests: [file: string, name: string][];
}

const TARGET = /^[ \t]*add_custom_target\s*\(\s*"?([\w.+-]+)"?(?=[\s)])((?:"[^"]*"|[^()"]|\([^()]*\)){0,3000})\)/gim;
const KEYWORDS = [
  ...["ALL", "COMMAND", "DEPENDS", "BYPRODUCTS", "WORKING_DIRECTORY", "COMMENT", "JOB_POOL", "VERBATIM"],
  ...["USES_TERMINAL", "COMMAND_EXPAND_LISTS", "SOURCES"],
];
const BEFORE_KEYWORD = new RegExp(`\\s(?=(?:${KEYWORDS.join("|")})\\b)`);
const OPTION_THAT_IS_OFF = /^[ \t]*option\s*\(\s*(\w+)\s+"[^"]*"\s*(?:OFF\s*)?\)/gim;
const BUILDS_TESTS = /(^|_)(BUILD|ENABLE|WITH)_(UNIT_?)?TEST(S|ING)$/i;

const ONE_FILE_PROGRAM = /^[ \t]*add_executable\s*\(\s*([\w.-]+)\s+([\w./-]+)\s*\)/gim;
const TEST = /^[ \t]*add_test\s*\(\s*(?:NAME\s+)?([\w-]+)\s+(?:COMMAND\s+)?([\w.-]+)(?=[\s)])/gim;

function readTests(text: string): Lists["tests"] {
  const files = new Map([...text.matchAll(ONE_FILE_PROGRAM)].map(([, program, file]) => [program, file]));
  return [...text.matchAll(TEST)].flatMap(([, name = "", program]): Lists["tests"] => {
    const file = files.get(program);
    return file ? [[file, name]] : [];
  });
}

function readTargets(text: string): Task[] {
  const lineOf = lineFinder(text);
  return [...text.matchAll(TARGET)].flatMap(([whole, name = "", body = ""]) => {
    const parts = body.split(BEFORE_KEYWORD).map(oneLine);
    const after = (keyword: string) =>
      parts.flatMap((part) => (part.startsWith(`${keyword} `) ? part.slice(keyword.length + 1) : []));
    const line = lineOf(whole.trim());
    const commands = [parts[0] ?? "", ...after("COMMAND")].filter(Boolean).map((command) => ({ text: command, line }));
    // One that is part of every build is no job to ask for.
    if (parts.some((part) => /^ALL\b/.test(part))) return [];
    return finishTask({
      name,
      description: after("COMMENT")[0]?.replace(/^"|"$/g, ""),
      commands,
      needs: after("DEPENDS")[0]?.match(/(?<!\S)[\w-]+(?!\S)/g) ?? [],
      doesMore: true,
    });
  });
}

export function readLists(written: string): Lists | undefined {
  if (!/add_custom_target|add_test|project\s*\(|enable_testing|ctest/i.test(written)) return undefined;
  const text = written.replace(/^[ \t]*#.*/gm, "");
  return {
    kind: "lists",
    tasks: readTargets(text),
    tests: readTests(text),
    declaresProject: /^[ \t]*project\s*\(/im.test(text),
    enablesTests: /^[ \t]*(enable_testing\s*\(|include\s*\(\s*CTest\s*\))/im.test(text),
    testOptions: [...text.matchAll(OPTION_THAT_IS_OFF)].flatMap(([, name = ""]) =>
      BUILDS_TESTS.test(name) ? name : [],
    ),
  };
}
