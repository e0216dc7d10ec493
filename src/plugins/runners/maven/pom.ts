import { unique } from "../../../util/json.ts";
import { parseXml, select, selectTexts, type XmlElement } from "../shared/xml.ts";

export interface Profile {
  name: string;
  /** It is on by default, or switches itself on by the system or the JDK. */
  isAutomatic: boolean;
  modules: string[];
  plugins: string[];
  /** The plugins that it runs, and the phases that it names for them. */
  executedPlugins: string[];
  phases: string[];
}

export interface Pom {
  name: string;
  /** It only gathers modules or settings, and has no code. */
  isAggregator: boolean;
  modules: string[];
  /** By their artifacts' names. */
  plugins: string[];
  managedPlugins: string[];
  profiles: Profile[];
}

/** Maven 4 calls them subprojects. */
const readModules = (element: XmlElement) => [
  ...selectTexts(element, "modules/module"),
  ...selectTexts(element, "subprojects/subproject"),
];

function readProfile(profile: XmlElement): Profile {
  const executed = select(profile, "build/plugins/plugin").filter(
    (plugin) => select(plugin, "executions/execution").length,
  );
  return {
    name: selectTexts(profile, "id")[0] ?? "default",
    isAutomatic: select(profile, "activation/*").some(({ name, text }) =>
      name === "activeByDefault" ? text.trim() === "true" : name !== "property" || text.includes("!"),
    ),
    modules: readModules(profile),
    plugins: selectTexts(profile, "build/plugins/plugin/artifactId"),
    executedPlugins: executed.flatMap((plugin) => selectTexts(plugin, "artifactId")),
    phases: unique(executed.flatMap((plugin) => selectTexts(plugin, "executions/execution/phase"))),
  };
}

export async function readPom(text: string): Promise<Pom | undefined> {
  const project = await parseXml(text);
  if (project.name !== "project") return undefined;
  return {
    name: selectTexts(project, "artifactId")[0] ?? "",
    isAggregator: selectTexts(project, "packaging")[0] === "pom",
    modules: readModules(project),
    plugins: selectTexts(project, "build/plugins/plugin/artifactId"),
    managedPlugins: selectTexts(project, "build/pluginManagement/plugins/plugin/artifactId"),
    profiles: select(project, "profiles/profile").map(readProfile),
  };
}
