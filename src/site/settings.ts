import { resolve } from "node:path";
import { parseJson } from "../catalog/parse.ts";
import { loadConfig } from "../config/config.ts";
import { ArdError, reasonOf, usageError } from "../util/errors.ts";
import { readText, statOf } from "../util/files.ts";
import { groupBy, unique } from "../util/json.ts";
import { LIMITS } from "../util/limits.ts";
import { expandHome, isTooWide, realPath } from "../util/paths.ts";
import { oneLine } from "../util/text.ts";
import { checkBaseUrl } from "../util/url.ts";
import { MOST_QUERIES } from "./documents/subjects.ts";
import { HOSTS, hostFor } from "./hosts/hosts.ts";
import { selected } from "./pages/html/region.ts";

export interface PublishOptions {
  url?: string;
  name?: string;
  description?: string;
  license?: string;
  citation?: string;
  target?: string;
  exclude?: string[];
  skills?: string;
  /** Each as `NAME=FILE`. */
  data?: string[];
  originTrial?: string;
  projectDir?: string;
  /** CSS selectors. */
  content?: string;
  drop?: string[];
  query?: string[];
  htmlPointer?: boolean;
  negotiation?: boolean;
  assumePublic?: boolean;
  public?: string[];
}

export type Settings = Awaited<ReturnType<typeof settle>>;

export function folderAt(path: string, hint?: string): string {
  const folder = resolve(expandHome(path));
  if (!statOf(folder)?.isDirectory()) throw new ArdError(`${path} is not a folder`, hint);
  return realPath(folder);
}

function dataSet(name: string, file: string) {
  if (!/^[a-z][a-z0-9_-]{0,39}$/.test(name) || /^articles?(_|$)/.test(name) || !file)
    throw usageError(
      `--data needs NAME=FILE.json, with a short lower-case name other than "articles"`,
      "Example: --data talks=talks.json",
    );
  try {
    // Its own text is published, so that large numbers keep their digits.
    const text = readText(expandHome(file), LIMITS.manifestBytes);
    const value = parseJson(text);
    if (typeof value !== "object" || value === null) throw new ArdError("it holds neither a list nor an object");
    return { name, text, value };
  } catch (error) {
    throw new ArdError(`cannot read the data set ${file}: ${reasonOf(error)}`);
  }
}

/** Checks the options before anything is written. Each wins over the same setting under `site` in the project's config. */
export async function settle(built: string, options: PublishOptions) {
  const folder = folderAt(built, "Build the site first, and name the folder that it is built into.");
  if (isTooWide(folder)) throw new ArdError(`${folder} is a home or root folder, not a built site`);
  const projectDir = folderAt(options.projectDir ?? ".");
  const { site: config = {} } = await loadConfig(projectDir);
  const {
    url,
    target = "none",
    exclude = [],
    name,
    description,
    license,
    citation,
    originTrial,
    content,
    drop = [],
    htmlPointer = false,
    negotiation = false,
    assumePublic = false,
    public: publicPages = [],
  } = { ...config, ...options };
  if (!url)
    throw usageError(
      "the site's address is missing",
      "Give --url https://example.com, or site.url in ard.config.yaml.",
    );
  const host = hostFor(target, folder);
  if (!host)
    throw usageError(`unknown target ${JSON.stringify(target)}`, `Choose from: ${Object.keys(HOSTS).join(", ")}.`);
  const files = new Map([
    ...Object.entries(config.data ?? {}).map(([key, file]) => [key, resolve(projectDir, file)] as const),
    ...(options.data ?? []).map((pair) => [pair.replace(/=.*/s, ""), pair.replace(/^[^=]*=?/, "")] as const),
  ]);
  const [clash] = [...groupBy([...files.keys()], (key) => key.replace(/[-_]/g, "")).values()].filter(
    ({ length }) => length > 1,
  );
  if (clash) throw usageError(`the data sets ${clash.join(" and ")} would share an operation's name`, "Rename one.");
  const queries = unique((options.query ?? config.queries ?? []).map(oneLine).filter(Boolean));
  if (queries.length > MOST_QUERIES)
    throw usageError(
      `${queries.length} queries are given, and a catalog takes ${MOST_QUERIES} at most`,
      "Keep the most typical.",
    );
  for (const selector of [content ?? [], drop].flat()) selected(selector, { type: "root", children: [] });
  const skills = options.skills ?? (config.skills && resolve(projectDir, config.skills));
  return {
    folder,
    projectDir,
    url: checkBaseUrl(url, "--url"),
    target,
    host,
    exclude,
    assumePublic,
    publicPages,
    name,
    description,
    license,
    citation,
    originTrial,
    selectors: { content, drop },
    queries,
    htmlPointer,
    negotiation,
    skills: skills && folderAt(skills),
    data: [...files].map(([key, file]) => dataSet(key, file)),
  };
}
