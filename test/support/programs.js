import { expect, test } from "vitest";
import { brief, scanOf } from "./plugins.js";

/** A program's subcommands, its arguments with their help, and why it is not complete. One line each. */
export function linesOf({ commands = [], arguments: all = [], complete, note }) {
  return [
    ...commands.map(({ command, description }) => `${command.join(" ")}:${description ? ` ${description}` : ""}`),
    ...all.map((argument) => brief(argument) + (argument.help ? ` # ${argument.help}` : "")),
    ...(complete ? [] : [note?.match(/Read in part: .*/)?.[0] ?? "incomplete, with no reason"]),
  ];
}

/**
 * A test for each row of `[title, source, lines]`. The source is the text of the file `main`, or a project's files.
 * Either way they have to come to one entry.
 */
export function testPrograms(main, rows) {
  test.each(rows)("%s", async (_, source, lines) => {
    const { records } = await scanOf(typeof source === "string" ? { [main]: source } : source);
    expect(Object.values(records).map(linesOf)).toEqual([lines]);
  });
}
