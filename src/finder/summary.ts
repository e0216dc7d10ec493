import { KIND_NAMES, KINDS, type Kind } from "../catalog/entry.ts";
import { count } from "../util/text.ts";

/** As in "12 scripts, 3 tasks and 1 skill". */
export function summaryByKind(groups: { kind: Kind | undefined; size: number }[]): string {
  const parts = [...KINDS, undefined].flatMap((kind) => {
    const total = groups.reduce((sum, group) => sum + (group.kind === kind ? group.size : 0), 0);
    return total ? count(total, kind ? KIND_NAMES[kind] : "other resource") : [];
  });
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : (parts[0] ?? "no entries");
}
