import { expect, onTestFinished, test } from "vitest";
import { TimedOut } from "../../../src/analysis/evaluate/syntax.ts";
import { parseJavaScript } from "../../../src/plugins/languages/javascript/parse.ts";
import { LIMITS } from "../../../src/util/limits.ts";

test("nesting on which the compiler would backtrack for hours is given up", () => {
  const { parseMilliseconds } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { parseMilliseconds }));
  Object.assign(LIMITS, { parseMilliseconds: 50 });
  expect(() => parseJavaScript("a.ts", "async (a = <T>(".repeat(60))).toThrow(TimedOut);
});
