import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "a function",
    `from jsonargparse import CLI
def main(name: str, max_size: int = 3, loud: bool = False):
    """Greet someone.

    Args:
        name: Who to greet.
    """
    print(name, max_size, loud)
CLI(main)
`,
    [
      "<name>! # Who to greet.",
      "--max_size=integer (3)",
      "--loud=boolean [true|false] (false)",
      "--config=path # A file with settings.",
    ],
  ],
  [
    "a parser with a class's arguments",
    `from jsonargparse import ArgumentParser
class Model:
    def __init__(self, layers: int = 2): pass
p = ArgumentParser()
p.add_argument("--seed", type=int)
p.add_class_arguments(Model, "model")
print(p.parse_args())
`,
    ["--seed=integer", "--model.layers=integer (2)"],
  ],
]);
