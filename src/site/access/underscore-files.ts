// `_headers` and `_redirects`, which Netlify and Cloudflare both read.
import { parseHeadersFile } from "../hosts/shared-files.ts";
import { type ConfigFile, readProjectRules } from "./config-files.ts";
import { matchesAny, type Pattern, splatPattern } from "./patterns.ts";
import { type Redirect, redirectRules } from "./redirects.ts";
import { type AccessRule, type Deployment, headerRules } from "./rule.ts";

/** A rule may name a host, as those do that keep search engines from preview deployments. */
export function addressPattern(source: string, site: URL): Pattern {
  const [, host, path = ""] = source.match(/^https?:\/\/([^/]*)(.*)$/) ?? [];
  if (host === undefined) return splatPattern(source.replace(/^\/?/, "/"));
  const labels = (name: string) => name.replaceAll(".", "/");
  return splatPattern(labels(host))(labels(site.host)) ? splatPattern(path || "/") : () => undefined;
}

export interface WrittenRedirect {
  from: string;
  to: string;
  status: number;
  isForced: boolean;
  /** The names of its conditions and of the query parameters that it needs. */
  conditions: string[];
}

/** On Netlify a file that exists wins over a rule that is not forced. On Cloudflare every valid rule wins. */
export function toRedirect(written: WrittenRedirect, { url, target }: Deployment): Redirect {
  const from = addressPattern(written.from, url);
  const conditions = written.conditions.map((name) => name.toLowerCase());
  if (conditions.includes("role")) return { from, isClosed: true, isConditional: true };
  const isConditional = conditions.length > 0;
  const isLogin = written.status === 401 || written.status === 403;
  const mayBeCloudflare =
    target !== "netlify" && written.status < 400 && (written.status !== 200 || target === "cloudflare");
  if (!written.isForced && !isLogin && !mayBeCloudflare) return { from, isConditional: true };
  return { from, to: written.to, isClosed: written.status >= 400 && !isConditional, isConditional };
}

function parseRedirectLine(line: string): WrittenRedirect[] {
  const [from, ...words] = line
    .replace(/(^|\s)#.*/, "")
    .trim()
    .split(/\s+/);
  if (!from || !words.length) return [];
  const status = words.find((word) => /^\d{3}!?$/.test(word));
  const to = words.find((word) => /^(\/|https?:)/.test(word));
  return [
    {
      from,
      to: to ?? from.replace("*", ":splat"),
      status: Number.parseInt(status ?? "301", 10),
      isForced: status?.endsWith("!") === true,
      conditions: words.filter((word) => word !== to && word.includes("=")).map((word) => word.replace(/=.*/, "")),
    },
  ];
}

function headersFileRules({ name, text }: ConfigFile, site: URL): AccessRule[] {
  const headers = parseHeadersFile(text);
  return headers.flatMap(({ path, header, value, isRemoved }) => {
    // Cloudflare's `! Name` takes a header off again.
    const removals = headers.filter((other) => other.isRemoved && other.header.toLowerCase() === header.toLowerCase());
    const isExempt = matchesAny(...removals.map((other) => addressPattern(other.path, site)));
    const isNamed = matchesAny(addressPattern(path, site));
    return isRemoved ? [] : headerRules(name, header, value, (address) => isNamed(address) && !isExempt(address));
  });
}

export function readUnderscoreFiles(deployment: Deployment): AccessRule[] {
  return [
    ...readProjectRules(deployment, ["_headers"], (file) => headersFileRules(file, deployment.url)),
    ...readProjectRules(deployment, ["_redirects"], ({ name, text }) => {
      const written = text.split(/\r?\n/).flatMap(parseRedirectLine);
      return redirectRules(
        name,
        written.map((each) => toRedirect(each, deployment)),
      );
    }),
  ];
}
