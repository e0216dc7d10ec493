import { useId } from "preact/hooks";
import { labelOf, type Problem } from "../../../inspect/problems.ts";
import type { Keyed } from "../../../inspect/scope.ts";
import { type Field, mayStandAlone } from "../form.ts";

function defaultOf({ default: value, takesValue, hasComputedDefault }: Keyed): string | undefined {
  if (value === undefined) return hasComputedDefault ? "worked out when it runs" : undefined;
  if (takesValue === false && typeof value === "boolean") return value ? "on" : "off";
  return [value].flat().join(", ") || "empty";
}

/** All that the reader should know before typing. */
function factsOf({ argument, control }: Field, canRun: boolean): string {
  const { required, kind, type, choices, nargs, minimum, maximum, pasted } = argument;
  const facts = [
    (required ?? kind === "positional") && "Required",
    { integer: "A whole number", number: "A number", count: "How many times", path: "A path" }[type as "path"],
    minimum !== undefined && `At least ${minimum}`,
    maximum !== undefined && `At most ${maximum}`,
    typeof nargs === "number" && `Exactly ${nargs} values`,
    choices && `Choices: ${choices.join(", ")}`,
    defaultOf(argument) && `Default: ${defaultOf(argument)}`,
    canRun && control === "words" && "Split as a shell would: quote what holds a space",
    canRun && control === "lines" && "One value on each line",
    canRun && control === "text" && mayStandAlone(argument) && "Type true for the flag alone",
    canRun && pasted && !choices && argument.takesValue !== false && "No spaces, quotes or $ in a value",
  ];
  return facts.flatMap((fact) => (fact ? `${fact}.` : [])).join(" ");
}

interface ControlProps {
  field: Field;
  text: string;
  onText(text: string): void;
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

function Control({ field: { argument, control }, text, onText, ...rest }: ControlProps) {
  const onInput = (event: Event) => onText((event.currentTarget as HTMLInputElement).value);
  const typing = {
    ...rest,
    value: text,
    onInput,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  } as const;
  if (control === "checkbox")
    return (
      <input
        {...rest}
        type="checkbox"
        checked={text === "true"}
        onChange={(event) => onText(event.currentTarget.checked ? "true" : "")}
      />
    );
  if (control === "lines" || control === "words") return <textarea {...typing} rows={control === "lines" ? 2 : 1} />;
  if (control === "text") return <input {...typing} type="text" placeholder={String(argument.default ?? "")} />;
  // What was chosen for another subcommand stays in sight, though this one may refuse it.
  const choices = [...new Set([...(argument.choices ?? []).map(String), text])].filter(Boolean);
  const options =
    control === "choice"
      ? choices.map((choice) => [choice, choice])
      : [
          ["true", "on"],
          ["false", "off"],
        ];
  return (
    <select {...rest} value={text} onChange={onInput}>
      <option value="">{argument.default === undefined ? "" : `default (${defaultOf(argument)})`}</option>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface Props {
  field: Field;
  text: string;
  problems: Problem[];
  /** What the task already gives it. */
  passed?: string;
  shellDefault?: string;
  /** Absent where there is no line to build, so that the field is only described. */
  onText?(text: string): void;
}

export function FieldRow({ field: recorded, text, problems, passed, shellDefault, onText }: Props) {
  const id = useId();
  // The script's default does not hold where its task gives a value.
  const showsShellDefault = shellDefault !== undefined && passed === undefined;
  const argument = showsShellDefault ? { ...recorded.argument, default: shellDefault } : recorded.argument;
  const field = { ...recorded, argument };
  const { kind, key, flags, help, name } = argument;
  const own = problems.filter(({ keys }) => keys.includes(key));
  return (
    <div class="field">
      <div>
        <label for={id}>
          <code>{kind === "option" ? flags.join(", ") : `<${key}>`}</code>
          <small>{help}</small>
        </label>
        <small id={`${id}-facts`}>
          {passed !== undefined && `The task passes: ${passed}. `}
          {factsOf(field, onText !== undefined)}
        </small>
      </div>
      {onText && (
        <Control
          field={field}
          text={text}
          onText={onText}
          id={id}
          aria-invalid={own.length > 0}
          aria-describedby={`${id}-problem ${id}-facts`}
        />
      )}
      <div id={`${id}-problem`} aria-live="polite" class="at-field">
        {own.map((problem) => (
          <p key={problem.text} class="problem">
            {problem.text.replace(labelOf(argument), () => name)}
          </p>
        ))}
      </div>
    </div>
  );
}
