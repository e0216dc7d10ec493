import { unique } from "../../../util/json.ts";
import { flatten, inside, isWord, strings, type Token, tokenize } from "../shared/tokens.ts";
import { literal, type Statement, statements } from "./statements.ts";
import { isShared, type RegisteredTask, readTask } from "./tasks.ts";

/** A build script, or the source of a convention plugin. */
export interface Script {
  kind: "script";
  /** Identifiers, or the expressions that stand for them, such as `libs.plugins.spotless`. */
  plugins: string[];
  /** Those that it applies to its subprojects. */
  sharedPlugins: string[];
  /** The scripts that it applies. */
  appliedFiles: string[];
  tasks: RegisteredTask[];
  /** The plugins that it implements, each with its class. */
  implemented: [plugin: string, className: string][];
  /** Its `const val` strings, by their qualified names. */
  constants: [name: string, value: string][];
  /** Android's product flavors, one list for each dimension. Empty where it has some that cannot be read. */
  flavors?: string[][];
  hasJvmTarget: boolean;
  mentionsJvm: boolean;
}

const FLAVOR_MAKERS = new Set(["create", "register", "maybeCreate"]);

/** The string or the dotted name that stands for a plugin. */
function pluginReference(args: Token[]): string | undefined {
  const tokens = flatten(args);
  const text = tokens.map(literal).find(Boolean);
  if (text) return tokens.some((token) => token.text.endsWith("findPlugin")) ? `libs.plugins.${text}` : text;
  return tokens
    .find(({ kind, text }) => kind === "word" && text.includes("."))
    ?.text.replace(/\.(get|asProvider)$/, "");
}

function appliedPlugin({ name, method, args, before, after, scopes }: Statement): string | undefined {
  if (method === "apply") return isWord(args[0], "from") ? undefined : pluginReference(args);
  if (scopes.at(-1) !== "plugins" || scopes.includes("gradlePlugin")) return undefined;
  if (flatten(after).some((token) => isWord(token, "false"))) return undefined;
  if (name === "id" || name === "alias") return pluginReference(args.slice(0, 1));
  if (name === "kotlin") return `org.jetbrains.kotlin.${literal(args[0])}`;
  return before.length || after.length || name.includes(".") ? undefined : name;
}

function implementedPlugin({ block }: Statement): Script["implemented"] {
  if (!block.some((token) => isWord(token, "implementationClass"))) return [];
  const value = (name: string) => pluginReference(statements(block).find((each) => each.name === name)?.args ?? []);
  const plugin = value("id");
  const className = value("implementationClass")?.split(".").at(-1);
  return plugin && className ? [[plugin, className]] : [];
}

function readFlavors(all: Statement[]): Script["flavors"] {
  const block = all.find(({ method }) => method === "productFlavors")?.block;
  if (!block) return undefined;
  const dimensions = unique(all.flatMap(({ name, args }) => (/^flavorDimensions\b/.test(name) ? strings(args) : [])));
  const flavors = statements(block)
    .filter(({ scopes, before }) => !scopes.length && !before.length)
    .map(({ name, args, after, block }) => ({
      name: FLAVOR_MAKERS.has(name) ? literal(args[0]) : inside(after[0], "{") && name,
      dimension: literal(statements(block).find((each) => each.name === "dimension")?.args[0]),
    }));
  const names = (chosen: typeof flavors) => chosen.flatMap(({ name }) => name ?? []);
  if (!flavors.length || flavors.some(({ name }) => !name || /\.|^(all|configureEach)$/.test(name))) return [];
  if (unique(flavors.map(({ dimension }) => dimension)).length === 1) return [names(flavors)];
  return dimensions.map((each) => names(flavors.filter(({ dimension }) => dimension === each)));
}

export function readScript(text: string): Script {
  const all = statements(tokenize(text, "slashes"));
  const plugins = (chosen: Statement[]) => unique(chosen.flatMap((each) => appliedPlugin(each) ?? []));
  return {
    kind: "script",
    plugins: plugins(all.filter((each) => !isShared(each))),
    sharedPlugins: plugins(all.filter(isShared)),
    appliedFiles: all.flatMap(({ method, args }) =>
      method === "apply" && isWord(args[0], "from") ? strings(args).slice(-1) : [],
    ),
    tasks: all.flatMap(readTask),
    implemented: all.flatMap(implementedPlugin),
    constants: all.flatMap(({ name, before, args, scopes }): Script["constants"] => {
      const value = isWord(before.at(-2), "const") ? literal(args[0]) : undefined;
      // Only what may be a plugin's identifier is kept.
      return value && /^[a-z][\w-]*([.-][a-z][\w-]*)+$/.test(value) ? [[[...scopes, name].join("."), value]] : [];
    }),
    flavors: readFlavors(all),
    hasJvmTarget: all.some(({ name, args, scopes }) => name === "jvm" && !args.length && scopes.at(-1) === "kotlin"),
    mentionsJvm: /\b(java|kotlin|android|application)\b/.test(text),
  };
}
