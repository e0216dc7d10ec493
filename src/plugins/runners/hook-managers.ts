import { posix } from "node:path";
import type { Draft } from "../../analysis/command/command.ts";
import type { JsonObject } from "../../util/json.ts";
import { asArray, asObject, asStrings, asText, unique, unlessEmpty } from "../../util/json.ts";
import { parseYaml } from "../../util/yaml.ts";
import type { Project, SourcePlugin } from "../plugin.ts";
import type { Resource } from "../resource.ts";
import { type Manifest, manifests } from "../sources/python-packages/manifest.ts";
import { allRequired } from "../sources/python-packages/requirements.ts";
import { pythonTool } from "./shared/python-tool.ts";

import { flag, toolResource } from "./shared/tool.ts";

const namesOf = (values: unknown[]) => unique(values.flatMap((value) => asText(value) ?? [])).slice(0, 60);

interface Hook {
  id: string;
  /** Where it does not run before a commit, the first stage at which it does. */
  stage?: string;
}

function readHooks(config: JsonObject): Hook[] {
  const declared = asArray(config.repos).flatMap((repo) => asArray(asObject(repo).hooks).map(asObject));
  return namesOf(declared.map(({ id }) => id)).map((id) => {
    const stages = declared
      .filter((hook) => hook.id === id)
      .flatMap((hook) => asStrings(hook.stages ?? config.default_stages ?? "pre-commit"));
    return stages.includes("pre-commit") || stages.includes("commit") ? { id } : { id, stage: stages[0] };
  });
}

/** Well-known hooks, the likeliest to be the project's main one first. */
const HOOKS_BY_JOB = {
  format: ["ruff-format", "black", "clang-format", "prettier", "biome-format", "go-fmt", "terraform_fmt"],
  typecheck: ["mypy", "pyright"],
};

function jobsOfHooks(ids: string[]): Resource["doesWith"] {
  const ofOneHook = (["format", "typecheck"] as const).flatMap((job) => {
    const hook = HOOKS_BY_JOB[job].find((id) => ids.includes(id));
    return hook ? { job, words: [hook, "--all-files"] } : [];
  });
  return [{ job: "lint", words: ["--all-files"] }, ...ofOneHook];
}

/** prek reads the same config, and a project may install it in place of pre-commit. */
async function hookRunner(cwd: string, project: Project): Promise<string[]> {
  const manifest = await project.factsOf<Manifest>(manifests, posix.join(cwd, "pyproject.toml"));
  const required = manifest?.requirements ? allRequired(manifest.requirements) : [];
  return pythonTool(
    required.includes("prek") && !required.includes("pre-commit") ? "prek" : "pre-commit",
    cwd,
    project,
  );
}

export const preCommit: SourcePlugin<Hook[]> = {
  name: "pre-commit",
  about: { group: "Tasks", title: "pre-commit", reads: "One entry, with its hooks" },
  dialect: { equals: true, operandsFirst: true },
  wants: ({ name }) => name === ".pre-commit-config.yaml",
  summarise: async ({ text }) => readHooks(await parseYaml(text)),
  async discover(files, project) {
    const resources = files.map(async ({ path, facts: hooks }) => {
      const cwd = posix.dirname(path);
      const staged = hooks.flatMap(({ id, stage }) => (stage ? [[id, ["--hook-stage", stage]]] : []));
      const beforeCommit = hooks.flatMap(({ id, stage }) => (stage ? [] : id));
      const drafts: Draft[] = [
        {
          name: "hook",
          nargs: "?",
          choices: unlessEmpty(hooks.map(({ id }) => id)),
          choiceWords: staged.length ? Object.fromEntries(staged) : undefined,
          help: "Only this hook.",
        },
        flag("-a --all-files", "Check every file, and not only those that are staged."),
        { ...flag("--files", "Check these files.", "path"), nargs: "+" },
      ];
      const description = `Run the linters, formatters and checks that come before a commit: ${beforeCommit.slice(0, 20).join(", ")}.`;
      const argv = [...(await hookRunner(cwd, project)), "run"];
      const resource = toolResource(
        { name: "pre-commit", description, path, cwd, argv, toolWords: ["pre-commit", "run"], arguments: drafts },
        preCommit,
      );
      return { ...resource, job: null, doesWith: jobsOfHooks(beforeCommit) };
    });
    return { resources: await Promise.all(resources) };
  },
};

export const lefthook: SourcePlugin<[hook: string, jobs: string[]][]> = {
  name: "lefthook",
  about: { group: "Tasks", title: "lefthook", reads: "Each hook, with its jobs" },
  wants: ({ name }) => /^\.?lefthook\.ya?ml$/.test(name),

  async summarise({ text }) {
    return Object.entries(await parseYaml(text)).flatMap(([hook, settings]) => {
      const { commands, jobs } = asObject(settings);
      const names = namesOf([...Object.keys(asObject(commands)), ...asArray(jobs).map((job) => asObject(job).name)]);
      return names.length ? [[hook, names]] : [];
    });
  },

  discover: (files) => ({
    resources: files.flatMap(({ path, facts }) =>
      facts.map(([name, jobs]) => {
        const argv = ["lefthook", "run", name];
        const all = flag("--all-files", "Check every file, and not only those that are staged.");
        return toolResource(
          {
            name,
            description: `Run the ${name} hook: ${jobs.join(", ")}.`,
            path,
            cwd: posix.dirname(path),
            // Without this flag, lefthook also writes its hooks into .git.
            argv: [...argv, "--no-auto-install"],
            toolWords: argv,
            arguments: [all],
          },
          lefthook,
        );
      }),
    ),
  }),
};
