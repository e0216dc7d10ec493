import { posix } from "node:path";
import { searchWords } from "../../../analysis/text/search-words.ts";
import { redactText } from "../../../trust/redact.ts";
import { asArray, asObject, asStrings, asText, isObject, unlessEmpty } from "../../../util/json.ts";
import { parseYaml } from "../../../util/yaml.ts";
import { lineFinder } from "../../runners/shared/task-lines.ts";
import type { Shown } from "./prose.ts";
import { shownCommands } from "./shell-lines.ts";

export const IS_WORKFLOW =
  /(^|\/)(\.(github|gitea|forgejo)\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config|\.travis|azure-pipelines|bitbucket-pipelines|\.woodpecker(\/[^/]+)?)\.ya?ml$/;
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
      .map(([variable, value]) => `${variable}=${value} `);
    for (const script of SCRIPT_KEYS.flatMap((each) => asStrings(own[each]))) {
      const commands = shownCommands(script, lineOf(script.trimStart().split("\n")[0] ?? ""));
      for (const { text: command, line, moved, isPart } of commands) {
        found.push({
          text: redactText(plain.join("") + command, { isCommand: true }),
          line,
          moved: posix.join(context.folder ?? ".", moved ?? "."),
          words: searchWords(`${asText(document.name) ?? ""}\n${context.name ?? ""}`, 40),
          purpose:
            commands.length === 1 && context.name && !context.name.includes("${{")
              ? redactText(context.name)
              : undefined,
          meant: context.isElsewhere ? undefined : "here",
          weight: context.isCheck && !context.isElsewhere && !isPart && !command.includes("$") ? 1 : undefined,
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
