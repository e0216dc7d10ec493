import { dirname, resolve } from "node:path";
import { DEFAULT_CATALOG } from "../catalog/entry.ts";
import { checkHost } from "../catalog/identifier.ts";
import { locate } from "../finder/locate.ts";
import type { SemanticOptions } from "../finder/open.ts";
import { isLoopback } from "../net/addresses.ts";
import { checkAddress } from "../net/fetch.ts";
import { usageError } from "../util/errors.ts";
import { statOf } from "../util/files.ts";
import { expandHome } from "../util/paths.ts";
import { checkBaseUrl, isHttp, parseUrl, toUri } from "../util/url.ts";
import { checkNames, distinctSources, type Source, splitName } from "./sources/names.ts";

export interface RegistryFlags extends SemanticOptions {
  catalog?: string[];
  ingest?: string[];
  upstreams?: string[];
  allowOrigin?: string[];
  host: string;
  port: number;
  domain: string;
  publicUrl?: string;
  token?: string;
  public?: boolean;
  /** In seconds, as is `peerTimeout`. */
  refresh: number;
  peerTimeout: number;
  quiet?: boolean;
}

export type Settings = Awaited<ReturnType<typeof settle>>;

const isUnnamedAddress = (text: string) => /^[^=]*[?]|^[\w.-]+\/[^=]*=[^.:]*$/.test(text);
const isUnnamedPath = (text: string) => Boolean(statOf(text) ?? (dirname(text).includes("=") && statOf(dirname(text))));

/** A peer's base address, whether it was given as that or as its search endpoint. */
function peersIn(lists: string[], warn: (message: string) => void): Source[] {
  const written = lists
    .flatMap((list) => list.split(","))
    .map((each) => each.trim())
    .filter(Boolean);
  return written.flatMap((text, index) => {
    const { given, location } = splitName(text, isUnnamedAddress);
    const url = parseUrl(location);
    if (isHttp(url))
      return { given, location: toUri(new URL(url.pathname, url.origin)).replace(/(\/search)?\/*$/, "") };
    warn(`upstream ${index + 1} is left out: it is not an http address`);
    return [];
  });
}

function siteAt(text: string): Source {
  const { given, location } = splitName(text, isUnnamedAddress);
  return { given, location: checkAddress(location, "--ingest").href };
}

function catalogAt(text: string): Source {
  const { given, location } = splitName(text, isUnnamedPath);
  return { given, location: resolve(expandHome(location)) };
}

export async function settle(flags: RegistryFlags, warn: (message: string) => void) {
  const token = flags.token ?? process.env.ARD_REGISTRY_TOKEN;
  if (token !== undefined && !token.trim())
    throw usageError("the token is empty", "Give a real one, or leave out --token and unset ARD_REGISTRY_TOKEN.");
  if (token && !/^[!-~]+$/.test(token.trim()))
    throw usageError("the token holds a space, or a character that no header can carry");
  if (!isLoopback(flags.host) && !token && !flags.public)
    throw usageError(
      `--host ${flags.host} can be reached by others`,
      "Set ARD_REGISTRY_TOKEN or --token, or add --public to serve everybody.",
    );
  const sites = distinctSources((flags.ingest ?? []).map(siteAt));
  const peers = distinctSources(peersIn(flags.upstreams ?? [], warn));
  const publicUrl = flags.publicUrl && checkBaseUrl(flags.publicUrl, "--public-url").slice(0, -1);
  const isPrivate = isLoopback(flags.host) && !publicUrl;
  const usual = flags.catalog || sites.length ? undefined : await locate({});
  const catalogs = distinctSources((flags.catalog ?? (usual ? [usual.catalog ?? DEFAULT_CATALOG] : [])).map(catalogAt))
    // Others are shown no file that its owner has not put into the catalog.
    .map((catalog) => ({ ...catalog, foundIn: isPrivate ? usual?.foundIn : undefined }));
  checkNames([...catalogs, ...sites, ...peers]);
  return {
    catalogs,
    sites,
    peers,
    /** The only origins on a private network that are ever fetched. */
    named: [...[...sites, ...peers].map(({ location }) => location), ...(flags.allowOrigin ?? [])].map(
      (address) => checkAddress(address, "--allow-origin").origin,
    ),
    domain: checkHost(flags.domain),
    publicUrl,
    token: token?.trim(),
    isLoopback: isLoopback(flags.host),
    /** Only this machine's own users can ask, so inspect may say where a checkout lies. */
    showsPaths: isPrivate,
    refreshMs: flags.refresh * 1000,
    peerTimeoutMs: flags.peerTimeout * 1000,
  };
}
