import { join } from "node:path";
import { parse as parseYaml } from "yaml";
import { asObject, asStrings } from "../../util/json.ts";
import { ignoreFileRules, readRules } from "./config-files.ts";
import type { AccessRule, Deployment } from "./rule.ts";

/** GitHub Pages has no access rules, but runs Jekyll on a folder, which leaves out `_folders` and what its config excludes. */
export function readJekyllRules(deployment: Deployment): AccessRule[] {
  return readRules(deployment, join(deployment.output.folder, "_config.yml"), (file) => {
    const { exclude, include, collections } = asObject(parseYaml(file.text, { logLevel: "error", uniqueKeys: false }));
    const fromRoot = asStrings(exclude).map((pattern) => pattern.replace(/^\.?\/?(?=\w)/, "/"));
    const built = Object.entries(asObject(collections)).flatMap(([name, each]) =>
      asObject(each).output ? `_${name}` : [],
    );
    const spared = ["_posts", ...built, ...asStrings(include)].map((name) => `!${name}`);
    return ignoreFileRules(deployment, { ...file, text: ["_*/", ...spared, ...fromRoot].join("\n") });
  });
}
