import { render } from "preact";
import { watchHealth } from "./health.ts";
import { onKey } from "./keys.ts";
import { followHistory } from "./navigation.ts";
import { begin, state } from "./state.ts";
import { App } from "./views/app.tsx";

const root = document.getElementById("page") as HTMLElement;
begin(() => render(<App state={state} />, root));
followHistory();
watchHealth();
addEventListener("keydown", onKey);
