import { commandsIn } from "../../analysis/text/command-line.ts";
import { describeFrom } from "../../analysis/text/description.ts";
import { searchWords } from "../../analysis/text/search-words.ts";
import type { Resource } from "../../plugins/resource.ts";
import { unlessEmpty } from "../../util/json.ts";
import type { Use } from "../discover/discover.ts";
import { borrow } from "./borrow.ts";
import type { Listed } from "./programs.ts";

const MOST_EXAMPLES = 3;

const isOnlyCall = ({ caller }: Use) => caller?.recipe?.commands.flatMap(({ text }) => commandsIn(text)).length === 1;

/** A sentence that leads up to a command, as a description: "To seed the database, run:" is "Seed the database". */
function fromLeadIn(sentence: string): string {
  const bare = sentence
    .replace(
      /,? *((you can|you may|just|simply|please|then) +)*(by )?(run(ning)?|use|using|execute|type|with|via)( (the|this|these|following|below|script|commands?))* *:? *$|:$/i,
      "",
    )
    .replace(/^(in order )?to (?=\w)|^you can /i, "");
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

/** What its callers say it is for: a task that does nothing else, a sentence in the docs, or a step's name. */
function purposeOf({ path }: Resource, uses: Use[]): string | undefined {
  const plain = uses.filter(({ isCall }) => isCall).toSorted((a, b) => a.call.rest.length - b.call.rest.length);
  const said = (by: Use["by"]) =>
    plain
      .flatMap((use) => (use.by === by && use.purpose ? fromLeadIn(use.purpose) : []))
      .filter((text) => text.split(" ").length > 2 || by === "ci");
  const texts = [...plain.filter(isOnlyCall).map(({ caller }) => caller?.description), ...said("docs"), ...said("ci")];
  return describeFrom(texts.slice(0, 12), path.slice(path.lastIndexOf("/") + 1));
}

function withUses({ resource, uses }: Listed): Resource {
  // A task that another calls is no example of it.
  const own = uses.filter(({ by }) => by !== "task" || resource.kind !== "task");
  if (!own.length) return resource;
  const distinct = [
    ...new Map(
      own
        .filter(({ isCall }) => isCall)
        .reverse()
        .map((use) => [use.text, use]),
    ).values(),
  ].sort((a, b) => own.indexOf(a) - own.indexOf(b));
  // What a README shows was written for people.
  const ranked = distinct.toSorted((a, b) => Number(/readme/i.test(b.path)) - Number(/readme/i.test(a.path)));
  const words = own.map(({ words, caller }) => (caller ? `${caller.name} ${caller.description ?? ""}` : words));
  return {
    ...resource,
    description: resource.description ?? (resource.kind === "task" ? undefined : purposeOf(resource, own)),
    record: {
      ...resource.record,
      examples: unlessEmpty(
        ranked.slice(0, MOST_EXAMPLES).map(({ text, path, line }) => ({ commandLine: text, path, line })),
      ),
      useTerms: searchWords([...new Set(words)].slice(0, 60).join("\n"), 150) || undefined,
    },
  };
}

/** Gives each entry what its callers say of it, and each task what it borrows from the program that it calls. */
export function link(all: Listed[]): Resource[] {
  const resources = all.map(withUses);
  const lenders = new Map<Resource | undefined, [Use, Resource]>();
  for (const [at, { uses, resource }] of all.entries()) {
    const program = resources[at];
    if (resource.program && program) for (const use of uses.filter(isOnlyCall)) lenders.set(use.caller, [use, program]);
  }
  return resources.map((resource, at) => {
    const [use, program] = lenders.get(all[at]?.candidate.declared ?? resource) ?? [];
    const whole = use && program ? borrow(resource, use.call, program) : resource;
    // Tasks point to their programs, so those have to stay the same objects.
    return Object.assign(whole, { description: whole.description ?? whole.fallbackDescription });
  });
}
