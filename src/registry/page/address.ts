import type { FilterName, Row } from "../page-data/replies.ts";

/** Where the reader is. It is the page's query string, so it can be shared and gone back to. */
export type Address = Partial<Record<"q" | FilterName | "entry" | "peer" | "command", string>>;

export const NO_ENTRY: Address = { entry: "", peer: "", command: "" };
export const NO_FILTER: Address = { repository: "", kind: "", tag: "" };

export const addressNow = (): Address => Object.fromEntries(new URLSearchParams(location.search));

export const queryString = (parameters: Record<string, string | undefined>) =>
  new URLSearchParams(Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, value]] : []))).toString();

export const hrefOf = (address: Address) => (queryString(address) ? `?${queryString(address)}` : location.pathname);

export const addressOfRow = ({ identifier, repository, isFromPeer, command }: Row): Address => ({
  entry: identifier,
  peer: isFromPeer ? repository : "",
  command: command ?? "",
});

/** Two peers may use one identifier. */
export const entryKey = ({ entry, peer }: Address) => `${peer ?? ""} ${entry ?? ""}`;
