import { type Entry, kindOf } from "../catalog/entry.ts";
import type { Argument, InspectRecord, Subcommand } from "../catalog/record.ts";
import { writtenOut } from "../search/abbreviations.ts";
import type { SearchDocument } from "../search/inverted-index.ts";
import { phrasalsIn } from "../search/tokens.ts";
import { asText } from "../util/json.ts";

const textOf = (all: Argument[] = []) => all.map(({ name, help }) => `${name} ${help}`).join(" ");

/** What search knows of an entry. */
export function documentOf(entry: Entry, record: InspectRecord | undefined): SearchDocument {
  const { displayName, description, aliases = [], tags = [], capabilities = [], representativeQueries = [] } = entry;
  const parts = [
    ...(record?.tools ?? []),
    ...(record?.commands ?? []).map(({ command, description }) => ({ name: command.at(-1), description })),
  ];
  return {
    name: displayName,
    description,
    aliases: [...aliases, writtenOut(displayName)].join(" "),
    keywords: [...tags, ...capabilities].join(" "),
    queries: [...representativeQueries, ...phrasalsIn(description ?? "")].join(" "),
    use: [record?.useTerms, ...parts.flatMap(({ name, description }) => [name, description])].join(" "),
    body: record?.terms ?? textOf(record?.arguments),
    code: record && `${record.invoke} ${record.codeTerms ?? ""}`,
    exactNames: [
      displayName,
      ...aliases,
      ...(asText(entry.metadata?.path) && kindOf(entry) === "script" ? [String(entry.metadata?.path)] : []),
    ],
  };
}

export function documentOfSubcommand(program: string, subcommand: Subcommand, own?: Argument[]): SearchDocument {
  const { command, description, aliases = [] } = subcommand;
  const name = command.join(" ");
  return {
    name,
    description,
    aliases: [...aliases, writtenOut(name)].join(" "),
    queries: phrasalsIn(description).join(" "),
    use: program,
    body: textOf(own),
    exactNames: [`${program} ${name}`, name],
  };
}
