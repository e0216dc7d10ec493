import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry } from "../../../catalog/entry.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import { effectsInWords } from "../../../inspect/effects.ts";
import type { EntryReply, Row } from "../../page-data/replies.ts";
import { entryKey, NO_ENTRY } from "../address.ts";
import { isNarrow, rowLinks, searchBox } from "../keys.ts";
import { type State, update } from "../state.ts";
import { CommandForm } from "./command-form.tsx";
import { Awaited, Link, Section, WebLink } from "./parts.tsx";
import { originOf, Rows } from "./results.tsx";
import { ServerDetails } from "./server.tsx";

/** An `/inspect` link is a registry's stand-in for an address, and none of the entry's own. */
const ownUrlOf = ({ url }: Entry) => (url && !/\/inspect\?identifier=/.test(url) ? url : undefined);

function SkillDetails({ row, url, instructions }: { row: Row; url?: string; instructions?: string }) {
  return (
    <Section title="Instructions">
      {url && (
        <p>
          <WebLink url={url} />
        </p>
      )}
      {instructions && <pre id="instructions">{instructions}</pre>}
      {!url && !instructions && (
        <p>
          This registry does not have the file. Read <code>{row.path ?? "SKILL.md"}</code> in your checkout of{" "}
          {row.repository}.
        </p>
      )}
    </Section>
  );
}

function CommandDetails({ state, record }: { state: State; record: InspectRecord }) {
  const { invoke, effects, env, examples, usageText } = record;
  return (
    <>
      <Section title={invoke ? "Command" : "Arguments"}>
        <CommandForm state={state} record={record} />
      </Section>
      <Section title="Effects">
        {effectsInWords(effects) ?? "None found, which does not mean that it has none."}
      </Section>
      <Section title="Variables">{env && <code>{env.join(", ")}</code>}</Section>
      <Section title="Examples">
        {examples?.map(({ commandLine, path, line }) => (
          <div key={commandLine}>
            <pre>{commandLine}</pre>
            <small>{`${path}:${line}`}</small>
          </div>
        ))}
      </Section>
      <Section title="Its own usage text">{usageText && <pre>{usageText}</pre>}</Section>
    </>
  );
}

function Details({
  state,
  reply,
  row,
  entry,
  record,
}: {
  state: State;
  reply: EntryReply;
  row: Row;
  entry: Entry;
  record: InspectRecord;
}) {
  const url = ownUrlOf(entry);
  if (row.kind === "skill") return <SkillDetails row={row} url={url} instructions={reply.instructions} />;
  if (row.kind === "mcp") return <ServerDetails entry={entry} record={record} url={url} />;
  if (record.invoke || record.arguments.length || record.commands)
    return <CommandDetails state={state} record={record} />;
  return <Section title="Address">{url && <WebLink url={url} />}</Section>;
}

function EntryView({ state, reply }: { state: State; reply: EntryReply }) {
  const { candidates, entry, record, problem } = reply;
  const [row] = candidates;
  if (!entry || !row)
    return (
      <>
        <h2>Which one do you mean?</h2>
        <p>Several repositories have an entry with this link's identifier.</p>
        <Rows rows={candidates} />
      </>
    );
  // A peer is only asked with words, so its tags narrow the search that found it.
  const q = row.isFromPeer ? state.address.q : "";
  // The note of an entry that has no record is for agents.
  const note = "source" in (record ?? {}) || record?.invoke ? record?.note : undefined;
  return (
    <>
      <h2>{entry.displayName}</h2>
      <small>{[originOf(row), row.path].filter(Boolean).join(" · ")}</small>
      <p>{entry.description}</p>
      {problem && <p class="problem">{problem}</p>}
      {[note, record?.stale].map(
        (text) =>
          text && (
            <p key={text} class="soft">
              {text}
            </p>
          ),
      )}
      {record && <Details state={state} reply={reply} row={row} entry={entry} record={record} />}
      <Section title="Tags">
        {entry.tags?.length ? (
          <div class="chips">
            {entry.tags.map((tag) => (
              <Link key={tag} class="chip" to={{ q, kind: "", tag, ...NO_ENTRY }}>
                #{tag}
              </Link>
            ))}
          </div>
        ) : null}
      </Section>
      <Section title="Identifier">
        <code>{entry.identifier}</code>
      </Section>
    </>
  );
}

export function EntryPane({ state }: { state: State }) {
  const { entry: load, address } = state;
  const pane = useRef<HTMLElement>(null);
  const key = load && entryKey(address);

  // An entry opens at its top, and closing it goes back to its row.
  useLayoutEffect(() => {
    if (!key) return undefined;
    const row = rowLinks().find((link) => link.ariaCurrent === "true");
    pane.current?.focus({ preventScroll: true });
    (isNarrow() ? window : pane.current)?.scrollTo(0, 0);
    return () =>
      queueMicrotask(() => {
        const isLost = document.activeElement === document.body || document.activeElement === pane.current;
        if (!state.entry && isLost) (row?.isConnected ? row : isNarrow() ? undefined : searchBox())?.focus();
      });
  }, [key]);

  return (
    <article id="entry" ref={pane} tabIndex={-1} aria-label="Entry">
      {load && (
        <>
          <Link class="back" to={NO_ENTRY}>
            ← Results
          </Link>
          {load.reply ? (
            <EntryView key={key} state={state} reply={load.reply} />
          ) : (
            <Awaited load={load} onRetry={() => update({ entry: undefined })} />
          )}
        </>
      )}
    </article>
  );
}
