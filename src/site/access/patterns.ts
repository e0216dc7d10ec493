// The hosts' ways to write a set of addresses. All match in any case, as some hosts do.
import picomatch from "picomatch";
import { URLPattern } from "urlpattern-polyfill/urlpattern";
import { escapeRegExp } from "../../util/text.ts";
import { encodePath } from "../../util/url.ts";
import type { Covers } from "./rule.ts";

/** Gives what the placeholders stand for, by name or from "1" on, or undefined for a path that does not match. */
export type Pattern = (path: string) => Record<string, string | undefined> | undefined;

export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export const matchesAny =
  (...patterns: Pattern[]): Covers =>
  (path) =>
    patterns.some((pattern) => pattern(path) !== undefined);

/** Throws if JavaScript cannot read the expression. */
export function regexPattern(source: string): Pattern {
  const expression = new RegExp(source.replace("(?i)", "").replaceAll("(?P<", "(?<"), "i");
  return (path) => {
    const match = expression.exec(path) ?? expression.exec(encodePath(path));
    return match ? { ...Object.fromEntries(match.entries()), ...match.groups } : undefined;
  };
}

export const wholeRegexPattern = (source: string) => regexPattern(`^(?:${source})$`);

/** Spares most paths the real test, since a site may have thousands of redirects and thousands of pages. */
function withQuickRefusal(source: string, pattern: Pattern): Pattern {
  const start = (source.match(/^[\w/-]*/)?.[0] ?? "").slice(0, -1).toLowerCase();
  return (path) => (path.toLowerCase().startsWith(start) ? pattern(path) : undefined);
}

/** Netlify's and Cloudflare's: `*` is anything and `:name` one segment. `/a/*` takes in `/a` too. */
export function splatPattern(source: string): Pattern {
  const parts = decodePath(source).split(/(\/\*$|\*|:[A-Za-z]\w*)/);
  const names = parts.filter((_, at) => at % 2).map((part) => (part.startsWith(":") ? part.slice(1) : "splat"));
  const translated = parts.map((part, at) => {
    if (at % 2 === 0) return escapeRegExp(part);
    if (part === "/*") return "(?:/|$)(.*)";
    return part === "*" ? "(.*)" : "([^/]+)";
  });
  const pattern = wholeRegexPattern(translated.join(""));
  return withQuickRefusal(source, (path) => {
    const found = pattern(path);
    return found && Object.fromEntries(names.map((name, at) => [name, found[at + 1]]));
  });
}

/** Vercel's `source` and `matcher`, and the `path` of a Netlify function. Throws for a pattern that is not valid. */
export function urlPattern(source: string): Pattern {
  const pattern = new URLPattern({ pathname: source });
  return withQuickRefusal(source, (path) => {
    const spellings = [path, path.toLowerCase()].map((each) => pattern.exec({ pathname: encodePath(each) }));
    const groups = spellings.find(Boolean)?.pathname.groups;
    // Its unnamed groups count from 0, and a destination's from 1.
    const renumber = (name: string) => (/^\d+$/.test(name) ? Number(name) + 1 : name);
    return groups && Object.fromEntries(Object.entries(groups).map(([name, value]) => [renumber(name), value]));
  });
}

/** Firebase's. A redirect's glob may capture a segment as `:name`, or the rest as `:name*`. */
export function globPattern(source: string): Pattern {
  if (/\/:\w/.test(source)) return splatPattern(source.replace(/:\w+\*|\*\*/g, "*"));
  const matches = picomatch(source.replace(/^(!?)\//, "$1") || "index.html", { dot: true, nocase: true });
  return (path) => (matches(path.slice(1)) ? {} : undefined);
}
