export const REDACTED = "REDACTED";

/** A reference to a variable, or a stand-in such as `<token>`: it shows where a secret goes. */
export function isPlaceholder(value: string): boolean {
  return /^((Bearer|Basic|token) +)?(\$\{?\w+\}?|\$\{\w+:\w[\w.-]*\}|\$\(.*|\$?\{\{.*|%\w+%|%\(?\w*\)?s|\{\w*\}|<[^>]*>?|\[.*|\.{3}|…|\*+|REDACTED)?$/.test(
    value,
  );
}

export const hide = (value: string) => (isPlaceholder(value) ? value : REDACTED);
