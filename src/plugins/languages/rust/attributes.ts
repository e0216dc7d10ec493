import { wordsOfName } from "../../../util/text.ts";
import { unescaped } from "../shared/outline.ts";
import type { SyntaxNode } from "../shared/tree-sitter.ts";

/** An item, a field or a variant, with what stands above it. */
export interface Member {
  node: SyntaxNode;
  doc: string;
  /** clap's settings, each with the source of its value, which is empty for a bare one. */
  settings: Map<string, string>;
}

function addSettings(tokens: SyntaxNode, settings: Map<string, string>): void {
  const { text, startIndex, endIndex, children } = tokens;
  let from = 1;
  for (const end of [...children.flatMap((each) => (each.type === "," ? each.startIndex : [])), endIndex - 1]) {
    const written = text
      .slice(from, end - startIndex)
      .replace(/^[ \t]*\/\/.*$/gm, "")
      .trim();
    const [, key, assigned, called] = written.match(/^(\w+)\s*(?:=\s*(.*)|\((.*)\))?$/s) ?? [];
    const value = (assigned ?? called ?? "").trim();
    if (key) settings.set(key, /alias/.test(key) ? `${settings.get(key) ?? ""} ${value}` : value);
    from = end - startIndex + 1;
  }
}

export function membersOf(parent: SyntaxNode | null | undefined): Member[] {
  const members: Member[] = [];
  let [doc, settings, isLeftOut] = ["", new Map<string, string>(), false];
  for (const node of parent?.namedChildren ?? []) {
    const { type } = node;
    if (type.endsWith("comment")) {
      const { text } = node;
      if (/^\/\/\/(?!\/)|^\/\*\*/.test(text)) doc += `${text.replace(/^\/\/\/ ?|^\/\*\*|\*\/$/g, "").trimEnd()}\n`;
    } else if (type === "attribute_item") {
      const { text } = node;
      const tokens =
        /^#\[(clap|command|arg|value|group|structopt)\(/.test(text) &&
        node.firstNamedChild?.childForFieldName("arguments");
      if (tokens) addSettings(tokens, settings);
      isLeftOut ||= /^#\[cfg\((windows|test|not\(unix\))\)\]/.test(text);
    } else if (type !== "visibility_modifier") {
      if (!isLeftOut && !settings.has("skip")) members.push({ node, doc, settings });
      [doc, settings, isLeftOut] = ["", new Map(), false];
    }
  }
  return members;
}

/** The text of a string or character literal. */
export function literalOf(source: string | undefined): string | undefined {
  const quoted = source?.match(/^"(.*)"(?:\.\w+\(\))?$|^'(.)'$/s);
  return quoted ? unescaped(quoted[1] ?? quoted[2] ?? "") : source?.match(/^r(#*)"(.*)"\1$/s)?.[2];
}

export const literalsIn = (source = "") => [...source.matchAll(/"([^"]*)"/g)].map(([, text = ""]) => text);

export const isOn = ({ settings }: Member, key: string) => settings.get(key) === "" || settings.get(key) === "true";

/** A Rust name as `rename_all` spells it. */
export function renamed(written: string, style: string | undefined): string {
  const name = written.replace(/^r#/, "");
  const words = wordsOfName(name.replace(/([a-z\d])([A-Z])/g, "$1_$2"));
  const capitalised = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const styles: Record<string, string> = {
    verbatim: name,
    snake: words.join("_"),
    screamingsnake: words.join("_").toUpperCase(),
    lower: words.join(""),
    upper: words.join("").toUpperCase(),
    pascal: capitalised.join(""),
    camel: [words[0], ...capitalised.slice(1)].join(""),
  };
  return (
    styles[
      literalOf(style)
        ?.toLowerCase()
        .replace(/[-_]|case$/g, "") ?? ""
    ] ?? words.join("-")
  );
}
