import { posix } from "node:path";
import { ancestors } from "../../../util/paths.ts";
import type { LanguagePlugin, Plugin, SourcePlugin, Summarised } from "../../plugin.ts";
import type { Resource } from "../../resource.ts";

interface Facts {
  /** Of a go.mod. */
  module?: string;
  /** Of a file with `func main`: the tag without which it is not built. */
  tag?: string;
}

/** Where `func main` is by convention. Opening every Go file would cost more than the rest of the scan. */
const MAY_HOLD_MAIN =
  /^[^/]+$|(^|\/)(main|gen\w*|mk\w+)\.go$|(^|\/)([^/]+)\/\4\.go$|(^|\/)(cmd|hack|tools|scripts?|_?examples?)\/([^/]+\/)?[^/]+$/;
const SYSTEM = /^(linux|darwin|windows|unix|\w+bsd|js|wasm|cgo|amd64|arm64|go1.*)$/;

function programOf({ path, facts: { tag } }: Summarised<Facts>, modules: Map<string, string>): Resource {
  const folder = posix.dirname(path);
  const root = [...ancestors(folder)].find((each) => modules.has(each));
  const isAlone = tag === "ignore" || root === undefined;
  const cwd = root ?? folder;
  const target = posix.relative(cwd, isAlone ? path : folder);
  const module = modules.get(folder)?.replace(/\/v\d+$/, "");
  const stem = posix.parse(path).name;
  const name = isAlone && (stem !== "main" || folder === ".") ? stem : posix.basename(module ?? folder);
  const segments = isAlone ? path.split("/") : folder === "." ? [name] : folder.split("/");
  return {
    kind: "cli",
    segments,
    trueName: segments.join("/"),
    name,
    path,
    tags: ["go"],
    fallbackDescription: `The Go program ${name}.`,
    declaredBy: "it is a Go main package",
    program: { path, starter: "go" },
    toolWords: ["go", "run", target ? `./${target}` : "."],
    record: { argv: ["go", "run", ...(tag && !isAlone ? ["-tags", tag] : []), target ? `./${target}` : "."], cwd },
  };
}

export const go: SourcePlugin<Facts> & LanguagePlugin = {
  name: "go",
  about: { group: "Other languages", title: "Go", reads: "`main` packages, with `flag` and its flag sets" },
  dialect: { equals: true, takesAnyWord: true, doubleDash: true },
  wants: ({ name, path }) =>
    name === "go.mod" || (name.endsWith(".go") && !/_(test|windows)\.go$/.test(name) && MAY_HOLD_MAIN.test(path)),
  summarise({ name, text }) {
    if (name === "go.mod") return { module: text.match(/^module\s+"?([\w./~-]+)/m)?.[1] ?? "main" };
    if (!/^package main\b/m.test(text) || !/^func main\(\)/m.test(text)) return undefined;
    const tag = text.match(/^\/\/(?:go:| \+)build (\w+)$/m)?.[1];
    return { tag: tag && !SYSTEM.test(tag) ? tag : undefined };
  },
  discover(files) {
    const modules = new Map(
      files.flatMap(({ path, facts }) => (facts.module ? [[posix.dirname(path), facts.module]] : [])),
    );
    const programs = files.filter(({ facts }) => !facts.module).map((file) => programOf(file, modules));
    const distinct = new Map(programs.map((each) => [each.trueName, each]));
    // A package may have one `main` for each system, and a module's root may only repeat its cmd/NAME for `go install`.
    const isRepeat = ({ name, record: { argv, cwd = "." } }: Resource) =>
      argv?.at(-1) === "." && distinct.has(posix.join(cwd, "cmd", name));
    return { resources: [...distinct.values()].filter((each) => !isRepeat(each)) };
  },
  language: { read: async (request) => (await import("./read.ts")).readGo(request) },
};

export const cobra: Plugin = {
  name: "cobra",
  about: {
    group: "Other languages",
    title: "cobra and pflag",
    reads: "Commands and flags, across a Go module's files",
  },
  dialect: { equals: true, glues: true, takesAnyWord: true, doubleDash: true },
};
