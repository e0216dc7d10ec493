import { useLayoutEffect, useState } from "preact/hooks";
import { addressOfRow, NO_ENTRY } from "../address.ts";
import { keepToken } from "../api.ts";
import { tryAgain } from "../health.ts";
import { isNarrow, searchBox } from "../keys.ts";
import { go, type } from "../navigation.ts";
import { loadsOf, reload, type State } from "../state.ts";
import { EntryPane } from "./entry.tsx";
import { Filters } from "./filters.tsx";
import { Notice } from "./parts.tsx";
import { Results } from "./results.tsx";

function SearchForm({ state: { address, pages } }: { state: State }) {
  const [first] = pages;
  // Enter may come before the rows for what was typed.
  const [entered, setEntered] = useState<typeof first>(undefined);
  const best = entered === first && first?.reply?.rows[0];
  useLayoutEffect(() => {
    if (!best) return;
    setEntered(undefined);
    queueMicrotask(() => go(addressOfRow(best)));
  }, [best]);
  useLayoutEffect(() => void (isNarrow() || searchBox()?.focus()), []);

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!isNarrow()) setEntered(first);
    else {
      // A phone's keyboard hides the results, and an entry would take their place.
      searchBox()?.blur();
      go(NO_ENTRY);
    }
  }
  return (
    <search>
      <form onSubmit={onSubmit}>
        <input
          id="query"
          type="search"
          aria-label="Search"
          placeholder="Describe the job, such as “back up the database”"
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="search"
          maxLength={1000}
          value={address.q ?? ""}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </form>
    </search>
  );
}

function Login({ wasRefused }: { wasRefused: boolean }) {
  const box = () => document.querySelector<HTMLInputElement>("#token");
  useLayoutEffect(() => box()?.focus(), []);
  function onSubmit(event: Event): void {
    event.preventDefault();
    keepToken(box()?.value.trim() ?? "");
    reload();
  }
  return (
    <form id="login" onSubmit={onSubmit}>
      <h2>This registry needs a token</h2>
      <label>
        Token <input id="token" type="password" autocomplete="off" pattern="\s*[!-~]+\s*" required />
      </label>
      <button type="submit">Continue</button>
      <p class="problem" role="alert">
        {wasRefused && "That token was refused."}
      </p>
    </form>
  );
}

/** What concerns the whole page. It stays in view. */
function Notices({ state }: { state: State }) {
  const { health, outage, revision } = state;
  const loads = loadsOf(state);
  const failing = health?.sources.filter(({ error }) => error) ?? [];
  if (loads.every(({ reply }) => !reply)) return null;
  // A request that failed says so in its own place.
  if (outage && !loads.some(({ failure }) => failure))
    return (
      <Notice action="Try again" onAct={tryAgain}>
        {outage.message} What you see may be out of date.
      </Notice>
    );
  return (
    <>
      {loads.some(({ reply }) => reply && reply.revision !== revision) && (
        <Notice action="Show the changes" onAct={reload}>
          The catalog has changed since this was loaded.
        </Notice>
      )}
      {failing.length > 0 && (
        <Notice action="Try again" onAct={tryAgain}>
          Entries of {failing.map(({ name, catalog }) => name ?? catalog).join(", ")} may be missing or out of date:{" "}
          {failing[0]?.error}.
        </Notice>
      )}
    </>
  );
}

export function App({ state }: { state: State }) {
  const { login, entry, address } = state;
  const title = [entry ? entry.reply?.entry?.displayName : address.q?.trim(), "ARD registry"]
    .filter(Boolean)
    .join(" · ");
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <>
      <header>
        <h1>
          <a class="home" href="./">
            ARD registry
          </a>
        </h1>
        {!login && <SearchForm state={state} />}
      </header>
      <div id="notices">
        <Notices state={state} />
      </div>
      {login ? (
        <Login wasRefused={login === "refused"} />
      ) : (
        <main class={entry ? "has-entry" : ""}>
          <section id="browse" aria-label="Results">
            <Filters state={state} />
            <Results state={state} />
          </section>
          <EntryPane state={state} />
        </main>
      )}
    </>
  );
}
