import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { expect, test } from "vitest";
import { removeMember, setMember } from "../../src/editors/json-edit.ts";

test("in any layout, adding a member changes nothing else, and removing it gives the bytes back", () => {
  const gap = fc.constantFrom("", " ", "\n", "\n  ", "\r\n\t", " // note\n", " /* a, b */ ", "\n\n    ");
  const shapes = ["", "~{~}~", '{~"a"~:~1~}', '{~"s":~{~}~}', '{~"a": [1],~"s":~{~"x": {}~,~"y": 2~,~}~}'];
  const place = { path: ["s"], member: "ours" };
  const property = fc.property(
    fc.constantFrom(...shapes),
    fc.array(gap, { minLength: 9, maxLength: 9 }),
    (shape, [...gaps]) => {
      const original = shape.replace(/~/g, () => gaps.pop());
      const { text, before } = setMember(original, place, { command: "x" });
      const [errors, old] = [[], parseJsonc(original)];
      expect(parseJsonc(text, errors, { allowTrailingComma: true })).toEqual({
        ...old,
        s: { ...old?.s, ours: { command: "x" } },
      });
      expect(errors).toEqual([]);
      expect(removeMember(text, place, before)).toBe(original);
    },
  );
  fc.assert(property, { seed: 11, numRuns: 2000 });
});
