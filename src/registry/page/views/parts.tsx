// Small pieces that several views use.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Address, hrefOf } from "../address.ts";
import { go } from "../navigation.ts";
import { type Load, state } from "../state.ts";

interface Children {
  children: ComponentChildren;
}

export function Link({ to, children, ...rest }: Children & { to: Address; class?: string; "aria-current"?: boolean }) {
  function onClick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  }
  return (
    <a {...rest} href={hrefOf({ ...state.address, ...to })} onClick={onClick}>
      {children}
    </a>
  );
}

/** A message, with the way on from it. */
export const Notice = ({ children, action, onAct }: Children & { action: string; onAct(): void }) => (
  <div class="notice" role="alert">
    <p>{children}</p>
    <button type="button" onClick={onAct}>
      {action}
    </button>
  </div>
);

/** Stands where a reply will, until it has come. */
export function Awaited({ load: { failure, isSlow }, onRetry }: { load: Load<unknown>; onRetry(): void }) {
  if (!failure && !isSlow) return <p class="soft loading">Loading…</p>;
  return (
    <Notice action="Try again" onAct={onRetry}>
      {failure?.message ?? "The registry has not answered yet. It may be busy or hung."}
    </Notice>
  );
}

export const Section = ({ title, children }: Children & { title: string }) =>
  children ? (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  ) : null;

interface CopyableProps {
  id?: string;
  text: string;
  /** The button's name for a screen reader, where there are several. */
  label?: string;
  isDisabled?: boolean;
}

/** Text with a button that copies it. */
export function Copyable({ id, text, label, isDisabled }: CopyableProps) {
  const block = useRef<HTMLPreElement>(null);
  const [done, setDone] = useState({ text: "", label: "" });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setDone({ text, label: "Copied" });
    } catch {
      // Plain HTTP has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setDone({ text, label: "Selected" });
    }
  }
  return (
    <div class="copyable">
      <pre id={id} ref={block} class={isDisabled ? "soft" : ""}>
        {text}
      </pre>
      <button type="button" disabled={isDisabled} aria-label={done.text === text ? undefined : label} onClick={copy}>
        {done.text === text ? done.label : "Copy"}
      </button>
    </div>
  );
}

/** A link out, where the address is one that a browser opens. */
export const WebLink = ({ url }: { url: string }) =>
  /^https?:\/\//.test(url) ? (
    <a href={url} rel="noreferrer">
      {url}
    </a>
  ) : (
    <code>{url}</code>
  );
