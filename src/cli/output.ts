import { createColors } from "picocolors";
import { isInside, relativePath } from "../util/paths.ts";

const wantsColour = (stream: NodeJS.WriteStream) =>
  Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Control characters and direction overrides, which could repaint the terminal or disguise a command. */
const UNPRINTABLE = /(?![\n\t])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu;

const STYLES = ["bold", "dim", "cyan", "green", "yellow", "red"] as const;
/** Marks the colour codes that are ours, so that `print` can tell them from any in a scanned file. */
const OWN = `\u0000${Math.random().toString(36).slice(2)}`;
const OWN_CODE = new RegExp(`${OWN}(\\[\\d+m)|${UNPRINTABLE.source}`, "gu");

function paletteFor(stream: NodeJS.WriteStream) {
  const colours = createColors(wantsColour(stream));
  const styleOf = (name: (typeof STYLES)[number]) => {
    const [open, close] = colours[name]("|").replaceAll("\u001b", OWN).split("|");
    return (text: string) => `${open}${text}${close}`;
  };
  return Object.fromEntries(STYLES.map((name) => [name, styleOf(name)])) as Record<
    (typeof STYLES)[number],
    (text: string) => string
  >;
}

export const paint = paletteFor(process.stdout);
const paintError = paletteFor(process.stderr);

const printable = (text: string) => text.replace(OWN_CODE, (whole, code) => (code ? `\u001b${code}` : escaped(whole)));

/** Everything that reaches the terminal goes through these, which show control characters as escapes. */
export const print = (text = "") => void process.stdout.write(`${printable(text)}\n`);
export const printJson = (value: unknown) => print(JSON.stringify(value, null, 2));
export const tell = (text: string) => void process.stderr.write(`${printable(text)}\n`);
export const warn = (message: string) => tell(`${paintError.yellow("warning:")} ${message.replaceAll("\n", "\\n")}`);

export function printFailure(message: string, hint?: string): void {
  tell(`${paintError.red("error:")} ${message}${hint ? `\n${paintError.dim("hint:")} ${hint}` : ""}`);
}

export const shownPath = (path: string) => (isInside(process.cwd(), path) ? relativePath(process.cwd(), path) : path);

/** Wraps text to the terminal, with every line after the first indented. */
export function wrap(text: string, indent: number): string {
  const width = Math.max(Math.min(process.stdout.columns || 100, 110) - indent, 30);
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "gu")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** Two columns; a label that is too long for the first gets a line of its own. */
export function table(rows: [label: string, text: string][], widest = 30): string {
  const width = Math.max(0, ...rows.map(([label]) => label.length).filter((length) => length <= widest));
  const line = ([label, text]: (typeof rows)[number]) => {
    const gap = label.length > width ? `\n${" ".repeat(width + 4)}` : " ".repeat(width - label.length + 2);
    return `  ${paint.cyan(label.replaceAll("\n", "\\n"))}${text ? gap + wrap(text, width + 4) : ""}`;
  };
  return rows.map(line).join("\n");
}

/** Shows how far a long job is, on a terminal only. */
export function progress(label: string): (done: number, total: number) => void {
  let shownAt = performance.now() + 200;
  let isShown = false;
  return (done, total) => {
    if (!process.stderr.isTTY) return;
    if (done === total && isShown) process.stderr.write("\r\u001b[K");
    if (done === total || performance.now() - shownAt < 80) return;
    [shownAt, isShown] = [performance.now(), true];
    process.stderr.write(`\r\u001b[K${label} ${done} of ${total}`);
  };
}
