import { asArray, asObject, asStrings, asText, type JsonObject } from "../../../util/json.ts";
import { lineAt } from "../../../util/text.ts";
import { finishTask, type Task } from "../../runners/shared/tasks.ts";

export type TargetKind = "bin" | "example";

export interface Target {
  kind: TargetKind;
  name: string;
  path?: string;
  features: string[];
}

export interface Manifest {
  name?: string;
  /** What other crates call its library. */
  library?: string;
  description?: string;
  targets: Target[];
  /** The kinds of target that Cargo is told not to look for. */
  notFound: TargetKind[];
  members?: string[];
}

export function manifestOf(document: JsonObject): Manifest {
  const own = asObject(document.package);
  const description = asText(own.description);
  const kinds: TargetKind[] = ["bin", "example"];
  return {
    name: asText(own.name),
    library: (asText(asObject(document.lib).name) ?? asText(own.name))?.replaceAll("-", "_"),
    description: description,
    targets: kinds.flatMap((kind) =>
      asArray(document[kind])
        .map(asObject)
        .map((target) => ({
          kind,
          name: asText(target.name) ?? "",
          path: asText(target.path),
          features: asStrings(target["required-features"]),
        })),
    ),
    notFound: kinds.filter((kind) => own[`auto${kind}s`] === false),
    members: document.workspace ? asStrings(asObject(document.workspace).members) : undefined,
  };
}

export function aliasesOf(document: JsonObject, text: string): Task[] {
  const table = Math.max(text.indexOf("[alias]"), 0);
  return Object.entries(asObject(document.alias)).map(([name, words]) =>
    finishTask({
      name,
      commands: [
        { text: `cargo ${asStrings(words).join(" ")}`, line: lineAt(text, text.indexOf(`\n${name}`, table) + 1) },
      ],
      forwards: {},
    }),
  );
}
