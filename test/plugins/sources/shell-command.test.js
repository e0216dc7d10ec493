import { expect, test } from "vitest";
import { withPlaceholders } from "../../../src/plugins/sources/shared/shell-command.ts";

test.each([
  ["tool --user YOUR_NAME", "tool --user <your-name>"],
  ["tool path/to/file.txt", "tool <path>"],
  ["tool --user $YOUR_NAME", "tool --user $YOUR_NAME"],
  ["tool --user ${MY_NAME}", "tool --user ${MY_NAME}"],
])("%s is offered as %s", (written, expected) => {
  expect(withPlaceholders(written).text).toBe(expected);
});
