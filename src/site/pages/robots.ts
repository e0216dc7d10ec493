import { escapeRegExp } from "../../util/text.ts";

const decoded = (path: string) =>
  Buffer.from(path)
    .toString("latin1")
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** Tells whether robots.txt keeps every crawler from a path. The longest rule wins, and Allow wins a tie (RFC 9309). */
export function disallowedBy(robots: string): (path: string) => boolean {
  const rules: { pattern: RegExp; length: number; allows: boolean }[] = [];
  let [isForAll, isInRules] = [false, true];
  for (const [, field = "", value = ""] of robots.matchAll(
    /^[ \t\ufeff]*(user-agent|allow|disallow)[ \t]*:[ \t]*([^\s#]*)/gim,
  )) {
    const isAgent = /^user/i.test(field);
    if (isAgent) isForAll = value === "*" || (isForAll && !isInRules);
    isInRules = !isAgent;
    if (isAgent || !isForAll || !value) continue;
    const parts = value
      .replace(/\$$/, "")
      .split(/\*+/)
      .map((part) => escapeRegExp(decoded(part)));
    const pattern = new RegExp(`^${parts.join(".*")}${value.endsWith("$") ? "$" : ""}`);
    rules.push({ pattern, length: value.length, allows: /^allow/i.test(field) });
  }
  rules.sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
  return (path) => rules.find(({ pattern }) => pattern.test(decoded(path)))?.allows === false;
}
