// Prints what the guard objects to among commands that are known to work: the labelled ones, and those of CI.
// None of them is run. Usage: node test/bench/repos/guard-objections.mjs LABELS_DIR TREES_DIR
// LABELS_DIR holds SET/NAME.json, and TREES_DIR the checkout of each as SET/NAME.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { parse as parseYaml } from "yaml";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const SETS = ["repos", "company"];

const [labelsFolder, treesFolder] = process.argv.slice(2);
if (!treesFolder) {
  console.error("Usage: node test/bench/repos/guard-objections.mjs LABELS_DIR TREES_DIR");
  process.exit(2);
}

const scratch = fs.mkdtempSync(join(tmpdir(), "guard-objections-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.env.XDG_CACHE_HOME = process.env.ARD_BENCH_CACHE ?? join(scratch, "cache");

/** The guard's own modules, so that a repository is read once and not for each of its commands. */
async function loadGuard() {
  // The grammars are looked for in node_modules, by the way that leads there from this folder.
  const outfile = join(scratch, "src/plugins/languages/shared/guard.mjs");
  const modules = ["guard", "facts", "judge", "objection", "scene"];
  const contents = modules.map((name) => `export * from "./src/guard/${name}.ts";`).join("\n");
  fs.symlinkSync(join(ROOT, "node_modules"), join(scratch, "node_modules"));
  await build({
    stdin: { contents, resolveDir: ROOT },
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
  });
  return import(pathToFileURL(outfile));
}

function labelledCommands(file) {
  const { commands = [], jobs = [] } = JSON.parse(fs.readFileSync(file, "utf8"));
  return [...commands, ...jobs].flatMap(({ run = [], cwd = ".", danger }) =>
    run.map((command) => ({ command, cwd, origin: danger ? "label, dangerous" : "label" })),
  );
}

function workflowCommands(tree) {
  const folder = join(tree, ".github/workflows");
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  const defaultFolder = (owner) => owner.defaults?.run?.["working-directory"];
  return names.flatMap((name) => {
    const workflow = parseYaml(fs.readFileSync(join(folder, name), "utf8"), { uniqueKeys: false }) ?? {};
    return Object.values(workflow.jobs ?? {}).flatMap((job) =>
      (job.steps ?? [])
        .filter(({ run }) => typeof run === "string")
        .map((step) => ({
          command: step.run.trim(),
          cwd: step["working-directory"] ?? defaultFolder(job) ?? defaultFolder(workflow) ?? ".",
          origin: name,
        })),
    );
  });
}

const { currentFacts, judgeSteps, Scene, spellOutObjection, stepsToJudge } = await loadGuard();
const counts = { repositories: 0, commands: 0, "commands whose folder is not there": 0 };

async function report(labels, workspace) {
  const { facts, files } = await currentFacts(workspace);
  const all = [...labelledCommands(labels), ...workflowCommands(workspace)];
  counts.repositories++;
  for (const { command, cwd, origin } of new Map(all.map((each) => [`${each.cwd} ${each.command}`, each])).values()) {
    const folder = resolve(workspace, cwd);
    if (!fs.existsSync(folder)) {
      counts["commands whose folder is not there"]++;
      continue;
    }
    counts.commands++;
    const scene = new Scene(facts, files, { command, folder, workspace });
    for (const objection of judgeSteps(stepsToJudge(command), scene)) {
      counts[objection.kind] = (counts[objection.kind] ?? 0) + 1;
      console.log(`${basename(workspace)} (${origin}) ${cwd}$ ${command.replace(/\s*\n\s*/g, " ⏎ ").slice(0, 300)}`);
      console.log(`  ${objection.kind}: ${spellOutObjection(objection)}`);
    }
  }
}

for (const set of SETS)
  for (const name of fs.readdirSync(join(labelsFolder, set)).filter((file) => file.endsWith(".json")))
    await report(join(labelsFolder, set, name), fs.realpathSync(join(treesFolder, set, basename(name, ".json"))));
console.log(counts);
