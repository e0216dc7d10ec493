import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "one function",
    `import typer
from typing import Annotated
def main(name: str, times: Annotated[int, typer.Option("--times", "-t", help="How often")] = 1, dry_run: bool = False): pass
typer.run(main)
`,
    ["<name>!", "--times,-t=integer (1) # How often", "--dry-run,--no-dry-run"],
  ],
  [
    "commands, a callback and an enum",
    `import enum, typer
class Size(str, enum.Enum):
    small = "s"
    large = "l"
app, users = typer.Typer(), typer.Typer(help="Manage users.")
app.add_typer(users, name="users")
@app.callback()
def root(verbose: bool = typer.Option(False, "--verbose")): pass
@users.command()
def add_one(size: Size = Size.small):
    """Add a user."""
app()
`,
    ["users: Manage users.", "users add-one: Add a user.", "--verbose", "users add-one --size= [s|l] (s)"],
  ],
]);
