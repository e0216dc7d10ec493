import { isOpaque } from "../../../trust/secret-shapes.ts";
import { asArray, asObject, asStrings, isObject, type JsonObject, unique } from "../../../util/json.ts";

/** The names of the packages that a project depends on, by what has to be asked for to get them. */
export interface Requirements {
  /** What a plain install brings. */
  always: string[];
  extras: Record<string, string[]>;
  groups: Record<string, string[]>;
}

/** The package's name in a requirement such as `Django[argon2]>=5`. */
export function packageNames(requirements: string[]): string[] {
  const names = requirements.flatMap((each) => each.match(/^\s*([a-z][\w.-]{0,40})\s*(?:$|[[<>=~!;@(#])/i)?.[1] ?? []);
  return unique(names.map((name) => name.toLowerCase().replaceAll("_", "-"))).filter((name) => !isOpaque(name));
}

/** Each list with those that it includes, as a group or as an extra of the project itself. */
function flatten(lists: JsonObject, ownName: string | undefined): Record<string, string[]> {
  const included = (item: unknown): string[] => {
    if (isObject(item)) return asStrings(item["include-group"]);
    const [, name, extras = ""] = String(item).match(/^([\w.-]+)\[(.*?)\]/) ?? [];
    return name && name === ownName ? extras.split(",").map((extra) => extra.trim()) : [];
  };
  const reach = (start: string) => {
    const names = new Set([start]);
    for (const name of names) for (const other of asArray(lists[name]).flatMap(included)) names.add(other);
    return packageNames([...names].flatMap((name) => asStrings(lists[name])));
  };
  return Object.fromEntries(Object.keys(lists).map((name) => [name, reach(name)]));
}

export function requirementsOfPyproject(document: JsonObject, ownName: string | undefined): Requirements {
  const project = asObject(document.project);
  const tool = asObject(document.tool);
  const poetry = asObject(tool.poetry);
  const uv = asObject(tool.uv);
  const keys = (table: unknown) => packageNames(Object.keys(asObject(table)));
  const groups = flatten(asObject(document["dependency-groups"]), ownName);
  const poetryGroups = Object.entries(asObject(poetry.group)).map(
    ([name, group]) => ({ name, ...asObject(group) }) as JsonObject,
  );
  // uv installs its `dev` group unasked, and PDM and Poetry every group that is not marked optional.
  const unasked =
    tool.pdm || tool.poetry || uv["default-groups"] === "all"
      ? Object.keys(groups)
      : asStrings(uv["default-groups"] ?? "dev");
  const always = [
    ...packageNames([...asStrings(project.dependencies), ...asStrings(uv["dev-dependencies"])]),
    ...Object.values(flatten(asObject(asObject(tool.pdm)["dev-dependencies"]), ownName)).flat(),
    ...keys(poetry.dependencies),
    ...keys(poetry["dev-dependencies"]),
    ...poetryGroups.flatMap((group) => (group.optional ? [] : keys(group.dependencies))),
    ...(uv["default-groups"] || groups.dev || tool.pdm || tool.poetry
      ? unasked.flatMap((name) => groups[name] ?? [])
      : []),
  ];
  for (const group of poetryGroups) if (group.optional) groups[String(group.name)] = keys(group.dependencies);
  return { always: unique(always), extras: flatten(asObject(project["optional-dependencies"]), ownName), groups };
}

export const allRequired = ({ always, extras, groups }: Requirements) =>
  [always, ...Object.values(extras), ...Object.values(groups)].flat();
