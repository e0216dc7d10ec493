import type { InspectRecord } from "../../catalog/record.ts";
import { buildCommandLine } from "../../inspect/command-line.ts";
import { byKey, isList, type Keyed, scopeOf, wordsArgument } from "../../inspect/scope.ts";
import { usageLine } from "../../inspect/usage-line.ts";
import { reasonOf } from "../../util/errors.ts";
import { h } from "./dom.ts";

const optionsOf = (pairs: [value: string, text: string][]) =>
  pairs.map(([value, text]) => h("option", { value }, text));

/** A control, and a function that reads its value: undefined while it is left alone. */
function controlFor(argument: Keyed): [HTMLElement, () => unknown] {
  const { takesValue, negation, choices, type } = argument;
  const placeholder = argument.default === undefined ? "" : String(argument.default);
  if (takesValue === false && type !== "count") {
    if (negation || argument.default === true) {
      const select = h(
        "select",
        {},
        optionsOf([
          ["", "default"],
          ["true", "on"],
          ["false", "off"],
        ]),
      );
      return [select, () => (select.value ? select.value === "true" : undefined)];
    }
    const box = h("input", { type: "checkbox" });
    return [box, () => box.checked || undefined];
  }
  if (isList(argument)) {
    const area = h("textarea", {
      rows: 2,
      placeholder: "one value on each line",
      spellcheck: false,
      autocapitalize: "off",
    });
    return [area, () => (area.value ? area.value.split("\n").filter(Boolean) : undefined)];
  }
  if (choices) {
    const select = h(
      "select",
      {},
      optionsOf([["", placeholder && `default (${placeholder})`]]),
      optionsOf(choices.map((choice) => [String(choice), String(choice)])),
    );
    return [select, () => select.value || undefined];
  }
  const mayStandAlone = argument.kind === "option" && (takesValue === undefined || argument.nargs === "?");
  const input = h("input", {
    placeholder: placeholder || (mayStandAlone ? "a value, or true" : ""),
    spellcheck: false,
    autocapitalize: "off",
  });
  return [input, () => (mayStandAlone && input.value === "true") || input.value || undefined];
}

function labelOf({ kind, key, flags, required, help, type }: Keyed): HTMLElement {
  const facts = [required && "required", type !== "string" && type !== "boolean" && type].filter(Boolean).join(", ");
  return h(
    "span",
    {},
    h("code", {}, kind === "option" ? flags.join(", ") : `<${key}>`),
    h("small", {}, help, facts && ` (${facts})`),
  );
}

async function copy(line: HTMLElement, button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(line);
    button.textContent = "Selected";
  }
}

/** A form for one subcommand's arguments, which builds the command line with the code that `ard_inspect` uses. */
export function builder(record: InspectRecord, command: string, onCommand: (command: string) => void): HTMLElement {
  const known = (record.commands ?? []).map((sub) => sub.command.join(" "));
  const scope = scopeOf(record, known.includes(command) ? command : undefined);
  const keyed = byKey(scope);
  const fields = [...keyed.values(), ...(record.complete === true || keyed.has("args") ? [] : [wordsArgument(scope)])]
    .filter(({ hidden }) => !hidden)
    .map((argument) => [argument, ...controlFor(argument)] as const);
  const line = h("pre", { id: "command-line" });
  const problem = h("p", { className: "problem", role: "status" });
  const button = h("button", { type: "button", onclick: () => copy(line, button) });
  const chooser = h(
    "select",
    { id: "subcommand", onchange: () => onCommand(chooser.value) },
    optionsOf([["", "(none)"]]),
    optionsOf(known.map((name) => [name, name])),
  );
  chooser.value = scope.path.join(" ");

  function update(): void {
    button.textContent = "Copy";
    try {
      line.textContent = buildCommandLine(
        record,
        scope,
        Object.fromEntries(fields.map(([{ key }, , read]) => [key, read()])),
      ).commandLine;
      problem.textContent = "";
    } catch (error) {
      line.textContent = usageLine(record, scope);
      problem.textContent = reasonOf(error);
    }
    button.disabled = problem.textContent !== "";
  }
  update();
  return h(
    "form",
    { oninput: update, onsubmit: (event) => event.preventDefault() },
    known.length > 0 &&
      h("label", { className: "field" }, h("span", {}, "Subcommand", h("small", {}, scope.description)), chooser),
    fields.map(([argument, control]) => h("label", { className: "field" }, labelOf(argument), control)),
    h("div", { className: "line" }, line, button),
    problem,
  );
}
