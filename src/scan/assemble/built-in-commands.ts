import { Command, toInterface } from "../../analysis/command/command.ts";
import { draftOf } from "../../analysis/command/shorthand.ts";
import { VOCABULARY } from "../../plugins/all.ts";
import type { Resource } from "../../plugins/resource.ts";

/** Gives a framework's console, such as `bin/rails`, the commands of its own that contributors use. */
export function withBuiltInCommands(resource: Resource): Resource {
  const { kind, path, toolWords, record, line, lacks, calledAs } = resource;
  if (line || calledAs || record.commands || (!toolWords && kind !== "script")) return resource;
  const [name, tool] = VOCABULARY.tools.find(toolWords?.[0] ?? path) ?? [];
  if (!name || !tool?.offers || (!toolWords && !tool.isProjectFile)) return resource;
  const root = new Command(name).missChildren(`only the main commands of ${name} are known`);
  root.needsCommand = true;
  for (const [spelled, written] of Object.entries(tool.offers)) {
    const words = spelled.split(" ");
    if (words[0] === lacks) continue;
    const command = words.reduce((parent, word) => {
      parent.miss("only its main commands are known");
      parent.needsCommand = true;
      return parent.children.find((child) => child.name === word) ?? parent.attach(new Command(name), word);
    }, root);
    command.description = VOCABULARY.tools
      .lookUp([name, ...words])
      ?.purposes.map((each) => `${each}.`)
      .join(" ");
    for (const each of written.split(" ").filter(Boolean)) command.add(draftOf(each));
    command.miss("only its main arguments are known");
  }
  const { parser, ...found } = toInterface(root);
  return { ...resource, record: { ...record, ...found } };
}
