import { basename, join } from "node:path";

/** The catalog and the sidecar that ard-kit 0.23 writes for these shell scripts. */
export function ardKitFiles(workspace, paths) {
  const entries = paths.map((path) => ({
    identifier: `urn:air:localhost:script:${path.replaceAll("/", ":")}`,
    type: "application/vnd.ard-kit.script+json",
    displayName: basename(path, ".sh"),
    description: `The script ${path}`,
    url: `file://${join(workspace, path)}`,
    metadata: { keywords: "", invoke: `bash ${path}`, path, workspace, docstring: "" },
  }));
  const records = entries.map(({ identifier, description, metadata: { invoke } }) => [
    identifier,
    { invoke, description, arguments: [], workspace },
  ]);
  const host = { displayName: "Local Scripts", identifier: "did:web:localhost" };
  return {
    "ai-catalog.json": { specVersion: "1.0", host, entries },
    "ai-catalog.inspect.json": Object.fromEntries(records),
  };
}
