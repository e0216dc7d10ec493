import { expect, test } from "vitest";
import { copyOf } from "../../support/files.js";
import { argumentsOf, argvOf, interfacesOf } from "../../support/interfaces.js";
import { scanOf } from "../../support/plugins.js";

test("the fixture is listed in full", async () => {
  expect(await interfacesOf(copyOf("plugins/cargo"))).toMatchInlineSnapshot(`
    {
      "cargo lint": [
        "Lint the code. Runs: cargo clippy --all-targets",
        "…",
      ],
      "cargo run -p kiln --bin kiln --": [
        "Control a pottery kiln",
        "-v,--verbose",
        "fire <schedule>!",
        "fire --stage=string [bisque|high-glaze] (bisque)",
        "fire -t,--top-heat=integer (1000)",
        "fire --note=string…",
        "cool-down --vents",
      ],
      "cargo run -p kiln --example curve --": [
        "Print a sample heating curve.",
        "…",
      ],
      "cargo xtask": [
        "Chores for those who work on kiln.",
        "dist <target>!",
        "…",
      ],
    }
  `);
});

test.each([
  [
    "rename_all",
    '#[command(rename_all = "snake_case")]\nstruct Cli { #[arg(long)] dry_run: bool, #[arg(skip)] state: u8 }',
    ["--dry_run"],
  ],
  [
    "listed values and the environment",
    'struct Cli { #[arg(long, value_parser = ["a", "b"], env = "MODE")] mode: String, files: Vec<PathBuf> }',
    ["--mode=string [a|b]", "<files>…"],
  ],
  ["a type from another crate", "struct Cli { #[command(flatten)] log: other::Verbosity }", ["…"]],
  ["a type that holds itself", "struct Cli { #[command(flatten)] again: Box<Cli> }", ["…"]],
  [
    "an enum at the root",
    'enum Cli { Add { name: String }, #[command(name = "rm")] Remove { id: Option<u32> } }',
    ["add <name>!", "rm <id>"],
  ],
])("%s", async (_, source, expected) => {
  const files = {
    "Cargo.toml": '[package]\nname = "x"\n',
    "src/main.rs": `#[derive(Parser)]\n${source}\nfn main() { Cli::parse(); }\n`,
  };
  expect(await argumentsOf(files, "cargo run --bin x --")).toEqual(expected);
});

test("a command line", async () => {
  const { records } = await scanOf(copyOf("plugins/cargo"));
  const record = Object.values(records).find(({ invoke }) => invoke.includes("--bin kiln"));
  expect(argvOf(record, { verbose: 2, schedule: "a.csv", note: ["-x"] }, "fire").join(" ")).toBe(
    "cargo run -p kiln --bin kiln -- --verbose --verbose fire --note=-x a.csv",
  );
});
