import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "options, positionals and groups",
    `import argparse
p = argparse.ArgumentParser()
p.add_argument("files", nargs="+")
p.add_argument("-n", "--count", type=int, default=3, help="At most %(default)s")
p.add_argument_group("x").add_argument("--mode", choices=["a", "b"], required=True)
p.add_argument("--color", action=argparse.BooleanOptionalAction)
p.parse_args()
`,
    ["<files>!…", "-n,--count=integer (3) # At most 3", "--mode=string! [a|b]", "--color,--no-color"],
  ],
  [
    "subparsers with a parent",
    `import argparse
base = argparse.ArgumentParser(add_help=False)
base.add_argument("-v", action="count")
p = argparse.ArgumentParser()
sub = p.add_subparsers()
for name in ("up", "down"):
    sub.add_parser(name, parents=[base], help=f"Go {name}")
p.parse_args()
`,
    ["up: Go up", "down: Go down", "up -v…", "down -v…"],
  ],
  [
    "choices that statements far from the parser add",
    `import argparse
KINDS = ["a"]
KINDS.append("b")
KINDS += ["c"]
p = argparse.ArgumentParser()
p.add_argument("--kind", choices=KINDS)
p.parse_args()
`,
    ["--kind=string [a|b|c]"],
  ],
  [
    "choices in a set that is updated, in a loop too",
    `import argparse
KINDS = {"a", "z"}
KINDS.update(["b"])
for each in "cd":
    KINDS.add(each)
KINDS.discard("z")
KINDS = sorted(KINDS)
p = argparse.ArgumentParser()
p.add_argument("--kind", choices=KINDS)
p.parse_args()
`,
    ["--kind=string [a|b|c|d]"],
  ],
  [
    "words that are left over for other code",
    `import argparse, subprocess
p = argparse.ArgumentParser()
p.add_argument("--own")
args, rest = p.parse_known_args()
subprocess.run(["pytest", *rest])
`,
    ["--own=string", "Read in part: it hands the words that it does not know to other code."],
  ],
  [
    "a subcommand that is only a name for another parser",
    `import argparse
p = argparse.ArgumentParser()
p.add_subparsers().add_parser("train", add_help=False)
args, _ = p.parse_known_args()
`,
    ["train:", 'Read in part: in "train", it hands the words that it does not know to other code.'],
  ],
  [
    "a parser that another package adds to between two parses",
    `import argparse, elsewhere
p = argparse.ArgumentParser()
p.add_argument("--model")
p.parse_known_args()
elsewhere.add_flags(p)
p.parse_args()
`,
    ["--model=string", "Read in part: its parser is handed to elsewhere.add_flags."],
  ],
  [
    "a function that walks the parser, and calls itself",
    `import argparse, os
def visit(parser: argparse.ArgumentParser):
    for each in os.listdir(): visit(each)
p = argparse.ArgumentParser()
p.add_argument("--own")
visit(p)
p.parse_args()
`,
    ["--own=string"],
  ],
  [
    "a choice that is added after its option",
    `import argparse
KINDS = {"a": 1}
p = argparse.ArgumentParser()
p.add_argument("--kind", choices=KINDS)
KINDS["b"] = 2
p.parse_args()
`,
    ["--kind=string [a|b]"],
  ],
  [
    "choices that only a run tells",
    `import argparse, os
p = argparse.ArgumentParser()
p.add_argument("--disk", choices=os.listdir("/mnt"))
p.parse_args()
`,
    ["--disk=string", "Read in part: the choices of an argument are worked out as it runs."],
  ],
  [
    "a parser that another package adds to",
    `import argparse, elsewhere
p = argparse.ArgumentParser()
p.add_argument("--own")
elsewhere.add_flags(p)
p.parse_args()
`,
    ["--own=string", "Read in part: its parser is handed to elsewhere.add_flags."],
  ],
]);
