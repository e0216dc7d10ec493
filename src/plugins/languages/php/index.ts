import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import type { LanguagePlugin, Project, SourcePlugin } from "../../plugin.ts";
import { type Resource, scriptResource } from "../../resource.ts";
import { composer } from "../../runners/composer.ts";

const NAME = String.raw`\s*["']\s*(\w[\w:.-]*)(?=[\s"'|])`;
const CLASS_NAMES = [
  String.raw`#\[[\w\\]*(?:AsCommand|Signature)\((?:[^\]]{0,400}?\bname:)?`,
  String.raw`(?:protected|public)[\w ?]* \$(?:signature|defaultName) *=`,
  String.raw`(?:\$this|\))\s*->setName\(`,
  String.raw`protected \$name *=`,
].map((start) => new RegExp(start + NAME));
const CLOSURE = new RegExp(String.raw`^Artisan::command\(${NAME}`, "gm");

/** The program that starts a command: the framework's, or the only one of the command's package. */
async function consoleOf(path: string, project: Project): Promise<{ cwd: string; file: string } | undefined> {
  let own: { cwd: string; file: string } | undefined;
  for (const cwd of ancestors(posix.dirname(path))) {
    const has = (file: string) => project.kindOf(posix.join(cwd, file)) === "file";
    const file = ["artisan", "bin/console"].find(has);
    if (file) return { cwd, file };
    const [bin, another] = (await project.factsOf(composer, posix.join(cwd, "composer.json")))?.bins ?? [];
    if (bin && !another && has(bin)) own ??= { cwd, file: posix.normalize(bin) };
  }
  return own;
}

export const phpConsole: SourcePlugin<{ names: string[] }> & LanguagePlugin = {
  name: "php-console",
  about: {
    group: "Other languages",
    title: "Artisan and Symfony Console",
    reads: "Each command, from its signature, `configure` or attributes",
  },
  dialect: { equals: true, doubleDash: true },
  wants: ({ name, path }) =>
    name.endsWith(".php") && /Command\.php$|(^|\/)(Commands?|Console)\/|(^|\/)routes\/console\.php$/.test(path),
  summarise({ name, text }) {
    if (name === "console.php") return { names: [...text.matchAll(CLOSURE)].map(([, each = ""]) => each) };
    if (/^abstract class/m.test(text) || !/\bextends\s+[\w\\]*Command\b|\bAsCommand\(|\$signature\b/.test(text))
      return undefined;
    const found = CLASS_NAMES.map((pattern) => text.match(pattern)?.[1]).find(Boolean);
    return found ? { names: [found] } : undefined;
  },

  async discover(files, project) {
    const resources: Resource[] = [];
    for (const { path, facts } of files) {
      const starter = await consoleOf(path, project);
      if (!starter) continue;
      const { cwd, file } = starter;
      for (const name of facts.names) {
        const script = scriptResource(path, project);
        const isClosure = posix.basename(path) === "console.php";
        resources.push({
          ...script,
          ...(isClosure && { segments: [...script.segments, name], trueName: `${path}/${name}` }),
          name,
          declaredBy: `it is a command of ${file}`,
          program: { path, entry: name, starter: "php-console" },
          calledAs: { path: posix.join(cwd, file), word: name },
          record: { argv: ["php", file, name], cwd },
        });
      }
    }
    return { resources };
  },
  language: { read: async (request) => (await import("./read.ts")).readPhp(request) },
};
