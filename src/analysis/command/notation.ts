import type { Draft } from "./command.ts";

/** An option in the notation that commander, cac and sade share: `-o, --output <file>`. */
export function optionOf(notation: string): Draft {
  const [, bracket, inner = ""] = notation.match(/([<[])(.*?)[>\]]/) ?? [];
  const flags = notation.replace(/[<[].*/, "").match(/(?<![^\s,|])-[^\s,|=]+/g) ?? [];
  const isMany = inner.includes("...");
  const nargs = bracket === "[" ? (isMany ? "*" : "?") : isMany ? "+" : undefined;
  return { flags, takesValue: bracket !== undefined, type: bracket ? "string" : "boolean", nargs };
}

/** A command in the same notation: `copy <source> [targets...]`. */
export function signatureOf(notation: string): { words: string[]; positionals: Draft[] } {
  const positionals = [...notation.matchAll(/([<[])(.*?)[>\]]+(\.\.\.)?/g)].map(
    ([whole, bracket, inner = ""]): Draft => {
      const required = bracket === "<";
      const nargs = whole.includes("..") ? (required ? "+" : "*") : required ? undefined : "?";
      return { name: inner.replace(/\.{2,}|[<[]/g, "").trim(), required, nargs };
    },
  );
  return { words: notation.replace(/[<[].*/s, "").match(/\S+/g) ?? [], positionals };
}
