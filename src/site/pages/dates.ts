const MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

/** A date-time, since the schemas refuse a bare date. A time with no zone is UTC, so that every machine writes the same. */
export function dateTimeOf(value: unknown): string | undefined {
  const written = value instanceof Date ? value.toISOString() : String(value).trim();
  const inWords = /^(\p{L}{3,9}\.? \d\d?,?|\d\d? \p{L}{3,9},?) \d{4}$/u.test(written) && MONTH.test(written);
  const time = /^\d{4}-\d\d-\d\d/.test(written)
    ? Date.parse(written.replace(/[T ](\d\d:[\d:.]+)$/, "T$1Z"))
    : Date.parse(inWords ? `${written} UTC` : "");
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}
