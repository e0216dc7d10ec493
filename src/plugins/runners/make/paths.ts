import { posix } from "node:path";

/** Stands for the workspace in a path, as `.` stands for the folder that make runs in. */
export const WORKSPACE = "/WORKSPACE";

const wordsOf = (text: string) => text.match(/\S+/g) ?? [];
const eachWord = (change: (word: string, first: string) => string) => (first: string, second?: string) =>
  wordsOf(second ?? first)
    .map((word) => change(word, first))
    .join(" ");
const same = (text: string) => text.trim();
const folderOf = (word: string) => (/(^|\/)\.\.?$/.test(word) ? `${word}/../` : word.replace(/[^/]*$/, "") || "./");

const FUNCTIONS: Record<string, (...args: string[]) => string | undefined> = {
  dir: eachWord(folderOf),
  notdir: eachWord((word) => posix.basename(word)),
  abspath: eachWord((word) => posix.normalize(word).replace(/(?<=.)\/$/, "")),
  realpath: eachWord((word) => posix.normalize(word).replace(/(?<=.)\/$/, "")),
  addprefix: eachWord((word, prefix) => prefix.trim() + word),
  addsuffix: eachWord((word, suffix) => word + suffix.trim()),
  wildcard: same,
  strip: same,
  sort: same,
  firstword: (text) => wordsOf(text)[0],
  lastword: (text) => wordsOf(text).at(-1),
  patsubst: (from, to, text = "") =>
    from.trim() === "%/" && to === "%" ? eachWord((word) => word.replace(/\/$/, ""))(text) : undefined,
  shell(command) {
    const [program, path = "", more] = wordsOf(command.replace(/["']/g, ""));
    if (program === "pwd") return ".";
    if (program === "dirname" && !more) return posix.normalize(folderOf(path)).replace(/(?<=.)\/$/, "");
    return /^git rev-parse --show-toplevel/.test(command.trim()) ? WORKSPACE : undefined;
  },
};

/** Works out the functions that Makefiles find their own folder with. What it cannot stays as it is written. */
export function evaluatePath(written: string, file: string): string {
  let text = written
    .replace(/\$[({](CURDIR|PWD)[)}]/g, ".")
    .replace(/\$[({]MAKEFILE_LIST[)}]/g, `./Makefile ${WORKSPACE}/${file}`);
  for (let [round, before] = [0, ""]; round < 10 && before !== text; round++) {
    before = text;
    text = text.replace(
      /\$[({](\w+) +([^$(){}]*)[)}]/g,
      (whole, name, args) =>
        (Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name]?.(...args.split(",")) : undefined) ?? whole,
    );
  }
  return text.trim();
}
