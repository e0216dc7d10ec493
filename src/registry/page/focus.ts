const PANES = "#browse, #entry";

/** Where drawing removes the element that has the focus, its pane takes it. Tab would otherwise start from the top. */
export function keepingFocus(draw: () => void): void {
  const before = document.activeElement;
  const ownPane = before?.closest<HTMLElement>(PANES);
  draw();
  if (before === document.body || document.activeElement !== document.body) return;
  const panes = [ownPane, ...document.querySelectorAll<HTMLElement>(PANES)];
  panes.find((pane) => pane?.offsetParent)?.focus({ preventScroll: true });
}
