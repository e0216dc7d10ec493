import type { Draft } from "../../../analysis/command/command.ts";
import { unlessEmpty } from "../../../util/json.ts";

const TOKEN = /(?:([\w-]+)=)?(?:#"(.*?)"#|"((?:[^"\\]|\\.)*)"|([^\s{};"]+))/g;

/** The words and the named settings of one KDL node. */
function partsOf(line: string): { words: string[]; settings: Map<string, string> } {
  const tokens = [...line.matchAll(TOKEN)].map(
    ([, key, raw, quoted, bare]) =>
      [key, raw ?? quoted?.replace(/\\(.)/g, "$1") ?? bare?.replace(/^#/, "") ?? ""] as const,
  );
  return {
    words: tokens.flatMap(([key, value]) => (key ? [] : value)),
    settings: new Map(tokens.flatMap(([key, value]) => (key ? [[key, value] as const] : []))),
  };
}

function draftOf(kind: string, notation: string, settings: Map<string, string>): Draft {
  const isOn = (key: string) => settings.get(key) === "true";
  const isMany = isOn("var") || /\.\.\.|…/.test(notation);
  const common = {
    help: settings.get("help"),
    valueNames: [settings.get("env")],
    default: settings.get("default"),
    hidden: isOn("hide") || undefined,
  };
  if (kind === "arg") {
    const required =
      notation.startsWith("<") &&
      settings.get("required") !== "false" &&
      !settings.has("default") &&
      !settings.has("env");
    return {
      ...common,
      name: notation.match(/[\w-]+/)?.[0],
      type: "string",
      required,
      nargs: isMany ? (required ? "+" : "*") : required ? undefined : "?",
    };
  }
  const [takesValue, negation] = [/[<[]/.test(notation), settings.get("negate")];
  const flags = [...(notation.replace(/[<[].*/, "").match(/-[\w-]+/g) ?? []), ...(negation ? [negation] : [])];
  const type = takesValue ? "string" : isOn("count") ? "count" : "boolean";
  return {
    ...common,
    default: takesValue ? common.default : undefined,
    flags,
    negation,
    takesValue,
    type,
    required: isOn("required"),
    repeats: isMany || isOn("count") || undefined,
  };
}

/** The arguments of a `usage` spec. Undefined where it has subcommands, which are not read. */
export function argumentsOfUsage(spec: string): Draft[] | undefined {
  const drafts: Draft[] = [];
  for (const line of spec.split(/\n|\{(?=(?:[^"]*"[^"]*")*[^"]*$)/)) {
    const { words, settings } = partsOf(line.slice(0, 2000));
    const [kind = "", notation = ""] = words;
    const last = drafts.at(-1);
    if (kind === "cmd") return undefined;
    if (kind === "arg" && last?.flags && !last.takesValue && /^\s/.test(line) && /\{\s*\n\s*arg/.test(spec))
      Object.assign(last, { takesValue: true, type: "string" });
    else if (kind === "flag" || kind === "arg") drafts.push(draftOf(kind, notation, settings));
    else if (last && kind === "choices") last.choices = unlessEmpty(words.slice(1));
    else if (last && (kind === "help" || kind === "default")) last[kind] = notation;
  }
  return drafts;
}

/** The arguments that a script declares in place, as `{{arg(name="file")}}` does. */
export function argumentsOfTemplates(script: string): Draft[] {
  return [...script.matchAll(/\{\{ *(arg|option|flag)\(([^)]*)\)/g)].map(([, kind = "", written = ""], at) => {
    const { settings } = partsOf(written.replaceAll("'", '"').replaceAll(",", " "));
    const name = settings.get("name") ?? `arg${at + 1}`;
    return kind === "arg"
      ? draftOf(kind, `<${name}>`, settings)
      : draftOf("flag", `--${name}${kind === "option" ? " <value>" : ""}`, settings);
  });
}
