import { settle } from "../../src/scan/options.ts";
import { scanWithReasons } from "../../src/scan/scan.ts";
import { folderWith } from "./files.js";

/** Scans these files in process, from the source. Records come by their identifiers, from the kind on, and without the ecosystems' defaults, which `sidecar` has. */
export async function scanOf(files, options = {}) {
  const workspace = typeof files === "string" ? files : folderWith(files);
  const result = await scanWithReasons(await settle({ workspace, cache: false, ...options }));
  const records = Object.entries(result.sidecar).map(([identifier, record]) => [
    identifier.split(":").slice(3).join(":"),
    record,
  ]);
  return {
    ...result,
    workspace,
    records: Object.fromEntries(records.filter(([tail]) => !/^task:(.*:)?default:/.test(tail))),
  };
}

/** An argument on one line, as in `sync -o,--out=path! [a|b] (a)`. */
export function brief({
  command = [],
  flags,
  name,
  takesValue,
  type,
  required,
  choices,
  repeats,
  nargs,
  default: fallback,
}) {
  const value = flags && takesValue ? `=${type ?? ""}` : "";
  const marks = `${required ? "!" : ""}${repeats || nargs === "*" || nargs === "+" ? "…" : ""}`;
  const details = [choices && `[${choices.join("|")}]`, fallback !== undefined && `(${fallback})`].filter(Boolean);
  return [...command, (flags?.join(",") ?? `<${name}>`) + value + marks, ...details].join(" ");
}

/** Every entry as its command, with its folder if that is not the root, and its description. */
export async function commandsOf(files, options) {
  const { records } = await scanOf(files, options);
  const keyOf = ({ invoke, cwd }) => (cwd === "." ? invoke : `${invoke} @${cwd}`);
  return Object.fromEntries(Object.values(records).map((record) => [keyOf(record), record.description]));
}
