// The token lasts as long as a tab that has it, unless the reader asks to keep it. It is in no cookie, which a browser
// would also send to every other port of this host.

/** Registries behind one proxy share an origin. */
const KEY = `ard-token ${location.pathname}`;
const otherTabs = new BroadcastChannel(KEY);

export const currentToken = () => localStorage.getItem(KEY) ?? sessionStorage.getItem(KEY);

function dropToken(): void {
  localStorage.removeItem(KEY);
  sessionStorage.removeItem(KEY);
}

/** People paste the whole header as often as the token alone. */
export const tokenIn = (pasted: string) => pasted.trim().replace(/^(authorization:\s*)?bearer\s+/i, "");

export function keepToken(token: string, isRemembered: boolean): void {
  dropToken();
  (isRemembered ? localStorage : sessionStorage).setItem(KEY, token);
}

export function forgetToken(): void {
  dropToken();
  otherTabs.postMessage({ type: "forget" });
}

/** A new tab asks the open ones for the token. `onChange` is called when another tab has given it, or taken it away. */
export function shareToken(onChange: () => void): void {
  otherTabs.onmessage = ({ data }) => {
    const token = currentToken();
    if (data.type === "ask" && token) otherTabs.postMessage({ type: "give", token });
    if (data.type === "give" && !token) {
      keepToken(data.token, false);
      onChange();
    }
    if (data.type === "forget") {
      dropToken();
      onChange();
    }
  };
  if (!currentToken()) otherTabs.postMessage({ type: "ask" });
}
