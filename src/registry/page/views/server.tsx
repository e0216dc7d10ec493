import { useState } from "preact/hooks";
import type { Entry } from "../../../catalog/entry.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { EDITORS } from "../../../editors/mountable.ts";
import { EDITOR_NAMES, type EditorName, mountBlock, serverOf } from "../mount.ts";
import { Copyable, Section, WebLink } from "./parts.tsx";

/** `url` is the entry's own: the server's, or its card's. */
export function ServerDetails({ entry, record, url }: { entry: Entry; record: InspectRecord; url?: string }) {
  const [editor, setEditor] = useState<EditorName>("claude");
  const server = serverOf(entry, record);
  const address = server && "url" in server ? server.url : undefined;
  const tools = record.tools ?? entry.capabilities?.map((name) => ({ name, description: "" }));
  const { cwd = ".", settings, source } = record;
  const block = server ? mountBlock(editor, entry.displayName, server, record) : "";
  const config = source?.path ?? "its own config";
  return (
    <>
      <Section title="Address">{address && <pre>{address}</pre>}</Section>
      <Section title="Command">{!address && record.invoke && <pre>{record.invoke}</pre>}</Section>
      <Section title="Server card">{!server && url && <WebLink url={url} />}</Section>
      <Section title="Tools">
        {tools?.map(({ name, description }) => (
          <p key={name}>
            <code>{name}</code> {description}
          </p>
        )) ?? <p class="soft">The catalog does not list them.</p>}
      </Section>
      {server && (
        <Section title="Add it to an editor">
          <select
            aria-label="Editor"
            value={editor}
            onChange={(event) => setEditor(event.currentTarget.value as EditorName)}
          >
            {EDITOR_NAMES.map((name) => (
              <option key={name} value={name}>
                {EDITORS[name]?.title}: {EDITORS[name]?.project[0]}
              </option>
            ))}
          </select>
          <Copyable id="mount" text={block} />
          <small>
            {/<[^<>]+>/.test(block) && `Fill in each <blank> from ${config}: the catalog holds no literal value. `}
            {record.env && `It needs ${record.env.join(", ")}. `}
            {!settings &&
              `The catalog does not say what else it is given: copy any headers or variables from ${config}. `}
            {settings?.otherKeys && `Also set in ${config}: ${settings.otherKeys.join(", ")}. `}
            {block.includes(".../") && "Put your own folder in the place of each .../. "}
            {!address && cwd !== "." && cwd !== record.workspace && `It starts in ${cwd}.`}
          </small>
        </Section>
      )}
    </>
  );
}
