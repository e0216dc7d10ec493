import { useLayoutEffect, useRef } from "preact/hooks";
import { effectsOfCommand } from "../../../catalog/effects.ts";
import type { Entry } from "../../../catalog/entry.ts";
import type { InspectRecord } from "../../../catalog/record.ts";
import type { EntryReply, Row, SourceFacts } from "../../page-data/replies.ts";
import { entryKey, NO_ENTRY } from "../address.ts";
import { isNarrow, listPane, rowLinks, searchBox } from "../keys.ts";
import { type State, update } from "../state.ts";
import { CommandForm, chosenCommand } from "./command-form.tsx";
import { describeEffects, EffectWarnings } from "./effects.tsx";
import { Jobs } from "./jobs.tsx";
import { Awaited, Link, Section, WebLink } from "./parts.tsx";
import { originOf, Rows } from "./results.tsx";
import { ServerDetails } from "./server.tsx";
import { SkillDetails } from "./skill.tsx";

/** An `/inspect` link is a registry's stand-in for an address, and none of the entry's own. */
const ownUrlOf = ({ url }: Entry) => (url && !/\/inspect\?identifier=/.test(url) ? url : undefined);

function Withheld({ row, findings }: { row: Row; findings?: string[] }) {
  return (
    <Section title="What to do">
      {findings && <p class="problem">What was found: {findings.join("; ")}.</p>}
      <p>
        Read {row.path ? <code>{row.path}</code> : "its source"} in {row.repository} yourself before you let an agent
        use it.
      </p>
      {!row.isFromPeer && (
        <p>
          If it is harmless, whoever runs this registry can show it again with <code>ard trust {row.name}</code> in its
          checkout.
        </p>
      )}
    </Section>
  );
}

function Variables({ names, required = [] }: { names: string[]; required?: string[] }) {
  const others = names.filter((name) => !required.includes(name));
  return (
    <div id="variables">
      {required.length > 0 && (
        <p>
          Required: <code>{required.join(", ")}</code>
        </p>
      )}
      {others.length > 0 && (
        <p>
          Not known to be required: <code>{others.join(", ")}</code>
        </p>
      )}
    </div>
  );
}

function CommandDetails({ state, record, facts }: { state: State; record: InspectRecord; facts?: SourceFacts }) {
  const { invoke, env, after, examples, usageText } = record;
  const effects = effectsOfCommand(record, chosenCommand(state)?.split(" "));
  return (
    <>
      <EffectWarnings effects={effects} />
      <Section title="Run this first">{after && <pre>{after.join("\n")}</pre>}</Section>
      <Section title={invoke ? "Command" : "Arguments"}>
        <CommandForm state={state} record={record} facts={facts} />
      </Section>
      <Section title="Effects">{describeEffects(effects)}</Section>
      <Section title="Environment variables">
        {env && <Variables names={env} required={facts?.requiredVariables} />}
      </Section>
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
    return <CommandDetails state={state} record={record} facts={reply.facts} />;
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
  const isWithheld = entry.verdict === "SUSPECT";
  return (
    <>
      <h2>{entry.displayName}</h2>
      <small>{[originOf(row), row.path].filter(Boolean).join(" · ")}</small>
      <p>{isWithheld ? row.description : entry.description}</p>
      {isWithheld && <Withheld row={row} findings={reply.findings} />}
      {problem && <p class="problem">{problem}</p>}
      {[note, record?.stale].map(
        (text) =>
          text && (
            <p key={text} class="soft">
              {text}
            </p>
          ),
      )}
      {record && !isWithheld && <Details state={state} reply={reply} row={row} entry={entry} record={record} />}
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
        const isLost = [document.body, pane.current, listPane()].includes(document.activeElement as HTMLElement);
        if (state.entry || !isLost) return;
        if (row?.isConnected) row.focus();
        else (isNarrow() ? listPane() : searchBox())?.focus({ preventScroll: true });
      });
  }, [key]);

  return (
    <article id="entry" ref={pane} tabIndex={-1} aria-label="Entry">
      {!load && !isNarrow() && <Jobs state={state} />}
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
