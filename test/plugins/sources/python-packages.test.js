import { expect, test } from "vitest";
import { commandsOf, scanOf } from "../../support/plugins.js";

const MAIN = 'def main(): print(1)\nif __name__ == "__main__":\n    main()\n';
const PROJECT = '[project]\nname = "mill"\n[project.scripts]\nmill = "mill.cli:main"\n';
const MILL = { "pyproject.toml": PROJECT, "mill/__init__.py": "", "mill/cli.py": MAIN };
const CLICK = 'import click\n@click.command()\n@click.option("--fine")\ndef main(fine): pass\n';
const LAUNCHER = 'from .cli import main\nif __name__ == "__main__":\n    main()\n';
const TOOL = { "scripts/tool.py": MAIN };
const VENV = process.platform === "win32" ? ".venv/Scripts" : ".venv/bin";

test.each([
  ["no environment", { ...MILL, ...TOOL }, ["mill", "python3 scripts/tool.py"]],
  ["uv", { ...MILL, ...TOOL, "uv.lock": "" }, ["uv run mill", "uv run python scripts/tool.py"]],
  ["Poetry", { ...TOOL, "poetry.lock": "" }, ["poetry run python scripts/tool.py"]],
  ["PDM", { ...TOOL, "pdm.lock": "" }, ["pdm run python scripts/tool.py"]],
  ["Pipenv", { ...TOOL, Pipfile: "" }, ["pipenv run python scripts/tool.py"]],
  ["a .venv", { ...TOOL, ".venv/pyvenv.cfg": "" }, [`${VENV}/python scripts/tool.py`]],
  ["a project in a folder", { "api/uv.lock": "", "api/scripts/tool.py": MAIN }, ["uv run python scripts/tool.py @api"]],
  [
    "inline dependencies",
    { "poetry.lock": "", "t.py": `# /// script\n# dependencies = []\n# ///\n${MAIN}` },
    ["uv run t.py"],
  ],
  [
    "setup.py",
    {
      "mill.py": MAIN,
      "setup.py": 'from setuptools import setup\nsetup(entry_points={"console_scripts": ["grind=mill:main"]})\n',
    },
    ["grind"],
  ],
  [
    "setup.cfg",
    { "mill.py": MAIN, "setup.cfg": "[options.entry_points]\nconsole_scripts =\n  grind = mill:main\n" },
    ["grind"],
  ],
  [
    "Poetry's scripts",
    { "mill.py": MAIN, "pyproject.toml": '[tool.poetry.scripts]\ngrind = "mill:main"\n' },
    ["poetry run grind"],
  ],
  ["two names for one function", { ...MILL, "pyproject.toml": `${PROJECT}mill3 = "mill.cli:main"\n` }, ["mill"]],
  ["a command and its __main__", { ...MILL, "mill/__main__.py": LAUNCHER }, ["mill"]],
  ["a click command and its __main__", { ...MILL, "mill/cli.py": CLICK, "mill/__main__.py": LAUNCHER }, ["mill"]],
  [
    "__main__ alone",
    { "mill/__init__.py": "", "mill/cli.py": MAIN, "mill/__main__.py": LAUNCHER },
    ["python3 -m mill"],
  ],
  [
    "a module with relative imports",
    { "a/__init__.py": "", "a/b.py": "", "a/c.py": `from . import b\n${MAIN}` },
    ["python3 -m a.c"],
  ],
  [
    "a plain folder that its script imports from",
    { "jobs/b.py": "", "jobs/c.py": `from jobs import b\n${MAIN}` },
    ["python3 -m jobs.c"],
  ],
  [
    "a plain folder that is named like an installed package",
    { "examples/datasets/make.py": `from datasets import load_dataset\n${MAIN}` },
    ["python3 examples/datasets/make.py"],
  ],
])("%s", async (_, files, commands) => {
  expect(Object.keys(await commandsOf(files)).sort()).toEqual(commands);
});

test("a command whose source is missing says so", async () => {
  const { records } = await scanOf({ "pyproject.toml": PROJECT });
  expect(records["cli:mill"]).toMatchObject({ complete: false, note: expect.stringContaining("source was not found") });
});

test.each([
  ["The Mill CLI", "Grind grain into flour.", "Grind grain into flour."],
  ["Grind wheat, rye and spelt into flour.", "Grind grain.", "Grind wheat, rye and spelt into flour."],
  ["Grind grain.", "The entry point that wires every subcommand together.", "Grind grain."],
])("of the package's %j and its command's %j, the fuller stands", async (ofPackage, ofCommand, description) => {
  const manifest = PROJECT.replace("\n", `\ndescription = "${ofPackage}"\n`);
  const files = { ...MILL, "pyproject.toml": manifest, "mill/cli.py": `"""${ofCommand}"""\n${MAIN}` };
  expect(await commandsOf(files)).toEqual({ mill: description });
});
