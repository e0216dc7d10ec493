import { parseJson } from "../../catalog/parse.ts";
import { type Fetched, type FetchOptions, fetchWithin, shownUrl } from "../../net/fetch.ts";
import { type Row, runCheck } from "../../util/checks.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { asObject, type JsonObject } from "../../util/json.ts";
import { isHttp, parseUrl } from "../../util/url.ts";

export const REPUBLISH = "Run ard publish after each build, with the site's real --url, and deploy the whole folder.";
const SAMPLE_SIZE = 20;

/** Evenly spread, so that a large site is not fetched whole. */
export const sampleOf = <Item>(items: Item[]) =>
  items.filter((_, index) => index % Math.ceil(items.length / SAMPLE_SIZE) === 0);

export function demand(holds: unknown, problem: string, hint?: string): asserts holds {
  if (!holds) throw new ArdError(problem, hint);
}

export function demandSame(what: string, declared: string[], actual: string[]): void {
  const [missing, extra] = [
    declared.filter((name) => !actual.includes(name)),
    actual.filter((name) => !declared.includes(name)),
  ];
  const parts = [
    missing.length && `the catalog names ${missing.join(", ")}, which ${what} lacks`,
    extra.length && `${what} has ${extra.join(", ")}, which the catalog does not name`,
  ];
  demand(!missing.length && !extra.length, parts.filter(Boolean).join("; "));
}

/** One agent's visit to a site: what it fetched, and how each check went. */
export class Visit {
  readonly rows: Row[] = [];
  /** Private addresses that the site names are fetched only at these origins. */
  readonly named: string[];
  private readonly replies = new Map<string, Promise<Fetched>>();

  constructor(address: URL) {
    this.named = [address.origin];
  }

  fetch(url: URL, options?: FetchOptions): Promise<Fetched> {
    return fetchWithin(url, { named: this.named, ...options, headers: { accept: "*/*", ...options?.headers } });
  }

  readonly get = (url: URL): Promise<Fetched> => {
    const reply = this.replies.get(url.href) ?? this.fetch(url);
    this.replies.set(url.href, reply);
    return reply;
  };

  /** An address that the site declares, which must give the file and not a page that stands in for every path. */
  async resolve(address: unknown, base?: URL, { mayBeAPage = false } = {}): Promise<Fetched> {
    const url = parseUrl(String(address), base);
    demand(isHttp(url), `${String(address).slice(0, 100)} is no http address`);
    const reply = await this.get(url);
    demand(reply.status === 200, `${shownUrl(url)} answers ${reply.status}`);
    demand(
      mayBeAPage || !/^\s*<(!doctype html|html)/i.test(reply.text),
      `${shownUrl(url)} gives an HTML page in place of the file`,
    );
    return reply;
  }

  async json(address: unknown, base?: URL): Promise<JsonObject> {
    const { url, text } = await this.resolve(address, base);
    try {
      return asObject(parseJson(text));
    } catch (error) {
      throw new ArdError(`${shownUrl(url)} is ${reasonOf(error)}`);
    }
  }

  /** Tells whether it passed. */
  async check(
    name: string,
    fix: string,
    work: () => string | Promise<string>,
    status?: Row["status"],
  ): Promise<boolean> {
    const row = await runCheck(name, fix, work, status);
    this.rows.push(row);
    return row.status === "ok";
  }

  skip(check: string, detail: string): void {
    this.rows.push({ check, status: "SKIP", detail });
  }
}
