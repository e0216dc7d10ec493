import type { Draft } from "../../../analysis/command/command.ts";
import { isCredentialName } from "../../../trust/secret-names.ts";
import { type FlagSet, textOf, type Value } from "./values.ts";

const DECLARES =
  /^(Bool|String|Int\d*|Uint\d*|Float\d+|Duration|Count|IP(?:Net|Mask)?|Bytes(?:Hex|Base64)|Text|Time|)(Slice|Array|To(?:String|Int\d*))?(Var|Func)?(PF?)?$/;

function typeOf(kind: string): Draft["type"] {
  if (/^(Int|Uint)/.test(kind)) return "integer";
  return kind.startsWith("Float") ? "number" : kind === "Bool" ? "boolean" : kind === "Count" ? "count" : "string";
}

export const flagNamed = ({ command }: Pick<FlagSet, "command">, name: Value) =>
  command.arguments.find(({ flags }) => flags?.includes(`--${textOf(name)}`) || flags?.includes(`-${textOf(name)}`));

function declare(
  set: FlagSet,
  [, kind = "", many, form, hasShort]: RegExpMatchArray,
  args: Value[],
  variable = "",
): void {
  const rest = args.slice(form === "Var" ? 1 : 0);
  const [name, short] = rest.splice(0, hasShort ? 2 : 1).map(textOf);
  if (name === undefined) return void set.command.miss("the name of a flag is worked out as it runs");
  const given = kind && kind !== "Count" && form !== "Func" ? rest.shift() : undefined;
  const type = typeOf(kind);
  // A switch that is on by default can only be turned off with `=false`.
  const isOn = type === "boolean" && given === true;
  const list = Array.isArray(given) ? given.flatMap((each) => textOf(each) ?? []) : undefined;
  const isPlain = typeof given !== "object" && given !== "" && kind !== "Duration";
  set.command.add({
    flags: [...(short ? [`-${short}`] : []), set.isPosix || (isOn && name.length === 1) ? `--${name}` : `-${name}`],
    help: textOf(rest[0])?.replaceAll("`", ""),
    type,
    takesValue: isOn || Boolean(many) || (type !== "boolean" && type !== "count"),
    joined: isOn || undefined,
    default: list?.length ? list : isPlain ? given : undefined,
    repeats: Boolean(many) || undefined,
    notInherited: set.isLocal,
    valueNames: [variable].filter(isCredentialName),
  });
}

/** Does what a method of a flag set, or the function of that name in flag or pflag, does to the flags. */
export function callFlags(set: FlagSet, method: string, args: Value[], variable?: string): void {
  const declares = method.match(DECLARES);
  if (declares) declare(set, declares, args, variable);
  else if (method === "SetInterspersed") set.command.stopsAtOperand = args[0] === false;
  else if (/^Mark(Hidden|Deprecated)$/.test(method)) Object.assign(flagNamed(set, args[0]) ?? {}, { hidden: true });
  else if (/^Add(Go)?Flag/.test(method)) {
    const [other] = args;
    const from = typeof other === "object" && "command" in other ? other.command : undefined;
    if (!from?.complete || method.includes("Go")) set.command.miss("it adds flags that are declared elsewhere");
    for (const { flags, ...draft } of [...(from?.arguments ?? [])])
      set.command.add({
        ...draft,
        flags: flags?.map((flag) => flag.replace(/^-(?=\w.)/, "--")),
        notInherited: set.isLocal,
      });
  }
}
