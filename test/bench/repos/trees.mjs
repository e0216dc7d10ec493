// Writes each labelled repository, at its commit, into a folder. Nothing of theirs is run.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";

const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
const git = (folder, args, input) => execFileSync("git", ["-C", folder, ...args], { env, input, maxBuffer: 2 ** 31 });

/** The clone in `clones`, which may be bare. With no such folder, the one commit is fetched into `scratch`. */
function cloneOf({ repo, commit }, clones, scratch) {
  if (clones) {
    const places = [join(clones, repo.replace("/", "+"), "repo"), join(clones, repo.split("/")[1])];
    const found = places.find(fs.existsSync);
    if (!found) throw new Error(`${clones} has no clone of ${repo}`);
    return found;
  }
  fs.mkdirSync(scratch, { recursive: true });
  git(scratch, ["init", "--quiet", "--bare"]);
  git(scratch, ["fetch", "--quiet", "--depth=1", `https://github.com/${repo}`, commit]);
  return scratch;
}

/** Unlike a checkout, it runs no filter, and passes over the large files that a partial clone lacks. */
function writeTree(clone, commit, tree) {
  const rows = git(clone, ["ls-tree", "-rz", commit]).toString().split("\0");
  const blobs = rows.map((row) => row.match(/^(\d+) blob (\w+)\t(.*)$/s)).filter(Boolean);
  const contents = git(clone, ["cat-file", "--batch"], blobs.map(([, , hash]) => `${hash}\n`).join(""));
  let at = 0;
  for (const [, mode, , name] of blobs) {
    const start = contents.indexOf("\n", at) + 1;
    const size = Number(contents.toString("utf8", at, start).split(" ")[2]);
    at = Number.isNaN(size) ? start : start + size + 1;
    if (Number.isNaN(size)) continue;
    const path = join(tree, name);
    const data = contents.subarray(start, start + size);
    fs.mkdirSync(dirname(path), { recursive: true });
    if (mode === "120000") fs.symlinkSync(data, path);
    else fs.writeFileSync(path, data, { mode: Number.parseInt(mode.slice(-3), 8) });
  }
  git(tree, ["init", "--quiet"]);
  git(tree, ["-c", "core.safecrlf=false", "add", "--force", "."]);
}

export function prepareTrees(labelsFolder, treesFolder, clones) {
  for (const file of fs.readdirSync(labelsFolder)) {
    const labels = JSON.parse(fs.readFileSync(join(labelsFolder, file), "utf8"));
    const tree = join(treesFolder, file.replace(/\.json$/, ""));
    if (fs.existsSync(join(tree, ".git/index"))) continue;
    console.error(`Preparing ${labels.repo}`);
    const scratch = `${treesFolder}.fetched`;
    fs.rmSync(tree, { recursive: true, force: true });
    writeTree(cloneOf(labels, clones, scratch), labels.commit, tree);
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
