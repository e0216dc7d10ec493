import { destroys, destructive, dryRun, each, NETWORK, PUBLISH, publishing, tearingDown } from "../actions.ts";
import type { Tools } from "../tool.ts";

const DISCARD = "Discard uncommitted work";

/** What an install or a build makes again. */
const BUILD_OUTPUT = [
  ...["dist", "build", "out", "target", "coverage", "*.tsbuildinfo"],
  ...[
    ...["node_modules", "__pycache__", ".cache", ".turbo", ".next", ".nuxt", ".expo", ".output", ".svelte-kit"],
    ...[".tanstack", ".vercel"],
  ].flatMap((name) => [name, `*/${name}`]),
];

export const GIT_TOOLS: Tools = {
  git: {
    isPlumbing: true,
    valued: ["-C", "-c", "--git-dir", "--work-tree"],
    commands: {
      ...each(["clone", "fetch", "pull", "ls-remote", "submodule update"], NETWORK),
      push: publishing(
        "Push to a remote repository",
        destroys("Overwrite or delete a remote branch", "-f", "--force", "--mirror", "-d", "--delete", "+*", ":*"),
        dryRun("-n"),
      ),
      "subtree push": publishing("Push to a remote repository"),
      clean: {
        purpose: "Delete untracked files",
        effects: ["deletes-files", "destroys-data"],
        modes: [
          // Ignored files alone are what a build brings back.
          { when: ["-X"], cancels: ["destroys-data"] },
          { whenEachOperand: BUILD_OUTPUT, unless: ["-e", "--exclude"], cancels: ["destroys-data"] },
          dryRun("-n"),
        ],
      },
      rm: { effects: ["deletes-files"], modes: [dryRun("-n"), { when: ["--cached"], cancels: ["deletes-files"] }] },
      reset: { modes: [destroys(DISCARD, "--hard")] },
      checkout: { modes: [destroys(DISCARD, "-f", "--force", ".", "--")] },
      branch: { modes: [destroys("Delete a branch, even if it is not merged", "-D")] },
      switch: { modes: [destroys(DISCARD, "--discard-changes")] },
      restore: destructive(DISCARD, {
        when: ["-S", "--staged"],
        purpose: "Unstage changes",
        cancels: ["destroys-data"],
      }),
      ...each(["stash drop", "stash clear"], destructive("Delete stashed work")),
      ...each(["filter-branch", "filter-repo"], destructive("Rewrite the history")),
    },
  },
  gh: {
    isPlumbing: true,
    sharedEffects: ["uses-network"],
    valued: ["-R", "--repo"],
    commands: {
      ...each(["release create", "release upload", "release edit"], PUBLISH),
      ...each(["release delete", "release delete-asset", "repo delete"], tearingDown("Delete from GitHub")),
      "workflow run": publishing("Start a workflow on GitHub"),
      "pr merge": publishing("Merge a pull request"),
      "secret set": { secrets: { flags: ["-b", "--body"] } },
    },
  },
  glab: { sharedEffects: ["uses-network"], commands: each(["release create", "release upload"], PUBLISH) },
};
