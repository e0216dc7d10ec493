import type { FinderOptions } from "../../finder/open.ts";
import { usageError } from "../../util/errors.ts";
import { type Definition, examples, jsonOption, usingFinder, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";

interface Flags extends FinderOptions {
  remove?: boolean;
  json?: boolean;
}

export const define: Definition = (command) =>
  withCatalog(command)
    .description(
      "Stop withholding a SUSPECT entry that you have read and found honest. It holds for you alone, and until the text changes.",
    )
    .argument("[name]", "its name or identifier; without one, list what you trust")
    .option("--remove", "withhold it again")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard trust install-tools", "ard trust install-tools --remove"))
    .action(async (name: string | undefined, { remove, json, ...options }: Flags) => {
      const { hashOfText, saveTrustedTexts, trustedTexts } = await import("../../trust/trusted-texts.ts");
      const { suspicionsOf } = await import("../../trust/verdict.ts");
      const report = (fields: object, text: string) => (json ? printJson(fields) : print(text));
      const texts = trustedTexts();
      const trusted = [...new Set(Object.values(texts))];
      if (!name && remove) throw usageError("--remove needs a name", "ard trust lists what you trust.");
      if (!name) return report({ trusted }, trusted.join("\n") || "You trust no SUSPECT entry.");

      const find = () => usingFinder(options, (finder) => finder.unscreened(name));
      if (remove) {
        // Its entry may be gone by now.
        const identifier = trusted.includes(name) ? name : (await find()).entry.identifier;
        if (!trusted.includes(identifier))
          return report({ identifier, trusted: false }, `You did not trust ${identifier}.`);
        saveTrustedTexts(Object.fromEntries(Object.entries(texts).filter(([, each]) => each !== identifier)));
        return report({ identifier, trusted: false }, `You no longer trust ${identifier}.`);
      }
      const { entry, record } = await find();
      const [{ identifier }, findings] = [entry, suspicionsOf(entry, record)];
      if (!findings.length) return report({ identifier, trusted: false, findings }, `${identifier} is not withheld.`);
      saveTrustedTexts({ ...texts, [hashOfText(entry, record)]: identifier });
      report(
        { identifier, trusted: true, findings },
        `You now trust ${identifier}, though ${findings.join(", and ")}.\nIt is withheld again if that text${record?.source ? ` in ${record.source.path}` : ""} changes.`,
      );
    });
