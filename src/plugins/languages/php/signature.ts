import type { Draft } from "../../../analysis/command/command.ts";

/** The arguments of an Artisan signature, such as `mail:send {user?} {--Q|queue=low : Where it waits}`. */
export function argumentsOfSignature(signature: string): Draft[] {
  return [...signature.matchAll(/\{([^{}]*)\}/g)].map(([, token = ""]): Draft => {
    const [spec = "", ...words] = token.trim().split(/(?<!\s)\s+:\s+/);
    const help = words.join(" : ");
    const [, dashes, names = "", marks = "", given] = spec.match(/^(-{2,})?([^=?*]*)([=?*]*)(.*)$/s) ?? [];
    const isList = marks.includes("*");
    const fallback = given ? (isList ? given.split(/, ?/) : given) : undefined;
    if (!dashes) {
      const required = !/[=?]/.test(marks);
      return {
        name: names.trim(),
        help,
        required,
        default: fallback,
        nargs: isList ? (required ? "+" : "*") : required ? undefined : "?",
      };
    }
    const flags = names.split("|").map((name, at, all) => (at === all.length - 1 ? "--" : "-") + name.trim());
    const takesValue = marks.includes("=");
    return {
      flags,
      help,
      takesValue,
      type: takesValue ? "string" : "boolean",
      default: fallback,
      repeats: isList || undefined,
    };
  });
}
