import type { InspectRecord } from "../../../catalog/record.ts";
import { quoteForPosix } from "../../../inspect/posix.ts";
import { type Scope, scopeOf } from "../../../inspect/scope.ts";
import { usageLine } from "../../../inspect/usage-line.ts";
import { compareText, shorten } from "../../../util/text.ts";
import type { SourceFacts } from "../../page-data/replies.ts";
import { entryKey } from "../address.ts";
import { fieldsOf, lineOf, passedValue, unusedIn } from "../form.ts";
import { amend } from "../navigation.ts";
import { type Draft, type State, update } from "../state.ts";
import { FieldRow } from "./field.tsx";
import { Copyable } from "./parts.tsx";

function Subcommands({ record, scope, onPick }: { record: InspectRecord; scope: Scope; onPick(name: string): void }) {
  // Typing picks the first that starts so, which must be `migrate` before `migrate:latest`.
  const sorted = record.commands?.toSorted((a, b) => compareText(a.command.join(" "), b.command.join(" ")));
  function pick(name: string): void {
    onPick(name);
    document.getElementById("subcommand")?.focus();
  }
  return (
    <>
      <div class="field">
        <label for="subcommand">
          Subcommand<small>{scope.description}</small>
        </label>
        <select id="subcommand" value={scope.path.join(" ")} onChange={(event) => onPick(event.currentTarget.value)}>
          <option value="">(none)</option>
          {sorted?.map(({ command, description }) => (
            <option key={command.join(" ")} value={command.join(" ")}>
              {[command.join(" "), shorten(description, 70)].filter(Boolean).join(" — ")}
            </option>
          ))}
        </select>
      </div>
      {/* The keyboard has the select above, so these are no further stops for Tab. */}
      <ul class="subcommands" tabIndex={-1}>
        {scope.children.map(({ command, description }) => (
          <li key={command.join(" ")}>
            <button type="button" tabIndex={-1} onClick={() => pick(command.join(" "))}>
              <code>{command.join(" ")}</code> {description}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export const chosenCommand = ({ address, drafts }: State) => address.command || drafts[entryKey(address)]?.command;

/** Enter in any field leads to Copy, however many fields lie between. */
function goToCopy(event: KeyboardEvent): void {
  const field = event.target as HTMLElement;
  if (event.key !== "Enter" || event.isComposing || !field.matches("input, textarea[rows='1']")) return;
  event.preventDefault();
  field.closest("form")?.querySelector<HTMLElement>(".line button")?.focus();
}

/** One subcommand's arguments, and the line that they make. */
export function CommandForm({ state, record, facts }: { state: State; record: InspectRecord; facts?: SourceFacts }) {
  const { address, drafts } = state;
  const { passed = [], defaults = {} } = facts ?? {};
  const key = entryKey(address);
  const draft = drafts[key] ?? { texts: {} };
  const change = (changed: Partial<Draft>) => update({ drafts: { ...drafts, [key]: { ...draft, ...changed } } });
  const wanted = chosenCommand(state);
  const subcommand = record.commands?.find(({ command }) => command.join(" ") === wanted);
  const scope = scopeOf(record, subcommand?.command);
  const canRun = record.invoke !== "";
  const fields = fieldsOf(scope, canRun);
  const { line, problems } = canRun ? lineOf(record, scope, fields, draft.texts) : { line: undefined, problems: [] };
  const unused = unusedIn(draft.texts, fields);
  const names = fields.flatMap(({ argument }) =>
    problems.some(({ keys }) => keys.includes(argument.key)) ? argument.name : [],
  );
  const general = problems.filter(({ keys }) => !fields.some(({ argument }) => keys.includes(argument.key)));
  const notes = [
    wanted && !subcommand && `It has no subcommand “${wanted}” now.`,
    ...general.map(({ text }) => (text.startsWith("a subcommand") ? "Choose a subcommand." : `${text}.`)),
    names.length > 0 && `Fill in or mend: ${names.join(", ")}.`,
    unused.length > 0 && `Left out, as it belongs to another subcommand: ${unused.join(", ")}.`,
  ];
  function onPick(command: string): void {
    change({ command });
    amend({ command });
  }
  return (
    <form onSubmit={(event) => event.preventDefault()} onKeyDown={goToCopy}>
      {/* It is drawn last, and comes first so that Copy is one Tab away. */}
      {canRun && (
        <div class="line">
          <Copyable id="command-line" text={line ?? usageLine(record, scope)} isDisabled={line === undefined} />
          <p id="line-notes" role="status">
            {notes.filter(Boolean).join(" ")}
          </p>
        </div>
      )}
      {canRun && (
        <p class="soft">
          {record.cwd === "." || !record.cwd ? "Run it at the repository's root." : `Run it in ${record.cwd}`}
        </p>
      )}
      {passed.length > 0 && (
        <p id="passed">
          The task already passes <code>{passed.map((word) => quoteForPosix(word)).join(" ")}</code>
        </p>
      )}
      {scope.complete === false && <p class="soft">Its arguments could be read only in part: there may be more.</p>}
      {record.commands && <Subcommands record={record} scope={scope} onPick={onPick} />}
      {fields.map((field) => (
        <FieldRow
          key={field.id}
          field={field}
          passed={passedValue(field.argument, passed)}
          shellDefault={Object.hasOwn(defaults, field.argument.name) ? defaults[field.argument.name] : undefined}
          text={draft.texts[field.id] ?? ""}
          problems={problems}
          onText={
            canRun ? (text) => change({ command: wanted, texts: { ...draft.texts, [field.id]: text } }) : undefined
          }
        />
      ))}
    </form>
  );
}
