import type { TaskCall } from "../../plugin.ts";
import { LOOKS_LIKE_A_TASK, taskCallOf } from "../shared/call-syntax.ts";

const plainCall = taskCallOf({
  program: /^(npm|pnpm|yarn|bun)$/,
  verb: /^run(-script)?$/,
  ownCommand:
    /^(exec|x|dlx|i|install|ci|add|remove|create|init|link|publish|pack|audit|update|up|upgrade|why|set|config|workspaces?|version)$/,
  valued: /^(--filter|-F|--workspace)$/,
  folderFlag: /^(-C|--dir|--prefix|--cwd)$/,
  // All but `npm run` and `pnpm run` fall back on the programs of the dependencies.
  isTaskOnly(task, hasVerb, program) {
    if (program === "npm") return hasVerb || task === "test";
    if (!hasVerb && /^(bun (test|build)|yarn check|pnpm (clean|docs))$/.test(`${program} ${task}`)) return false;
    return (hasVerb && program === "pnpm") || LOOKS_LIKE_A_TASK.test(task);
  },
});

/** The packages that these flags select. What depends on the graph of packages or on git counts as all of them. */
function packagesIn(flags: string[]): string[] {
  return flags.flatMap((word, at) => {
    const [flag = "", value = flags[at + 1] ?? ""] = word.split(/=(.*)/);
    if (/^(-r|--recursive|-ws|--workspaces)$/.test(flag))
      return flags.some((each) => /^(--filter|-F)/.test(each)) ? [] : "*";
    const selects = /^(--filter|-F|--workspace)$/.test(flag);
    return selects ? (/\.\.\.|^[!{[]/.test(value) ? "*" : value) : [];
  });
}

export function scriptCall(words: string[]): TaskCall | undefined {
  const [program = "", first, named] = words;
  if (!/^(npm|pnpm|yarn|bun)$/.test(program)) return undefined;
  if (program === "yarn" && first === "workspace" && named) {
    const call = plainCall([program, ...words.slice(3)]);
    return call && { ...call, length: call.length + 2, packages: [named] };
  }
  // Only npm's `-w` takes a value, and only npm reads its own flags after the script's name too.
  const spelled = program === "npm" ? words.map((word) => (word === "-w" ? "--workspace" : word)) : words;
  const call = plainCall(spelled);
  const end = program === "npm" ? (words.includes("--") ? words.indexOf("--") : words.length) : call?.length;
  const packages = packagesIn(spelled.slice(1, end));
  // Yarn also finds a script in another workspace.
  return call && { ...call, packages: packages.length ? packages : undefined, readsOneFolder: program !== "yarn" };
}
