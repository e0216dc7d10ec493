import { wordsOfName } from "../util/text.ts";
import { REDACTED } from "./placeholders.ts";
import { isSecretName } from "./secret-names.ts";

/** A command's hidden secrets as blanks to fill, such as `<token>`. Each is named after the flag or variable before it. */
export function withBlanks(command: string): string {
  const used = new Map<string, number>();
  return command.replace(new RegExp(REDACTED, "g"), (_, offset: number) => {
    const before = command.slice(Math.max(offset - 60, 0), offset);
    const label = before.match(/([A-Za-z][\w-]*)["']?[ =:]+["']?$/)?.[1] ?? "";
    const isPassword = /(\s-[pP] ?|:\/\/[^\s/]*:|-u \S+:)["']?$/.test(before);
    const guessed = /(\s-t|Bearer|token) ?["']?$/i.test(before) ? "token" : "secret";
    const name = isSecretName(label) ? wordsOfName(label).join("-") : isPassword ? "password" : guessed;
    const count = (used.get(name) ?? 0) + 1;
    used.set(name, count);
    return `<${name}${count > 1 ? count : ""}>`;
  });
}
