import type { Draft } from "../../../analysis/command/command.ts";
import { parameterStaysText } from "../../../shell/safety.ts";
import { groupBy, unlessEmpty } from "../../../util/json.ts";
import { escapeRegExp } from "../../../util/text.ts";
import { commandVariables, type DeclaredTask, finishTask, type Include, type TaskFile } from "../shared/tasks.ts";

const SYSTEMS: Record<string, string[]> = {
  linux: ["linux"],
  macos: ["darwin"],
  windows: ["win32"],
  openbsd: ["openbsd"],
  freebsd: ["freebsd"],
  unix: ["linux", "darwin", "openbsd", "freebsd"],
};
const STRING = String.raw`"(?:\\.|[^"\\])*"|'[^']*'`;
const VALUE = String.raw`${STRING}|\x60[^\x60]*\x60|[\w-]*\((?:[^()]|\([^()]*\))*\)|[\w-]+`;
const LONG_OR_SKIPPED = /^[ \t].*|#.*|('''|"""|\x60{3})[\s\S]*?\1|"(?:\\[\s\S]|[^"\\])*"|'[^']*'/gm;
const PARAMETER = new RegExp(String.raw`([*+]?)(\$?)([A-Za-z_][\w-]*)(?: *= *(${VALUE}))?`, "g");
const RECIPE = new RegExp(
  String.raw`^@?([A-Za-z_][\w-]*)((?: +[*+]?\$?[A-Za-z_][\w-]*(?: *= *(?:${VALUE}))?)*) *:(?!=)([^#]*)`,
);

interface Recipe extends DeclaredTask {
  header: string;
  /** What stands after its colon. */
  needed: string;
  attributes: string;
  /** Its body is a script with a shebang. */
  isScript?: boolean;
}

const unquote = (value: string | undefined) =>
  value
    ?.match(/^"(.*)"$|^'(.*)'$/)
    ?.slice(1)
    .find((inner) => inner !== undefined);

/** What `[arg("out", long, short="o", help="…")]` says of a parameter. With `long` or `short` it is an option. */
function attributesOf(name: string, attributes: string): Draft {
  const written =
    attributes.match(new RegExp(String.raw`\barg\(\s*["']${name}["']((?:${STRING}|[^"')])*)\)`))?.[1] ?? "";
  const given = new Map(
    [...written.matchAll(new RegExp(`(\\w+)(?: *= *(${STRING}))?`, "g"))].map(([, key, value]) => [
      key,
      unquote(value),
    ]),
  );
  const flags = [
    ...(given.has("short") ? [`-${given.get("short") ?? name[0]}`] : []),
    ...(given.has("long") ? [`--${given.get("long") ?? name}`] : []),
  ];
  const help = given.get("help");
  if (!flags.length) return { help };
  const option = { help, flags, nargs: undefined, takesValue: !given.has("value") };
  return option.takesValue ? option : { ...option, type: "boolean", default: undefined, pasted: undefined };
}

/** What a justfile's settings do to every recipe. */
interface Settings {
  exports: boolean;
  isPositional: boolean;
  /** Its recipes are in another language than the one that `quote` is for. */
  hasOwnShell: boolean;
}

/** Whether a parameter's value may be read as code, or split, on its way to a program. */
function isPasted(name: string, isExported: boolean, isList: boolean, recipe: Recipe, settings: Settings): boolean {
  const { header, needed, attributes, commands, isScript } = recipe;
  const body = commands.map((command) => command.text).join("\n");
  const word = String.raw`(?<![\w-])${escapeRegExp(name)}(?![\w-])`;
  // Another recipe, or another parameter's default, may paste it.
  const elsewhere = `${needed.replace(/^[^(]*/, "")} ${[...header.matchAll(PARAMETER)].map((each) => each[4] ?? "").join(" ")}`;
  if (new RegExp(word).test(elsewhere.replace(new RegExp(STRING, "g"), ""))) return true;
  const quoted = new RegExp(String.raw`\{\{\s*quote\(\s*${word}\s*\)\s*\}\}`, "g");
  if (new RegExp(String.raw`\{\{(?:(?!\}\}).)*${word}`).test(body.replace(quoted, ""))) return true;
  if (quoted.test(body) && (isList || isScript || settings.hasOwnShell || /\bscript\b/.test(attributes))) return true;
  quoted.lastIndex = 0;
  const variables = [
    ...(isExported || settings.exports ? [String.raw`\$\{?${word}`] : []),
    ...(settings.isPositional || attributes.includes("positional-arguments") ? [String.raw`\$\{?[1-9@*]`] : []),
  ];
  return (
    !parameterStaysText(body, quoted, "") ||
    (variables.length > 0 && !parameterStaysText(body, new RegExp(variables.join("|"), "g"), '"'))
  );
}

function parametersOf(recipe: Recipe, settings: Settings): Draft[] {
  const { header, attributes } = recipe;
  return [...header.matchAll(PARAMETER)].map(([, many, dollar, name = "", fallback]) => {
    const required = many !== "*" && fallback === undefined;
    const pasted = isPasted(name, Boolean(dollar), Boolean(many), recipe, settings);
    return {
      name,
      required,
      type: "string",
      default: unquote(fallback),
      hasComputedDefault: (fallback !== undefined && unquote(fallback) === undefined) || undefined,
      nargs: many ? (required ? "+" : "*") : required ? undefined : "?",
      pasted: pasted || undefined,
      ...attributesOf(name, attributes),
    };
  });
}

function recipesOf(text: string): DeclaredTask[] {
  const recipes: Recipe[] = [];
  let current: Recipe | undefined;
  let above: { comment?: string; attributes: string } = { attributes: "" };
  const lines = text.split("\n");
  const changesEverything = /^(export |set +(dotenv|export|working-directory))/m.test(text);
  for (let index = 0; index < lines.length; index++) {
    const number = index + 1;
    let line = lines[index] ?? "";
    while (line.endsWith("\\") && index + 1 < lines.length) line = `${line.slice(0, -1)} ${lines[++index]?.trim()}`;
    if (/^[ \t]+\S/.test(line)) {
      const command = line.trim().replace(/^[@-]+/, "");
      if (command.startsWith("#!") && current) current.isScript = true;
      if (!command.startsWith("#")) current?.commands.push({ text: command, line: number });
    } else if (line.startsWith("#")) above.comment = line.startsWith("#!") ? undefined : line.replace(/^#+ */, "");
    else if (line.startsWith("[")) above.attributes += line;
    else {
      const [, name, header = "", needs = ""] = line.slice(0, 2000).match(RECIPE) ?? [];
      const documented = unquote(above.attributes.match(/\bdoc(?:\(|: *)("[^"]*"|'[^']*')/)?.[1]);
      const doesMore =
        needs.trim() !== "" || changesEverything || /no-cd|working-directory|confirm/.test(above.attributes);
      if (name)
        recipes.push({
          name,
          header,
          needed: needs,
          attributes: above.attributes,
          description: documented ?? above.comment,
          commands: [],
          doesMore,
        });
      if (line.trim()) current = name ? recipes.at(-1) : undefined;
      above = { attributes: "" };
    }
  }
  const aliases = [...text.matchAll(/^alias +([\w-]+) *:= *([\w-]+)/gm)];
  const has = ({ attributes }: Recipe, mark: RegExp) => mark.test(attributes.replace(new RegExp(STRING, "g"), ""));
  const isSet = (name: string) => new RegExp(`^set +${name}\\b(?!.*false)`, "m").test(text);
  const settings = {
    exports: isSet("export"),
    isPositional: isSet("positional-arguments"),
    hasOwnShell: /^set +shell\b(?!.*["'](ba|z)?sh["'])/m.test(text),
  };
  const aliasesOf = groupBy(aliases, ([, , target]) => target);
  // Of namesakes the last wins, and the first is the one that gets listed.
  return recipes.reverse().map((recipe) => {
    const { header, needed, attributes, isScript, ...task } = recipe;
    // The lines of a script are one program, where any other recipe starts a shell for each.
    const whole = { text: task.commands.map((command) => command.text).join("\n"), line: task.commands[0]?.line ?? 1 };
    return {
      ...task,
      commands: isScript ? [whole] : task.commands,
      isHidden: task.name.startsWith("_") || has(recipe, /\bprivate\b/) || undefined,
      needs: [...needed.matchAll(/\( *([\w:-]+)[^)]*\)|[\w:-]+/g)].map(([whole, called]) => called ?? whole),
      aliases: aliasesOf.get(task.name)?.map(([, alias = ""]) => alias),
      platforms: unlessEmpty(
        Object.entries(SYSTEMS).flatMap(([mark, systems]) =>
          attributes && has(recipe, new RegExp(`\\b${mark}\\b`)) ? systems : [],
        ),
      ),
      arguments: parametersOf(recipe, settings),
    };
  });
}

function includesOf(text: string): Include[] {
  const imports = [...text.matchAll(/^import(\?)? +x?["'](.+?)["']/gm)].map(([, optional, path = ""]) => ({
    path,
    prefix: "",
    isOptional: Boolean(optional),
  }));
  const modules = [...text.matchAll(/^((?:\[.*\n){0,9})mod(\?)? +([\w-]+)(?: +x?["'](.+?)["'])?/gm)].flatMap(
    ([, attributes = "", optional, name, given]) => {
      const [path, folder] = [given ?? `${name}.just`, given ?? name];
      const otherwise = ["mod.just", "justfile", "Justfile", ".justfile"].map((file) => `${folder}/${file}`);
      const isHidden = /\bprivate\b/.test(attributes.replace(new RegExp(STRING, "g"), ""));
      return { path, otherwise, prefix: `${name}::`, isOptional: Boolean(optional), keepsFolder: true, isHidden };
    },
  );
  return [...imports, ...modules];
}

export function readJustfile(written: string): TaskFile {
  // A string of several lines may hold anything. In a recipe's body, which is indented, quotes are the shell's.
  // Its line breaks become continuations, so that a header stays whole and lines keep their numbers.
  const text = written.replace(LONG_OR_SKIPPED, (whole, quote) =>
    quote || whole.includes("\n") ? `\`\`${whole.replace(/[^\n]/g, "").replaceAll("\n", "\\\n")}` : whole,
  );
  const assignments = [...text.matchAll(/^(?:export +)?([\w-]+) *:= *(?:env\w*\(.*, *)?("[^"\n]*"|'[^'\n]*')\)? *$/gm)];
  const variables = commandVariables(
    assignments.map(([, name = "", value]) => [name, unquote(value)]),
    text,
  );
  return { tasks: recipesOf(text).map(finishTask), includes: includesOf(text), commandVariables: variables };
}
