import { Command } from "../../../analysis/command/command.ts";
import { callFlags } from "./flags.ts";
import { as, type Cobra, commandOf, type FlagSet, textOf, type Value } from "./values.ts";

const FLAG_LIBRARY = /^(flag|github\.com\/spf13\/pflag)\.(\w+)$/;
const ONLY_LOOKS = /^(fmt|log|github\.com\/spf13\/(viper|cobra)[\w/]*)\./;
const SHAPES_TEXT = /\.(Sprintf|Docf?|Dedent|T|LongDesc|TrimSpace)$/;

/** Marks the commands among the arguments of a call that cannot be followed. */
export function handOver(args: Value[], target: string): void {
  for (const each of args) commandOf(each)?.miss(`it is handed to ${target}, which may add flags`);
}

/** What a program has done so far with other modules, flag and pflag above all. */
export class Libraries {
  executed: Cobra | undefined;
  /** The flag sets that are parsed, each with the `case` that it stands under. */
  readonly parsed: { set: FlagSet; label?: string }[] = [];
  readonly standard: FlagSet = { is: "flags", command: new Command("go"), isPosix: false };
  readonly posix: FlagSet = { is: "flags", command: new Command("cobra"), isPosix: true };
  protected label: string | undefined;
  /** The variable that the current call fills, or whose value it is. */
  protected variable: string | undefined;

  protected onFlags(set: FlagSet, method: string, args: Value[]): void {
    if (method === "Parse") this.parsed.push({ set, label: this.label });
    else callFlags(set, method, args, this.variable);
  }

  protected callForeign(path: string, args: Value[]): Value {
    const [, library, name = ""] = path.match(FLAG_LIBRARY) ?? [];
    const isPosix = library !== "flag";
    if (name === "NewFlagSet") return { is: "flags", command: new Command(isPosix ? "cobra" : "go"), isPosix };
    if (library) return void this.onFlags(isPosix ? this.posix : this.standard, name, args);
    if (SHAPES_TEXT.test(path)) {
      const rest = args.slice(1);
      const text = textOf(args[0])?.replace(/%(?:\[\d\])?[svdq]/g, () => textOf(rest.shift()) ?? "…");
      // Only prose can do with a part left out.
      return text?.includes("…") && !text.includes(" ") ? undefined : text?.trim().slice(0, 10_000);
    }
    // Some libraries wrap `Execute`, to add colours or logging.
    if (/\.(Execute|Run)\w*$/.test(path)) this.executed ??= args.map((each) => as("cobra", each)).find(Boolean);
    if (/\.InitFlags$/.test(path)) handOver([args[0] ?? this.standard], path);
    if (!ONLY_LOOKS.test(path)) handOver(args, path);
    return { is: "foreign", path, args };
  }
}
