import { testPrograms } from "../../support/programs.js";

testPrograms("tool.py", [
  [
    "add_command",
    {
      "tool.py": `import click
from parts import grind
@click.group()
def cli(): pass
cli.add_command(grind.grind)
if __name__ == "__main__": cli()
`,
      "parts/grind.py": `import click
@click.command()
@click.option("--fine", is_flag=True)
def grind(fine): pass
`,
    },
    ["grind:", "grind --fine"],
  ],
  [
    "a module that decorates with the group that it imports",
    {
      "tool.py": `from parts.root import cli
import parts.grind
if __name__ == "__main__": cli()
`,
      "parts/root.py": `import click
@click.group()
def cli(): pass
`,
      "parts/grind.py": `from .root import cli
@cli.command()
def grind(): pass
`,
    },
    ["grind:"],
  ],
  [
    "add_flags(parser), and choices, through a package's re-exports",
    {
      "tool.py": `import argparse
from parts import add_flags, SIZES
p = argparse.ArgumentParser()
add_flags(p)
p.add_argument("--size", choices=SIZES)
p.parse_args()
`,
      "parts/__init__.py": "from .flags import *\n",
      "parts/flags.py": `SIZES = ("s", "m")
def add_flags(parser): parser.add_argument("--seed")
`,
    },
    ["--seed=string", "--size=string [s|m]"],
  ],
  [
    "a shared decorator",
    {
      "tool.py": `import click
from shared import common
@click.command()
@common
def main(**given): pass
if __name__ == "__main__": main()
`,
      "shared.py": `import click
def common(f):
    for option in reversed([click.option("--a"), click.option("--b")]): f = option(f)
    return f
`,
    },
    ["--a=string", "--b=string"],
  ],
  [
    "a base class and a mixin",
    {
      "tool.py": `from base import Base, Loud
class Tool(Loud, Base):
    def flags(self, p):
        super().flags(p)
        p.add_argument("--own")
if __name__ == "__main__": Tool().run()
`,
      "base.py": `import argparse
class Base:
    def flags(self, p): p.add_argument("--base")
    def run(self):
        p = argparse.ArgumentParser()
        self.flags(p)
        p.parse_args()
class Loud:
    def flags(self, p):
        super().flags(p)
        p.add_argument("--loud")
`,
    },
    ["--base=string", "--loud=string", "--own=string"],
  ],
  [
    "one class for each command",
    {
      "tool.py": `import argparse, up
from base import Base
p = argparse.ArgumentParser()
sub = p.add_subparsers()
for kind in Base.__subclasses__(): kind().flags(sub.add_parser(kind.name, help=kind.__doc__))
p.parse_args()
`,
      "base.py": "class Base: pass\n",
      "up.py": `from base import Base
class Up(Base):
    """Go up."""
    name = "up"
    def flags(self, p): p.add_argument("--far")
`,
    },
    ["up: Go up.", "up --far=string"],
  ],
  [
    "a registry that decorators in other modules fill",
    {
      "tool.py": `import argparse, csv_format
from registry import FORMATS
p = argparse.ArgumentParser()
p.add_argument("--format", choices=sorted(FORMATS))
p.parse_args()
`,
      "registry.py": `FORMATS = {"raw": None}
def register(name):
    def add(f):
        FORMATS[name] = f
        return f
    return add
`,
      "csv_format.py": `from registry import register
@register("csv")
def write(): pass
`,
    },
    ["--format=string [csv|raw]"],
  ],
  [
    "modules named by strings",
    {
      "tool.py": `import argparse, importlib
p = argparse.ArgumentParser()
sub = p.add_subparsers()
for name in ["up"]: importlib.import_module(f"parts.{name}").register(sub)
p.parse_args()
`,
      "parts/up.py": 'def register(sub): sub.add_parser("up").add_argument("--far")\n',
    },
    ["up:", "up --far=string"],
  ],
  [
    "a package that is imported by listing its folder, where not every module is a command",
    {
      "tool.py": `import argparse, importlib, pkgutil, parts
p = argparse.ArgumentParser()
sub = p.add_subparsers()
for _, name, _ in pkgutil.iter_modules(parts.__path__):
    module = importlib.import_module(f"parts.{name}")
    try:
        register = module.register
    except AttributeError:
        continue
    register(sub)
p.parse_args()
`,
      "parts/__init__.py": "",
      "parts/helpers.py": "X = 1\n",
      "parts/up.py": 'def register(sub): sub.add_parser("up").add_argument("--far")\n',
    },
    ["up:", "up --far=string"],
  ],
  [
    "a lazy click group",
    {
      "tool.py": `import click, importlib
class Lazy(click.Group):
    def list_commands(self, ctx): return ["up"]
    def get_command(self, ctx, name): return importlib.import_module("parts." + name).cli
@click.group(cls=Lazy)
def main(): pass
if __name__ == "__main__": main()
`,
      "parts/up.py": `import click
@click.command()
@click.option("--far")
def cli(far): pass
`,
    },
    ["up:", "up --far=string"],
  ],
  [
    "an import cycle",
    {
      "tool.py": `import argparse, a
p = argparse.ArgumentParser()
a.add(p)
p.parse_args()
`,
      "a.py": `import b
from b import *
FLAG = "--round"
def add(p): b.add(p)
`,
      "b.py": `import a
from a import *
def add(p): p.add_argument(a.FLAG)
`,
    },
    ["--round=string"],
  ],
  [
    "a module that is missing",
    {
      "tool.py": `import argparse
from gone import add_flags
p = argparse.ArgumentParser()
add_flags(p)
p.parse_args()
`,
    },
    ["Read in part: its parser is handed to gone.add_flags."],
  ],
]);
