import { posix } from "node:path";
import type { Draft } from "../analysis/command/command.ts";
import { escapeRegExp } from "../util/text.ts";
import type { Plugin } from "./plugin.ts";
import { taskCallOf } from "./shared/call-syntax.ts";
import { type DeclaredTask, finishTask, listTasks, type Runner, type TaskFile } from "./shared/tasks.ts";

const MAIN = /^\.?justfile$/i;
const STRING = String.raw`"(?:\\.|[^"\\])*"|'[^']*'`;
const VALUE = String.raw`${STRING}|\x60[^\x60]*\x60|[\w-]*\((?:[^()]|\([^()]*\))*\)|[\w-]+`;
const PARAMETER = new RegExp(String.raw`([*+]?)(\$?)([A-Za-z_][\w-]*)(?: *= *(${VALUE}))?`, "g");
const RECIPE = new RegExp(
  String.raw`^@?([A-Za-z_][\w-]*)((?: +[*+]?\$?[A-Za-z_][\w-]*(?: *= *(?:${VALUE}))?)*) *:(?!=)([^#]*)`,
);

interface Recipe extends DeclaredTask {
  header: string;
  /** What stands after its colon. */
  needed: string;
  attributes: string;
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

function parametersOf({ header, needed, attributes, commands }: Recipe): Draft[] {
  const body = commands.map((command) => command.text).join("\n");
  return [...header.matchAll(PARAMETER)].map(([, many, , name = "", fallback]) => {
    const required = many !== "*" && fallback === undefined;
    // `{{name}}` goes into the shell's code as it is; `{{quote(name)}}` and `$name` do not.
    const word = String.raw`(?<![\w-])${escapeRegExp(name)}(?![\w-])`;
    // A recipe that it is handed on to may paste it too.
    const pasted =
      new RegExp(String.raw`\{\{(?!\s*quote\()[^}]*${word}`).test(body) ||
      new RegExp(String.raw`\( *[\w:-]+ [^)]*${word}`).test(needed);
    return {
      name,
      required,
      type: "string",
      default: unquote(fallback),
      nargs: many ? (required ? "+" : "*") : required ? undefined : "?",
      pasted: pasted || undefined,
      ...attributesOf(name, attributes),
    };
  });
}

function recipesOf(text: string): DeclaredTask[] {
  const recipes: Recipe[] = [];
  let current: DeclaredTask | undefined;
  let above: { comment?: string; attributes: string } = { attributes: "" };
  // A string of several lines may hold anything.
  const lines = text.replace(/:= *('''|"""|```)[\s\S]*?\1/g, (string) => string.replace(/[^\n]/g, "")).split("\n");
  for (let index = 0; index < lines.length; index++) {
    const number = index + 1;
    let line = lines[index] ?? "";
    while (line.endsWith("\\") && index + 1 < lines.length) line = `${line.slice(0, -1)} ${lines[++index]?.trim()}`;
    if (/^[ \t]+\S/.test(line)) {
      const command = line.trim().replace(/^[@-]+/, "");
      if (!command.startsWith("#")) current?.commands.push({ text: command, line: number });
    } else if (line.startsWith("#")) above.comment = line.startsWith("#!") ? undefined : line.replace(/^#+ */, "");
    else if (line.startsWith("[")) above.attributes += line;
    else {
      const [, name, header = "", needs = ""] = line.slice(0, 2000).match(RECIPE) ?? [];
      const documented = unquote(above.attributes.match(/\bdoc(?:\(|: *)("[^"]*"|'[^']*')/)?.[1]);
      const doesMore =
        needs.trim() !== "" ||
        /^(export |set +(dotenv|export|working-directory))/m.test(text) ||
        /no-cd|working-directory|confirm/.test(above.attributes);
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
  // Of namesakes the first is listed, and our command lines are for a POSIX shell.
  const isForWindows = (recipe: Recipe) => Number(has(recipe, /\bwindows\b/));
  return recipes
    .filter((recipe) => !recipe.name.startsWith("_") && !has(recipe, /\bprivate\b/))
    .sort((a, b) => isForWindows(a) - isForWindows(b))
    .map((recipe) => {
      const { header, needed, attributes, ...task } = recipe;
      return {
        ...task,
        needs: [...needed.matchAll(/\( *([\w:-]+)[^)]*\)|[\w:-]+/g)].map(([whole, called]) => called ?? whole),
        aliases: aliases.flatMap(([, alias = "", target]) => (target === task.name ? alias : [])),
        arguments: parametersOf(recipe),
      };
    });
}

function includesOf(text: string): TaskFile["includes"] {
  const imports = [...text.matchAll(/^import\?? +["'](.+?)["']/gm)].map(([, path = ""]) => ({ path, prefix: "" }));
  const modules = [...text.matchAll(/^mod\?? +([\w-]+)(?: +["'](.+?)["'])?/gm)].flatMap(([, name, path]) =>
    (path ? [path] : [`${name}.just`, `${name}/mod.just`]).map((each) => ({ path: each, prefix: `${name}::` })),
  );
  return [...imports, ...modules];
}

const runner: Runner = {
  isMain: (path) => MAIN.test(posix.basename(path)),
  argvOf: (task) => ["just", task],
};

export const just: Plugin<TaskFile> = {
  name: "just",
  about: { group: "Tasks", title: "justfiles", reads: "Recipes with their parameters, imports and modules" },
  dialect: { equals: true, doubleDash: true, mayReadByPlace: true },
  taskCall: taskCallOf({
    program: /^just$/,
    valued: /^(-f|--justfile|--set|--shell)$/,
    folderFlag: /^(-d|--working-directory)$/,
  }),
  wants: ({ name, reach }) => MAIN.test(name) || (reach === "named" && name.endsWith(".just")),
  summarise: ({ text }) => ({ tasks: recipesOf(text).map(finishTask), includes: includesOf(text) }),
  discover: async (files, project) => ({ resources: await listTasks(runner, just, files, project) }),
};
