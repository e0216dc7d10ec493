import { ArdError } from "./errors.ts";
import { asObject, type JsonObject } from "./json.ts";
import { lineAt } from "./text.ts";

/** A CI file may use one anchor in hundreds of jobs, which the default of 100 takes for an attack on memory. */
const MOST_ALIASES = 10_000;

/** Reads a YAML file as leniently as the tool that owns it. An error gives the line and never the text there. */
export async function parseYaml(text: string, which: "first" | "last" = "first"): Promise<JsonObject> {
  const { parseAllDocuments } = await import("yaml");
  // Tags such as Compose's `!reset` mean nothing here.
  const untagged = text.replace(/([:-]) +!(?:reset|override|reference)\b/g, "$1");
  const documents = parseAllDocuments(untagged, {
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new ArdError(`not valid YAML (line ${lineAt(untagged, error.pos[0])})`);
  try {
    const values = documents.map((document): unknown => document.toJS({ maxAliasCount: MOST_ALIASES }));
    return asObject(values.filter(Boolean).at(which === "last" ? -1 : 0));
  } catch {
    throw new ArdError("not valid YAML (an alias or a merge cannot be resolved)");
  }
}
