import { posix } from "node:path";
import type { Files } from "../../analysis/host.ts";
import { isInScriptFolder, isTestFile } from "../walk/rules.ts";

/** What the place of a file says about it. */
export type Place =
  | "sample"
  | "browser"
  | "payload"
  | "wrapper"
  | "test"
  | "completion"
  | "config"
  | "hook"
  | "image"
  | "scripts"
  | "example"
  | "package"
  | "sources";

/** Projects that exist to be copied, or to be tried against. */
const SAMPLE =
  /(^|\/)(playgrounds?|sandbox(es)?|_?templates?|templates?[-_][^/]+|[^/]+[-_]templates?|boilerplates?|skeletons?|scaffolds?|stubs|assets|[^/]*\{\{[^/]*|_*fixtures?_*|[^/]+[-_]fixtures?|test[-_]?(data|projects?|apps?|cases))\//i;
const TESTS = /(^|\/)(_*tests?_*|specs?|testsuite|e2e|e2e[-_][^/]+|[^/]+[-_](e2e|tests)|cypress)\//i;
const COMPLETION =
  /(^|\/)((ba|z|fi)sh[-_]|shell[-_])?(auto)?completions?(\.d)?\/(?!.*\.(py|rb|[cm]?[jt]s)$)|(^|\/)[^/]*completions?\.(bash|zsh|fish|ps1)$|\.(fish|bash-completion)$/i;
const CONFIG =
  /(^|\/)([^/]+\.(config|conf|setup)(\.\w+)?\.[cm]?[jt]s|\.[\w-]+rc(\.\w+)?|\.envrc|\.pnpmfile\.cjs|(gulp|grunt)file\.\w+|conf\.py|[^/]*(configuration|settings)\.py|setup\.py|noxfile\.py|[aw]sgi\.py|config\.ru|\.(vitepress|storybook|vuepress)\/.*\.[cm]?[jt]sx?|migrations?\/.*|alembic\/.*)$/i;
const MIGRATION = /(^|\/)(migrations?|alembic)\//i;
const HOOK =
  /(^|\/)(\.husky|\.?(git[-_]?)?hooks)\/(_\/.*|(pre|post)-(commit|push|merge|checkout|rebase|rewrite)|(prepare-)?commit-msg)$/;
/** Files that a web server hands to browsers. */
const BROWSER_SCRIPT = /(^|\/)(static|public|wwwroot|webapp|htdocs)\/.*\.js$/;
/** What an Ansible role copies to the machines that it sets up. */
const ROLE_PAYLOAD = /(^|\/)roles\/.+\/(files|library|\w+_plugins)\/|^plugins\/(modules|module_utils)\/.*\.py$/;
/** A build tool's wrapper does nothing without a goal. */
const WRAPPER = /(^|\/)(mvnw|gradlew)$/;
/** A folder that is laid out as the root of a system. */
const ROOT_FOLDER = /(^|\/)(rootfs\/|(files|root|overlay)\/(etc|usr)\/)/;
const EXAMPLE = /(^|\/)(examples?|samples?|demos?|tutorials?|cookbook)\//i;

/** A skill or a script may well be called "templates" or "sandbox". */
const withoutSkill = (path: string) => path.replace(/(^|\/)skills\/[^/]+\//, "$1");

export const isSample = (path: string) => SAMPLE.test(withoutSkill(path));

const ASIDE_FOLDERS = new Set([
  ...["docs", "doc", "documentation", "website", "site", "book", "benchmarks", "benchmark", "benches", "bench", "fuzz"],
  ...["tools", "scripts", "hack", "contrib", "third_party", "thirdparty", "vendor", "ci", "skills"],
]);

/** Whether a project in this folder is an example, a docs site or a helper, and none that contributors mainly work on. */
export const isAside = (folder: string) =>
  EXAMPLE.test(`${folder}/`) ||
  TESTS.test(`${folder}/`) ||
  folder.split("/").some((name) => ASIDE_FOLDERS.has(name) || /^\.\w|[-_]docs$|^docs[-_]/.test(name));

/** Whether its path alone rules a script out, unless it is called. Other configs are few, and what they import matters. */
export const isRuledOutByPath = (path: string) =>
  isSample(path) || TESTS.test(withoutSkill(path)) || (MIGRATION.test(path) && !isInScriptFolder(path));

/** Whether it is copied into a container's file system, and runs only there. */
function isInImage(path: string, files: Files): boolean {
  if (ROOT_FOLDER.test(path)) return true;
  const folder = path.match(/^(.*\/)?(?=(files|root|overlay)\/)/)?.[0];
  return folder !== undefined && ["Dockerfile", "Containerfile"].some((name) => files.kindOf(folder + name));
}

export function placeOf(path: string, files: Files): Place | undefined {
  if (isSample(path)) return "sample";
  if (
    TESTS.test(withoutSkill(path)) ||
    (isTestFile(posix.basename(path)) && !(isInScriptFolder(path) && path.endsWith("_test.py")))
  )
    return "test";
  if (COMPLETION.test(path) && !isInScriptFolder(path)) return "completion";
  if (CONFIG.test(path) && !(isInScriptFolder(path) && /setup\.py$|migrations?\//.test(path))) return "config";
  if (HOOK.test(path)) return "hook";
  if (BROWSER_SCRIPT.test(path)) return "browser";
  if (ROLE_PAYLOAD.test(path)) return "payload";
  if (WRAPPER.test(path)) return "wrapper";
  if (isInImage(path, files)) return "image";
  if (isInScriptFolder(path)) return "scripts";
  if (path.endsWith(".py") && files.kindOf(posix.join(posix.dirname(path), "__init__.py"))) return "package";
  if (EXAMPLE.test(path)) return "example";
  return /(^|\/)(src|lib|app)\//.test(path) ? "sources" : undefined;
}

export const isExample = (path: string) => EXAMPLE.test(path);
