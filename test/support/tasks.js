import { expect, test } from "vitest";
import { argvOf } from "./interfaces.js";
import { brief, scanOf } from "./plugins.js";

/** A task on one line: its command, folder, arguments, "…" if it takes more, effects and description. */
function lineOf({ invoke, cwd, arguments: all, complete, effects = [], description }) {
  return [
    invoke,
    cwd !== "." && `@${cwd}`,
    ...all.map(brief),
    !complete && "…",
    ...effects.map(({ effect }) => `+${effect}`),
    !description.startsWith("Runs") && `# ${description}`,
  ]
    .filter(Boolean)
    .join(" ");
}

const filesOf = (main, source) => (typeof source === "string" ? { [main]: source } : source);
const tasksIn = ({ records }) =>
  Object.entries(records).flatMap(([key, each]) => (key.startsWith("task:") ? each : []));

/** A test for each row of `[title, source, lines]`: all its tasks and warnings. The source is `main`'s text, or files. */
export function testTasks(main, rows, options) {
  test.each(rows)("%s", async (_, source, lines) => {
    const result = await scanOf(filesOf(main, source), options);
    const warnings = result.warnings.map(({ path, message }) => `${path}: ${message}`);
    expect([...tasksIn(result).map(lineOf), ...warnings].sort()).toEqual(lines.toSorted());
  });
}

/** A test for each row of `[title, source, values, expected]`, for one task: its words, or why they are refused. */
export function testCommandLines(main, rows) {
  test.each(rows)("%s", async (_, source, values, expected) => {
    const [task, ...others] = tasksIn(await scanOf(filesOf(main, source)));
    expect(others).toEqual([]);
    if (expected instanceof RegExp) expect(() => argvOf(task, values)).toThrow(expected);
    else expect(argvOf(task, values).join(" ")).toBe(expected);
  });
}

export const missing = (path, include) =>
  `${path}: the include "${include}" could not be followed, so its tasks are missing`;

export const SHIP = `"""Ship the site."""
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--dry-run", action="store_true")
parser.add_argument("--to")
parser.parse_args()
`;

/** A test for each row of `[title, source, lines]`, which has only each task's command, folder and effects. */
export function testCommands(main, rows, { except = [] } = {}) {
  test.each(rows)("%s", async (_, source, lines) => {
    const result = await scanOf(filesOf(main, source));
    const commands = tasksIn(result).map(({ invoke, cwd, effects = [] }) =>
      [invoke, ...(cwd === "." ? [] : [`@${cwd}`]), ...new Set(effects.map(({ effect }) => `+${effect}`))].join(" "),
    );
    const warnings = result.warnings.map(({ path, message }) => `${path}: ${message}`);
    expect([...commands.filter((line) => !except.includes(line)), ...warnings].sort()).toEqual(lines.toSorted());
  });
}
