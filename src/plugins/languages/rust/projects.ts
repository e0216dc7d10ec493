import { posix } from "node:path";
import { groupBy } from "../../../util/json.ts";
import type { DeclaredProject, DefaultCommand } from "../../declared-project.ts";
import type { Resource } from "../../resource.ts";
import type { Manifest } from "./manifest.ts";

function testCommand(isWorkspace: boolean, members: Record<string, string>): DeclaredProject["testOne"] {
  const start = isWorkspace ? "cargo test -p <project>" : "cargo test";
  return {
    run: `${start} <path>::`,
    variants: [
      { pattern: "*/src/lib.rs", run: `${start} --lib` },
      { pattern: "*/src/main.rs", run: `${start} --bins` },
      { pattern: "*/src/*", run: `${start} <path>::` },

      { pattern: "*/tests/*/*", run: `${start} <name>::` },
      { pattern: "*/tests/*", run: `${start} --test <name>` },
    ],
    members: isWorkspace ? members : undefined,
  };
}

/** One project for each workspace, and for each crate that stands alone. `rootOf` gives a crate's workspace. */
export function cargoProjects(
  manifests: Map<string, Manifest>,
  rootOf: (folder: string) => string,
  programs: Resource[],
): DeclaredProject[] {
  return [...groupBy(manifests, ([folder]) => rootOf(folder))].map(([folder, crates]) => {
    const manifest = posix.join(folder, "Cargo.toml");
    const isWorkspace = crates.length > 1;
    const scope = isWorkspace ? ["--workspace"] : [];
    const defaults: DefaultCommand[] = [
      { job: "build", argv: ["cargo", "build", ...scope] },
      { job: "test", argv: ["cargo", "test", ...scope] },
      { job: "lint", argv: ["cargo", "clippy", ...scope] },
      { job: "format", argv: ["cargo", "fmt", ...(isWorkspace ? ["--all"] : [])] },
      { job: "typecheck", argv: ["cargo", "check", ...scope] },
    ];
    const binaries = programs.filter(({ kind, otherPaths }) => kind === "cli" && otherPaths?.[0] === manifest);
    if (binaries.length === 1) defaults.push({ job: "dev", argv: ["cargo", "run"] });
    const members = Object.fromEntries(crates.flatMap(([place, { name }]) => (name ? [[place, name]] : [])));
    return {
      ecosystem: "cargo",
      manifest,
      folder,
      tools: ["cargo", "rustfmt"],
      endings: [".rs"],
      defaults,
      testOne: testCommand(isWorkspace, members),
    };
  });
}
