import { posix } from "node:path";
import type { Draft } from "../../analysis/command/command.ts";
import type { EffectName } from "../../catalog/record.ts";
import type { TaskCall } from "../../shell/invocation.ts";
import { asArray, asObject, asText, unique } from "../../util/json.ts";
import { ancestors, tidy } from "../../util/paths.ts";
import { shorten, wordsOfName } from "../../util/text.ts";
import { parseYaml } from "../../util/yaml.ts";
import type { Project, RunnerPlugin } from "../plugin.ts";
import { asOperand, type Resource } from "../resource.ts";
import { commandResource } from "./shared/build-command.ts";
import { flag } from "./shared/tool.ts";

interface Playbook {
  kind: "playbook";
  /** The names of its plays. */
  plays: string[];
  hosts: string[];
  /** The playbooks that it imports, from the workspace. */
  imports: string[];
}

interface Config {
  kind: "config";
  hasInventory: boolean;
}

const CONFIG = "ansible.cfg";
const YAML = /\.ya?ml$/;
const USUAL_PLACE = /(^|\/)(playbooks?|ansible)\/[^/]+$|(^|\/)(site|[\w-]*playbook[\w-]*)\.ya?ml$/;
/** These folders hold the parts of playbooks, and their tests. */
const PART_FOLDERS = new Set([
  ...["roles", "tasks", "handlers", "vars", "group_vars", "host_vars", "defaults", "files", "templates", "meta"],
  ...["inventory", "inventories", "collections", "molecule", "test", "tests", "docs"],
]);
const LOCAL_HOSTS = new Set(["localhost", "127.0.0.1"]);
const DESTROYING_WORDS = new Set([
  "reset",
  "destroy",
  "teardown",
  "uninstall",
  "remove",
  "delete",
  "purge",
  "wipe",
  "restore",
]);
const VALUE_FLAGS = new Set(["-i", "--inventory", "-e", "--extra-vars", "--vault-password-file"]);
const OPTIONS = [
  flag("-l --limit", "Only these hosts.", "string"),
  flag("-t --tags", "Only the tasks with these tags.", "string"),
  flag("-e --extra-vars", "Variables, as NAME=VALUE.", "string"),
  flag("-b --become", "Run the tasks as root."),
  flag("-C --check", "Only show what would change."),
];

function taskCall(words: string[]): TaskCall | undefined {
  const [task, ...others] = words
    .filter((word, at) => YAML.test(word) && !word.startsWith("-") && !VALUE_FLAGS.has(words[at - 1] ?? ""))
    .map(tidy);
  return task ? { task, others, length: 1 } : undefined;
}

async function readPlaybook(path: string, text: string): Promise<Playbook | undefined> {
  if (!/^[- ] +(hosts|(ansible\.builtin\.)?import_playbook):/m.test(text) || !/^- /m.test(text)) return undefined;
  // The parser gives only a mapping, and knows none of Ansible's tags.
  const list = text.replace(/^(---|\.\.\.).*/gm, "").replace(/ !(vault|unsafe)\b/g, "");
  const plays = asArray((await parseYaml(`plays:\n${list}`)).plays).map(asObject);
  const imports = plays.flatMap(
    (play) => asText(play.import_playbook ?? play["ansible.builtin.import_playbook"]) ?? [],
  );
  const hosts = plays.flatMap((play) => (play.hosts ? String(play.hosts) : []));
  if (!hosts.length && !imports.length) return undefined;
  return {
    kind: "playbook",
    plays: plays.flatMap(({ name }) => asText(name) ?? []),
    hosts,
    imports: imports.map((each) => posix.join(path, "..", each)),
  };
}

/** The YAML files beside a config and up to two folders below it. */
function filesNear(folder: string, project: Project, depth = 0): string[] {
  return project.list(folder).flatMap((name) => {
    const path = posix.join(folder, name);
    if (name.startsWith(".")) return [];
    if (YAML.test(name)) return path;
    const isEntered = depth === 0 || (depth === 1 && posix.basename(folder) === "playbooks");
    return isEntered && !PART_FOLDERS.has(name) ? filesNear(path, project, depth + 1) : [];
  });
}

async function toResource(path: string, { plays, hosts, imports }: Playbook, project: Project): Promise<Resource> {
  // Ansible reads the config of the folder that it is started in.
  const above = [...ancestors(posix.dirname(path))];
  const folder =
    above.find((each) => project.kindOf(posix.join(each, CONFIG))) ??
    above.find((each) => posix.basename(each) !== "playbooks") ??
    ".";
  const config = await project.factsOf(ansible, posix.join(folder, CONFIG));
  const isLocal = !imports.length && hosts.every((host) => LOCAL_HOSTS.has(host));
  const inventory: Draft = {
    ...flag("-i --inventory", "The inventory of hosts.", "path"),
    required: !isLocal && !(config?.kind === "config" && config.hasInventory),
  };
  const name = posix.relative(folder, path);
  const destroys = wordsOfName(posix.basename(name)).some((word) => DESTROYING_WORDS.has(word));
  const effects: EffectName[] = ["pushes-or-deploys", "uses-network"];
  const command = {
    name,
    path,
    description: `Run the playbook${plays.length ? `: ${shorten(unique(plays).join("; "), 300)}` : " on its hosts"}.`,
    argv: ["ansible-playbook", asOperand(name)],
    arguments: [inventory, ...OPTIONS],
    effects: destroys ? effects.concat("destroys-data") : effects,
    job: null,
  };
  return commandResource(command, { folder, manifest: config ? posix.join(folder, CONFIG) : path }, ansible);
}

export const ansible: RunnerPlugin<Playbook | Config> = {
  name: "ansible",
  about: {
    group: "Tasks",
    title: "Ansible",
    reads: "Playbooks with the names of their plays, less those that are parts of another",
  },
  programs: ["ansible-playbook"],
  taskCall,
  wants: ({ name, path, namedBy }) =>
    name === CONFIG || (YAML.test(name) && (namedBy === "ansible" || USUAL_PLACE.test(path))),
  isOptional: () => true,
  summarise: ({ name, path, text }) =>
    name === CONFIG ? { kind: "config", hasInventory: /^inventory\s*=/m.test(text) } : readPlaybook(path, text),

  async discover(files, project) {
    const paths = files.flatMap(({ path, facts }) =>
      facts.kind === "config" ? filesNear(posix.dirname(path), project) : path,
    );
    const playbooks = new Map<string, Playbook>();
    for (const path of unique(paths).filter((each) => !/(^|\/)(roles|molecule)\//.test(each))) {
      const facts = await project.factsOf(ansible, path);
      if (facts?.kind === "playbook") playbooks.set(path, facts);
    }
    // A `site.yml` gathers playbooks that are also run alone.
    const importers = [...playbooks].filter(([path]) => posix.parse(path).name !== "site");
    const imported = new Set(importers.flatMap(([, { imports }]) => imports));
    const forwarded = new Set<string>();
    const resources: Resource[] = [];
    for (const [path, playbook] of playbooks) {
      // Two files that only import the same playbooks are two names for one.
      const key = playbook.hosts.length ? path : `imports ${playbook.imports.join()}`;
      const isHidden = imported.has(path) || forwarded.has(key);
      forwarded.add(key);
      const inner = playbook.hosts.length ? [] : playbook.imports.flatMap((each) => playbooks.get(each)?.plays ?? []);
      const resource = await toResource(path, playbook, project);
      resources.push({ ...resource, isHidden, record: { ...resource.record, terms: shorten(inner.join(" "), 1000) } });
    }
    return { resources };
  },
};
