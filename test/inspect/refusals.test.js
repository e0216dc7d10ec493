import { expect, test } from "vitest";
import { argvOf } from "../support/interfaces.js";
import { scanOf } from "../support/plugins.js";

const argparse = (body) => ({
  "scripts/a.py": `import argparse\np = argparse.ArgumentParser()\n${body}\np.parse_args()\n`,
});
const click = (option) => ({
  "scripts/a.py": `import click\n@click.command()\n@click.option(${option})\ndef main(x): pass\nmain()\n`,
});
const GROUP = argparse(`g = p.add_mutually_exclusive_group(required=True)
g.add_argument("--up", action="store_true")
g.add_argument("--down", action="store_true")`);
const RANGE = click('"--x", type=click.IntRange(1, 5)');
const OPTIONAL = click('"--x", is_flag=False, flag_value="a"');
const YARGS = {
  "scripts/a.js": `require("yargs")(process.argv.slice(2))
  .command("$0", "Serve", (y) => y.option("port", { type: "number" }))
  .command("build", "Build")
  .parse();`,
};

test.each([
  ["an empty required group", GROUP, {}, /up.*down/],
  ["one of a required group", GROUP, { up: true }, "--up"],
  ["a value outside a range", RANGE, { x: 6 }, /5/],
  ["a value at its edge", RANGE, { x: 5 }, "--x 5"],
  ["a value that the range clamps", click('"--x", type=click.IntRange(1, 5, clamp=True)'), { x: 6 }, "--x 6"],
  ["a dash where the value is optional", OPTIONAL, { x: "-y" }, /dash|"-"/],
  [
    "off, with no way to",
    argparse('p.add_argument("--x", action="store_true", default=True)'),
    { x: false },
    /turns it off/,
  ],
  ["off, for a flag that stores false", argparse('p.add_argument("--x", action="store_false")'), { x: false }, ""],
  [
    "pairs",
    click('"--x", nargs=2, multiple=True'),
    {
      x: [
        ["a", "b"],
        ["c", "d"],
      ],
    },
    "--x a b --x c d",
  ],
  ["a default command's flag", YARGS, { port: 1 }, "--port 1"],
  ["the same on another command", YARGS, { port: 1 }, /port/, ["build"]],
])("%s", async (_, files, values, expected, command) => {
  const [record] = Object.values((await scanOf(files)).records);
  const words = () =>
    argvOf(record, values, Array.isArray(command) ? command : [])
      .slice(2)
      .join(" ");
  if (expected instanceof RegExp) expect(words).toThrow(expected);
  else expect(words()).toBe(expected);
});
