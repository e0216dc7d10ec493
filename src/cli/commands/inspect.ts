import { InvalidArgumentError, Option } from "commander";
import { SHELLS, type Shell } from "../../inspect/terminal.ts";
import { ArdError } from "../../util/errors.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { pastable } from "../commands-view.ts";
import { type CatalogFlags, type Definition, examples, jsonOption, usingCatalogs, withRegistry } from "../options.ts";
import { print, printJson, tell, warn } from "../output.ts";

interface Flags extends CatalogFlags {
  cwd?: string;
  schema?: boolean;
  all?: boolean;
  values?: JsonObject;
  shell?: Shell;
  json?: boolean;
}

function jsonObject(text: string): JsonObject {
  try {
    const value: unknown = JSON.parse(text);
    if (isObject(value)) return value;
  } catch {
    // Reported below.
  }
  throw new InvalidArgumentError(`It must be a JSON object, such as '{"format": "zip"}'.`);
}

const isUnknown = (error: unknown) => error instanceof ArdError && error.kind === "not-found";

export const define: Definition = (command) =>
  withRegistry(command)
    .description("Show how to run one entry, or build a checked command line for it.")
    .argument("<name>", "an entry's name, path or identifier, or its command")
    .argument("[subcommand...]", "one of its subcommands")
    .option("--values <json>", "check these values, by the arguments' keys, and print the command line", jsonObject)
    .option("--cwd <folder>", "the command's folder, where several have its name")
    .addOption(new Option("--shell <shell>", "quote for this shell, in place of the system's").choices(SHELLS))
    .option("--all", "also describe the flags that it inherits")
    .option("--schema", "print the arguments as a JSON Schema")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard inspect backup", `ard inspect backup dump --values '{"format": "zip"}'`))
    .action((name: string, subcommand: string[], { schema, values, cwd, shell, json, all, ...options }: Flags) =>
      usingCatalogs(options, async (finder) => {
        const place = { cwd, repository: options.repository };
        const request = { schema, values, shell, all: Boolean(all || json), ...place };
        const failure = subcommand.length
          ? await finder.inspect(name, place).then(
              () => undefined,
              (error: unknown) => error,
            )
          : undefined;
        // A command may be typed without quotes, and then its words are no subcommands.
        const reply = failure
          ? await finder.inspect([name, ...subcommand].join(" "), { ...request, command: [] }).catch((error) => {
              // Where only the name is known, as when two repositories have it, its own error says more.
              throw isUnknown(error) && !isUnknown(failure) ? failure : error;
            })
          : await finder.inspect(name, { ...request, command: subcommand });
        if (json) return printJson(reply);
        if (reply.notice) warn(reply.notice);
        if ("usage" in reply)
          return schema ? printJson(reply.inputSchema) : print((await import("../help-page.ts")).helpPage(reply));
        for (const warning of reply.warnings ?? []) warn(warning);
        // Scripts read the command line from a pipe, and expect it alone.
        if (process.stdout.isTTY) return print(pastable(reply.commandLine, reply.cwd, shell));
        if (reply.cwd !== process.cwd()) tell(`Run it in ${reply.cwd === "." ? "the repository's root" : reply.cwd}`);
        print(reply.commandLine);
      }),
    );
