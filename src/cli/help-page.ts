import type { Argument } from "../catalog/record.ts";
import { effectsInWords } from "../inspect/effects.ts";
import type { Inspection } from "../inspect/reply.ts";
import { depthOf, isShown, type Keyed, scopeOf } from "../inspect/scope.ts";
import { formOf } from "../inspect/usage-line.ts";
import { paint, table, wrap } from "./output.ts";

function rowOf(argument: Keyed): [string, string] {
  const { kind, flags, key, help, required, choices, repeats, type } = argument;
  const ordered = flags.toSorted((a, b) => Number(a.length > 2) - Number(b.length > 2));
  const label =
    kind === "positional"
      ? `<${key}>`
      : [...ordered.slice(0, -1), formOf({ ...argument, choices: undefined }, ordered.at(-1))].join(", ");
  const facts = [
    required && "required",
    (type === "integer" || type === "number") && type,
    choices && `one of: ${choices.join(", ")}`,
    argument.default !== undefined && !/default/i.test(help) && `default: ${JSON.stringify(argument.default)}`,
    repeats && "can be repeated",
  ].filter(Boolean);
  return [label, [help, facts.length ? `(${facts.join("; ")})` : ""].join(" ").trim()];
}

/** An inspection as a program's own `--help` would show it. */
export function helpPage(page: Inspection): string {
  const depth = page.command?.length ?? 0;
  const own: Argument[] = (page.arguments ?? [])
    .filter((argument) => depthOf(argument) <= depth && isShown(argument))
    .map((argument) => ({ ...argument, command: undefined }));
  const all = scopeOf({ arguments: own }).arguments;
  const section = (title: string, rows: [string, string][] = []) =>
    rows.length ? `${paint.bold(title)}\n${table(rows)}` : "";
  const commands = page.commands?.filter(({ command }) => command.length === depth + 1);
  const facts: [string, string | undefined][] = [
    ["Repository", page.repository],
    ["Run in", page.cwd ?? page.workspace],
    ["Job", page.job],
    ["Run first", page.after?.join(", then ")],
    ["Source", page.source && [page.source.path, ...(page.source.line ? [page.source.line] : [])].join(":")],
    ["Through", page.wrapper && `${page.wrapper} (as the docs run it)`],
    ["Variables", page.env?.join(", ")],
    ["Effects", effectsInWords(page.effects)],
    ["Identifier", page.identifier],
  ];
  const notes = [
    page.note,
    page.stale,
    page.complete === false &&
      'Its arguments could be read only in part: there may be more. With --values, give further words as "args".',
  ];
  return [
    wrap(page.description, 0),
    page.usage && `${paint.bold("Usage:")} ${wrap(page.usage, 7)}`,
    section("Arguments", all.filter(({ kind }) => kind === "positional").map(rowOf)),
    section("Options", all.filter(({ kind }) => kind === "option").map(rowOf)),
    page.inherited &&
      `${paint.bold("Inherited options")} (--all describes them)\n  ${wrap(page.inherited.join(", "), 2)}`,
    section(
      "Commands",
      commands?.map(({ command, aliases = [], description }) => [[command.at(-1), ...aliases].join(", "), description]),
    ),
    section(
      "Tools",
      page.tools?.map(({ name, description }) => [name, description]),
    ),
    page.usageText && `${paint.bold("Its own usage text")}\n${page.usageText.replace(/^(?=.)/gm, "  ")}`,
    page.examples &&
      `${paint.bold("Examples")}\n${page.examples.map(({ commandLine, path, line }) => `  ${commandLine}  ${paint.dim(`# ${path}:${line}`)}`).join("\n")}`,
    facts.flatMap(([label, text]) => (text ? `${paint.dim(`${label}:`.padEnd(12))}${wrap(text, 12)}` : [])).join("\n"),
    ...notes.map((note) => note && paint.yellow(wrap(note, 0))),
  ]
    .filter(Boolean)
    .join("\n\n");
}
