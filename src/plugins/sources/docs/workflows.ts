import { posix } from "node:path";
import { asArray, asObject, asStrings, asText, isObject, unlessEmpty } from "../../../util/json.ts";
import { parseYaml } from "../../../util/yaml.ts";
import { lineFinder } from "../../runners/shared/task-lines.ts";
import type { Shown } from "./prose.ts";
import { shownSteps, standsAlone, withVariables } from "./shell-lines.ts";

const WORKFLOW_FOLDER = /(^|\/)(\.(github|gitea|forgejo)\/workflows|\.woodpecker)\/[^/]+\.ya?ml$/;
const WORKFLOW_FILE =
  /(^|\/)(\.gitlab-ci|\.circleci\/config|\.travis|\.woodpecker|(azure|bitbucket)-pipelines)\.ya?ml$/;
export const isWorkflow = (path: string) =>
  path.endsWith("ml") && (WORKFLOW_FOLDER.test(path) || WORKFLOW_FILE.test(path));

/** Under these keys, every CI service has its commands. */
const SCRIPT_KEYS = ["run", "script", "command", "commands", "bash"];
const NOT_A_CHECK = /releas|deploy|publish|nightly|stale|label|backport|sync|bump|update|upload|docker|windows/i;
const MOST_NODES = 20_000;

/** What a step takes from the job and the workflow around it. */
interface Context {
  folder?: string;
  name?: string;
  isCheck: boolean;
  /** Its job checks another repository out, and runs its commands there. */
  isElsewhere?: boolean;
}

export async function commandsOfWorkflow(path: string, text: string): Promise<Shown[]> {
  // GitLab's inputs stand in a document of their own before the jobs.
  const [document, lineOf] = [await parseYaml(text, "last"), lineFinder(text)];
  const found: Shown[] = [];
  let nodes = 0;
  function visit(node: unknown, key: string, outer: Context): void {
    if (nodes++ > MOST_NODES || typeof node !== "object" || !node || /^(with|env|on|strategy|services)$/.test(key))
      return;
    const own = asObject(node);
    const name = asText(own.name) ?? asText(own.displayName);
    const context = {
      folder:
        asText(
          own["working-directory"] ??
            own.working_directory ??
            asObject(asObject(own.defaults).run)["working-directory"],
        ) ?? outer.folder,
      name: name ?? (SCRIPT_KEYS.some((each) => each in own) && /^\D/.test(key) ? key : undefined),
      isCheck: outer.isCheck && !NOT_A_CHECK.test(`${key} ${name ?? ""} ${own["runs-on"] ?? ""}`),
      isElsewhere: outer.isElsewhere || asArray(own.steps).some((step) => asObject(asObject(step).with).repository),
    };
    const variables = Object.entries(asObject(own.env));
    const plain = variables
      .filter(([, value]) => /^[\w.,:=/-]+$/.test(String(value)))
      .map(([variable, value]) => `${variable}=${value}`);
    for (const script of SCRIPT_KEYS.flatMap((each) => asStrings(own[each]))) {
      const steps = shownSteps(script, lineOf(script.trimStart().split("\n")[0] ?? ""));
      for (const step of steps) {
        const isCheck = context.isCheck && !context.isElsewhere && standsAlone(step) && !step.text.includes("$");
        found.push({
          step: { ...withVariables(step, plain), cwd: posix.join(context.folder ?? ".", step.cwd ?? ".") },
          label: `${asText(document.name) ?? ""}\n${context.name ?? ""}`,
          purpose: steps.length === 1 && !context.name?.includes("${{") ? context.name : undefined,
          isForThisCheckout: context.isElsewhere ? undefined : true,
          audience: isCheck ? 1 : undefined,
          env: unlessEmpty(variables.map(([variable]) => variable)),
        });
      }
    }
    for (const [inner, value] of Object.entries(node))
      if (isObject(value) || Array.isArray(value)) visit(value, inner, context);
  }
  visit(document, posix.basename(path), { isCheck: true });
  return found;
}
