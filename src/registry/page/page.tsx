import { render } from "preact";
import { keepingFocus } from "./focus.ts";
import { watchHealth } from "./health.ts";
import { narrowScreen, onKey } from "./keys.ts";
import { followHistory } from "./navigation.ts";
import { begin, reload, state, update } from "./state.ts";
import { shareToken } from "./token.ts";
import { App } from "./views/app.tsx";

const root = document.getElementById("page") as HTMLElement;
begin(() => keepingFocus(() => render(<App state={state} />, root)));
shareToken(reload);
followHistory();
watchHealth();
addEventListener("keydown", onKey);
narrowScreen.addEventListener("change", () => update());
