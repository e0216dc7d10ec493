// The `.htaccess` files of a site that its owner serves.
import { join, posix } from "node:path";
import { unique } from "../../util/json.ts";
import { ancestors } from "../../util/paths.ts";
import { escapeRegExp } from "../../util/text.ts";
import { readRules } from "./config-files.ts";
import { type Directive, parseHtaccess } from "./htaccess-syntax.ts";
import { decodePath, globPattern, matchesAny, type Pattern, regexPattern } from "./patterns.ts";
import { redirectRules } from "./redirects.ts";
import { type AccessRule, type Covers, type Deployment, headerRules, opaqueRule, protectedBy } from "./rule.ts";

/** One `.htaccess`. `base` is its folder's address, with a slash at both ends. */
interface Scope {
  file: string;
  base: string;
}

const CONDITIONAL_SECTIONS = new Set(["if", "elseif", "else"]);
/** It depends on a variable or an expression, which may well be set by the address. */
const isComputed = (word: string) => /^(env|expr)(=|$)/i.test(word);
const ABOUT_THE_VISITOR = /cookie|remote_|authorization|ssl_client|query_string/i;

const negatable = (source: string): Pattern => {
  if (!source.startsWith("!")) return regexPattern(source);
  const pattern = regexPattern(source.slice(1));
  return (path) => (pattern(path) ? undefined : {});
};

function sectionMatcher({ name, words }: Directive): Covers {
  const last = words.at(-1) ?? "";
  if (name === "limit" || name === "limitexcept") return () => words.includes("GET") === (name === "limit");
  if (name !== "files" && name !== "filesmatch") return () => true;
  const isRegex = name === "filesmatch" || words[0] === "~";
  const pattern = isRegex ? regexPattern(last) : globPattern(last);
  // Apache goes by the file's name, which only one of a page's addresses holds.
  return (path) => {
    const file = posix.basename(path);
    return file.includes(".") && pattern(isRegex ? file : `/${file}`) !== undefined;
  };
}

function restricts({ name, words }: Directive, all: Directive[]): boolean {
  const says = (directive: string, text: string) =>
    all.some((each) => each.name === directive && each.words.join(" ").toLowerCase() === text);
  const text = words.join(" ").toLowerCase();
  if (name === "require") return text !== "all granted" && !text.startsWith("not ");
  if (name === "deny") return text === "from all" || words.some(isComputed);
  if (name === "order") return text.replace(" ", "") === "allow,deny" && !says("allow", "from all");
  return ["authuserfile", "sslrequire"].includes(name) || (name === "sslverifyclient" && text === "require");
}

function directiveRules(directive: Directive, all: Directive[], { file }: Scope, covers: Covers): AccessRule[] {
  const { name, words } = directive;
  if (name === "header") {
    const at = words.findIndex((word) => word.toLowerCase() === "x-robots-tag");
    return at === -1 ? [] : headerRules(file, "x-robots-tag", words[at + 1] ?? "", covers);
  }
  // A password file with no `Require` beside it counts on the server's own config for that.
  if (name === "authuserfile" && all.some((each) => each.name === "require")) return [];
  return restricts(directive, all) ? [protectedBy(file, covers)] : [];
}

/** `Redirect` and `RedirectMatch`, whose status is optional. */
function aliasRules({ name, words }: Directive, { file }: Scope, covers: Covers): AccessRule[] {
  const hasStatus = /^(\d{3}|permanent|temp|seeother|gone)$/i.test(words[0] ?? "");
  const [source = "", to] = hasStatus ? words.slice(1) : words;
  const isRegex = name === "redirectmatch";
  const pattern = regexPattern(isRegex ? source : `^${escapeRegExp(source.replace(/\/$/, ""))}(/.*)?$`);
  const from: Pattern = (path) => (covers(path) ? pattern(path) : undefined);
  const destination = to && (isRegex ? to : `${to.replace(/\/$/, "")}$1`);
  return redirectRules(file, [{ from, to: destination, isClosed: !to }]);
}

/** Whether a `RewriteCond` may hold for a file that exists. */
function conditionMatcher({ words: [subject = "", test = ""] }: Directive): Covers {
  if (/^!-[fs]$/.test(test) && /^%\{\w+_FILENAME\}$/.test(subject)) return () => false;
  return subject === "%{REQUEST_URI}" && !/^!?[-=<>]/.test(test) ? matchesAny(negatable(test)) : () => true;
}

function rewriteRules({ words }: Directive, conditions: Directive[], scope: Scope, covers: Covers): AccessRule[] {
  const [source = "", to = "-", flags = ""] = words;
  const refuses = /[[,]\s*(F|G|forbidden|gone|(R|redirect)=4\d\d)\s*[,\]]/i.test(flags);
  const asksForLogin = to !== "-" && conditions.some(({ words }) => ABOUT_THE_VISITOR.test(words[0] ?? ""));
  const runsScript = /\.(php|cgi|pl|py)\b/.test(to);
  const redirectsAll = to !== "-" && !conditions.length && /[[,]\s*R\b/i.test(flags);
  if (!refuses && !asksForLogin && !runsScript && !redirectsAll) return [];

  // `[OR]` joins a condition with the next one.
  const groups: Covers[][] = [[]];
  for (const condition of conditions) {
    groups.at(-1)?.push(conditionMatcher(condition));
    if (!/\b(OR|ornext)\b/i.test(condition.words[2] ?? "")) groups.push([]);
  }
  const holds = (path: string) => groups.every((group) => !group.length || group.some((test) => test(path)));
  const pattern = negatable(source);
  const from: Pattern = (path) => (covers(path) && holds(path) ? pattern(path.slice(scope.base.length)) : undefined);
  if (runsScript && !refuses) return [opaqueRule(scope.file, matchesAny(from))];
  const destination = /^(\/|https?:)/.test(to) ? to : scope.base + to;
  return redirectRules(scope.file, [{ from, to: destination, isClosed: refuses || asksForLogin }]);
}

function htaccessRules(text: string, scope: Scope): AccessRule[] {
  const all = parseHtaccess(text);
  const hasExemptions = all.some((each) => /^(require|allow)$/.test(each.name) && each.words.some(isComputed));
  let conditions: Directive[] = [];
  return all.flatMap((directive) => {
    const { name, words, sections } = directive;
    const inSections = sections.map(sectionMatcher);
    const covers: Covers = (path) => inSections.every((test) => test(path));
    let rules: AccessRule[] = [];
    if (name === "rewritecond") conditions.push(directive);
    else if (name === "rewriterule") {
      rules = rewriteRules(directive, conditions, scope, covers);
      conditions = [];
    } else if (name.startsWith("redirect")) rules = aliasRules(directive, scope, covers);
    else rules = directiveRules(directive, all, scope, covers);

    const isUnsure =
      sections.some((section) => CONDITIONAL_SECTIONS.has(section.name)) ||
      words.some(isComputed) ||
      (hasExemptions && /^(require|deny|order)$/.test(name));
    return isUnsure ? rules.map((rule) => opaqueRule(scope.file, rule.covers)) : rules;
  });
}

/** `pages` are the paths of the pages' files. */
export function readApacheRules(deployment: Deployment, pages: string[]): AccessRule[] {
  const folders = unique(pages.flatMap((page) => [...ancestors(posix.dirname(page))]));
  return folders.flatMap((folder) => {
    const base = posix.join(decodePath(deployment.url.pathname), folder, "/");
    const path = join(deployment.output.folder, folder, ".htaccess");
    const rules = readRules(deployment, path, ({ name, text }) => htaccessRules(text, { file: name, base }));
    // Even a file that cannot be read holds only for its own folder.
    return rules.map((rule) => ({ ...rule, covers: (each) => `${each}/`.startsWith(base) && rule.covers(each) }));
  });
}
