import fs from "node:fs";
import { delimiter, join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ard, bin, connected } from "./commands.js";
import { contentsOf, copyOf, folderWith } from "./files.js";

/** A PATH with our commands on it, as a global install links them. */
export function installedPath() {
  const folder = folderWith({}, "bin-");
  for (const name of fs.readdirSync(bin(""))) fs.symlinkSync(bin(name), join(folder, name));
  return folder + delimiter + process.env.PATH;
}

/** A repository and a home folder, with a cache that is apart from both. */
export function machine(project = {}, user = {}, env = {}) {
  const [repo, home] = [copyOf("shop", { ".git/HEAD": "", ...project }, "my shop-"), folderWith(user, "home-")];
  const options = { env: { HOME: home, XDG_CACHE_HOME: folderWith(), PATH: installedPath(), ...env } };
  return {
    repo,
    home,
    options,
    setup: (...args) => ard(repo, ["setup", ...args], options),
    files: () => [contentsOf(repo), contentsOf(home)],
  };
}

/** Starts a config's entry as an editor would that has this folder open. */
export function startEntry(entry, folder, env, cwd = folder) {
  const [command, ...args] = [entry.command, entry.args ?? []]
    .flat()
    .map((word) => word.replace("${workspaceFolder}", folder));
  return connected(new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" }));
}
