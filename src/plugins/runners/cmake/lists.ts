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
}

const TARGET = /^[ \t]*add_custom_target\s*\(\s*"?([\w.+-]+)"?(?=[\s)])((?:"[^"]*"|[^()"]|\([^()]*\)){0,3000})\)/gim;
const KEYWORDS = [
  ...["ALL", "COMMAND", "DEPENDS", "BYPRODUCTS", "WORKING_DIRECTORY", "COMMENT", "JOB_POOL", "VERBATIM"],
  ...["USES_TERMINAL", "COMMAND_EXPAND_LISTS", "SOURCES"],
];
const BEFORE_KEYWORD = new RegExp(`\\s(?=(?:${KEYWORDS.join("|")})\\b)`);
const OPTION_THAT_IS_OFF = /^[ \t]*option\s*\(\s*(\w+)\s+"[^"]*"\s*(?:OFF\s*)?\)/gim;
const BUILDS_TESTS = /(^|_)(BUILD|ENABLE|WITH)_(UNIT_?)?TEST(S|ING)$/i;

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
  if (!/add_custom_target|project\s*\(|enable_testing|ctest/i.test(written)) return undefined;
  const text = written.replace(/^[ \t]*#.*/gm, "");
  return {
    kind: "lists",
    tasks: readTargets(text),
    declaresProject: /^[ \t]*project\s*\(/im.test(text),
    enablesTests: /^[ \t]*(enable_testing\s*\(|include\s*\(\s*CTest\s*\))/im.test(text),
    testOptions: [...text.matchAll(OPTION_THAT_IS_OFF)].flatMap(([, name = ""]) =>
      BUILDS_TESTS.test(name) ? name : [],
    ),
  };
}
