import { ArdError } from "./errors.ts";
import { asObject, type JsonObject } from "./json.ts";

/** For the many YAML files of a scan, with a quick parser. An error gives the line and never the text there. */
export async function parseYaml(text: string, document: "first" | "last" = "first"): Promise<JsonObject> {
  const { loadAll, YAMLException, CORE_SCHEMA, mergeTag } = await import("js-yaml");
  try {
    // Tags such as Compose's `!reset` mean nothing here.
    const untagged = text.replace(/([:-]) +!(?:reset|override|reference)\b/g, "$1");
    // The tools that own these files take a list's closing bracket under its key, which YAML forbids.
    const plain = untagged.replace(/^(?= *\],? *$)/gm, " ");
    return asObject(
      loadAll(plain, { json: true, schema: CORE_SCHEMA.withTags(mergeTag) })
        .filter(Boolean)
        .at(document === "last" ? -1 : 0),
    );
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new ArdError(`not valid YAML${error.mark ? ` (line ${error.mark.line + 1})` : ""}`);
  }
}
