import { expect, test } from "vitest";
import { scanOf } from "../../support/plugins.js";

const subcommandsOf = async (files, key) =>
  (await scanOf(files)).records[key].commands.map(({ command }) => command.join(" "));

test("the project's own plugins add subcommands through a hook", async () => {
  const files = {
    "kiln/__init__.py": 'import pluggy\nhookimpl = pluggy.HookimplMarker("kiln")\n',
    "kiln/plugins.py": 'import pluggy\nBUILT_IN = ("kiln.glaze",)\npm = pluggy.PluginManager("kiln")\n',
    "kiln/glaze.py":
      "import click\nfrom kiln import hookimpl\n\n@hookimpl\ndef register(cli):\n    @cli.command()\n    def glaze():\n        pass\n",
    "run.py":
      'import click\nfrom kiln.plugins import pm\n\n@click.group()\ndef cli():\n    pass\n\npm.hook.register(cli=cli)\nif __name__ == "__main__":\n    cli()\n',
  };
  expect(await subcommandsOf(files, "script:run")).toEqual(["glaze"]);
});

test("subclasses are collected from a package's modules", async () => {
  const files = {
    "tool/__init__.py": "",
    "tool/base.py": "class Base:\n    name = None\n",
    "tool/commands/__init__.py": "",
    "tool/commands/sync.py": 'from tool.base import Base\n\nclass Sync(Base):\n    name = "sync"\n',
    "run.py": `import argparse, importlib, inspect, pkgutil
from tool import commands
from tool.base import Base
parser = argparse.ArgumentParser()
choices = parser.add_subparsers()
for _, name, _ in pkgutil.iter_modules(commands.__path__):
    module = importlib.import_module(f"tool.commands.{name}")
    for kind in vars(module).values():
        if inspect.isclass(kind) and issubclass(kind, Base) and kind.__module__ == module.__name__:
            choices.add_parser(kind.name)
parser.parse_args()
`,
  };
  expect(await subcommandsOf(files, "script:run")).toEqual(["sync"]);
});
