import type { Effect } from "../catalog/record.ts";

/** As in "deletes files (line 27), uses network (lib/api.py, line 3)". */
export const effectsInWords = (effects: Effect[] | undefined) =>
  effects
    ?.map(({ effect, line, path }) => `${effect.replaceAll("-", " ")} (${path ? `${path}, ` : ""}line ${line})`)
    .join(", ");
