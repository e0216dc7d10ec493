export const REDACTED = "REDACTED";

/** A generated password may start with a bracket too. Unlike `[s3-key]` or `<pw2.txt`, it names nothing. */
const onlyStartsLikeOne = (value: string) =>
  /^(\[|<[^(>][^>]*$)/.test(value) &&
  /[a-z]/.test(value) &&
  /[\d!#%^&]/.test(value) &&
  !/key|token|secret|pass|base64|\.[a-z]{2,4}$/i.test(value);

/** A reference to a variable, or a stand-in such as `<token>`: it shows where a secret goes. */
export function isPlaceholder(value: string): boolean {
  if (onlyStartsLikeOne(value)) return false;
  return /^((Bearer|Basic|token) +)?(\$\{?\w+\}?|\$\{\w+:\w[\w.-]*\}|\$\(.*|\$?\{\{.*|%\w+%|%\(?\w*\)?s|\{\w*\}|<[^>]*>?|\[.*|\.{3}|…|\*+|REDACTED)?$/.test(
    value,
  );
}

export const hide = (value: string) => (isPlaceholder(value) ? value : REDACTED);
