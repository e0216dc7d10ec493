// Which pages the owner keeps from the public. Our copies of them would lie at other addresses, in the open.
import { dirname } from "node:path";
import { WELL_KNOWN } from "../../catalog/entry.ts";
import { ArdError } from "../../util/errors.ts";
import { unique } from "../../util/json.ts";
import { ancestors, gitRootOf, isInside, isTooWide, relativePath } from "../../util/paths.ts";
import { encodePath } from "../../util/url.ts";
import type { Output } from "../output.ts";
import { pageMatcher, routeOf, stemOf } from "../pages/files.ts";
import { disallowedBy } from "../pages/robots.ts";
import type { Settings } from "../settings.ts";
import { PATHS } from "../tools/site.ts";
import { readApacheRules } from "./apache.ts";
import { readAzureRules } from "./azure.ts";
import { readCloudflareRules } from "./cloudflare.ts";
import { readFirebaseRules } from "./firebase.ts";
import { readJekyllRules } from "./github-pages.ts";
import { readNetlifyRules } from "./netlify.ts";
import { readOwnServerRules } from "./own-servers.ts";
import { decodePath } from "./patterns.ts";
import type { AccessRule, Deployment } from "./rule.ts";
import { readUnderscoreFiles } from "./underscore-files.ts";
import { readVercelRules } from "./vercel.ts";

/** All are read whatever the target, since a site may be deployed without naming one. */
const READERS: ((deployment: Deployment, pages: string[]) => AccessRule[])[] = [
  readUnderscoreFiles,
  readCloudflareRules,
  readNetlifyRules,
  readVercelRules,
  readFirebaseRules,
  readJekyllRules,
  readAzureRules,
  readApacheRules,
  readOwnServerRules,
];

/** One of each kind of file that holds a page's words. */
const COPIES = [
  "llms.txt",
  "llms-full.txt",
  "any-page.md",
  PATHS.articles,
  PATHS.article("any-page"),
  PATHS.textShard("0"),
  PATHS.termShard("0", 0),
  ...WELL_KNOWN,
];

/** A rule that covers a page of this made-up name is about the whole site. */
const ANY_PAGE = "any-page.html";

/** The project's folder, and those that lead down to the built one. */
function listRoots({ folder, projectDir }: Settings): string[] {
  const top = gitRootOf(folder) ?? (isInside(projectDir, folder) ? projectDir : dirname(folder));
  const above = [...ancestors(folder)].filter((each) => isInside(top, each) && !isTooWide(each));
  return unique([projectDir, ...above]);
}

/** Hosts serve one file at several addresses, and a rule may name any of them. */
function listAddresses(page: string, prefix: string): string[] {
  const stem = stemOf(page);
  const paths = [page, stem, stem && `${stem}/`, ...(/\.html?$/i.test(page) ? [] : [page.replace(/\.\w+$/, ".html")])];
  // A proxy in front of a site under a sub-path may take the prefix off.
  return unique([prefix, "/"].flatMap((root) => paths.map((path) => root + path)));
}

function refuseToGuess(rules: AccessRule[]): never {
  const files = unique(rules.map(({ opaqueFile }) => opaqueFile)).join(" and ");
  throw new ArdError(
    `${files} may keep some pages from the public, and it cannot be told which`,
    "Give --assume-public to say that the pages are public, and leave out any that are not with --exclude. Nothing was written.",
  );
}

/** Gives a function that tells why a page must not be copied, if so. Throws where only the owner can know. */
export function readAccessRules(
  settings: Settings,
  output: Output,
  pages: string[],
): (page: string) => string | undefined {
  const url = new URL(settings.url);
  const prefix = decodePath(url.pathname);
  const show = (file: string) =>
    relativePath(isInside(output.folder, file) ? output.folder : settings.projectDir, file);
  const deployment = { output, roots: listRoots(settings), url, target: settings.target, show };
  const rules = READERS.flatMap((read) => read(deployment, pages));
  // A rule that closes our copies too, as on a staging site or an intranet, is not got around by them.
  const leavesCopiesOpen = (covers: AccessRule["covers"]) => !COPIES.every((copy) => covers(prefix + copy));

  const opaque = rules.filter(({ opaqueFile }) => opaqueFile);
  const siteWide = opaque.filter(({ covers }) => listAddresses(ANY_PAGE, prefix).some(covers));
  if (siteWide.length && !settings.assumePublic) refuseToGuess(siteWide);
  const scoped = opaque.filter((rule) => !siteWide.includes(rule));
  const certain = rules.filter(({ opaqueFile, covers }) => !opaqueFile && leavesCopiesOpen(covers));
  const isSaidPublic = pageMatcher(settings.publicPages);

  const isDisallowed = disallowedBy(String(output.bytesOf("robots.txt") ?? ""));
  const heedsRobots = leavesCopiesOpen(isDisallowed);
  return (page) => {
    const addresses = listAddresses(page, prefix);
    const rule = [...certain, ...(isSaidPublic(page) ? [] : scoped)].find(({ covers }) => addresses.some(covers));
    if (rule) return rule.reason;
    const isClosed = heedsRobots && isDisallowed(url.pathname + encodePath(routeOf(page)));
    return isClosed ? "disallowed in robots.txt" : undefined;
  };
}
