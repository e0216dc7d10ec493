import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "a command",
    `import click
@click.command()
@click.argument("src", nargs=-1)
@click.option("--size", type=click.Choice(["s", "m"]), default="s", help="How big")
@click.option("--shout/--no-shout")
@click.option("-t", "--tag", multiple=True)
def main(src, size, shout, tag): pass
main()
`,
    ["<src>…", "--size=string [s|m] (s) # How big", "--shout,--no-shout", "-t,--tag=string…"],
  ],
  [
    "nested groups, through rich-click",
    `import rich_click as click
@click.group()
def cli(): pass
@cli.group()
def db():
    """Work on the database."""
@db.command()
@click.option("--keep", type=int, required=True)
def dump_all(keep):
    """Write an archive."""
cli()
`,
    ["db: Work on the database.", "db dump-all: Write an archive.", "db dump-all --keep=integer!"],
  ],
  [
    "a decorator from another package",
    `import click, elsewhere
@click.command()
@elsewhere.verbosity()
@click.option("--own")
def main(own): pass
main()
`,
    ["--own=string", "Read in part: elsewhere.verbosity may add options to it."],
  ],
  [
    "a command that is put into the group's table, and takes any words",
    `import click
@click.group()
def cli(): pass
@click.command(context_settings={"allow_extra_args": True})
def up(): pass
cli.commands["lift"] = up
cli()
`,
    ["lift:", 'Read in part: in "lift", it takes words that it does not declare.'],
  ],
]);
