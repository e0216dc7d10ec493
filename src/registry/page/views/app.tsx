import { useLayoutEffect, useState } from "preact/hooks";
import { addressOfRow, NO_ENTRY } from "../address.ts";
import { refresh, tryAgain } from "../health.ts";
import { isNarrow, searchBox } from "../keys.ts";
import { go, type } from "../navigation.ts";
import { loadsOf, reload, type State, update } from "../state.ts";
import { currentToken, forgetToken, keepToken, tokenIn } from "../token.ts";
import { EntryPane } from "./entry.tsx";
import { Filters } from "./filters.tsx";
import { Jobs } from "./jobs.tsx";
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
  const [isRemembered, setRemembered] = useState(false);
  useLayoutEffect(() => box()?.focus(), []);
  function onSubmit(event: Event): void {
    event.preventDefault();
    const token = tokenIn(box()?.value ?? "");
    // A header cannot carry anything else.
    if (/^[!-~]+$/.test(token)) {
      keepToken(token, isRemembered);
      reload();
    } else update({ login: "refused" });
  }
  return (
    <form id="login" onSubmit={onSubmit}>
      <h2>This registry needs a token</h2>
      <label>
        Token <input id="token" type="password" autocomplete="off" required />
      </label>
      <label>
        <input
          type="checkbox"
          checked={isRemembered}
          onChange={(event) => setRemembered(event.currentTarget.checked)}
        />{" "}
        Remember it on this device, after the browser is closed
      </label>
      <button type="submit">Continue</button>
      <p class="problem" role="alert">
        {wasRefused && "That token was refused."}
      </p>
    </form>
  );
}

function signOut(): void {
  forgetToken();
  reload();
}

/** What concerns the whole page. It stays in view. */
function Notices({ state }: { state: State }) {
  const { health, outage, revision } = state;
  const loads = loadsOf(state);
  const failing = health?.sources.filter(({ error }) => error) ?? [];
  // With nothing from the registry on the screen, each request tells of its failure in its own place.
  if (loads.every(({ reply, failure }) => !reply && (failure?.isTemporary ?? true))) return null;
  if (outage)
    return (
      <Notice action="Try again" onAct={tryAgain}>
        {outage.message} What you see may be out of date.
      </Notice>
    );
  return (
    <>
      {loads.some(({ reply }) => reply && reply.revision !== revision) && (
        <Notice action="Show the changes" onAct={refresh}>
          The catalog has changed since this was loaded.
        </Notice>
      )}
      {failing.length > 0 && (
        <Notice action="Try again" onAct={refresh}>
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
        {!login && currentToken() && (
          <button type="button" onClick={signOut}>
            Forget the token
          </button>
        )}
      </header>
      <div id="notices">
        <Notices state={state} />
      </div>
      {login ? (
        <Login wasRefused={login === "refused"} />
      ) : (
        <main class={entry ? "has-entry" : ""}>
          <section id="browse" aria-label="Results" tabIndex={-1}>
            <Filters state={state} />
            {isNarrow() && <Jobs state={state} />}
            <Results state={state} />
          </section>
          <EntryPane state={state} />
        </main>
      )}
    </>
  );
}
