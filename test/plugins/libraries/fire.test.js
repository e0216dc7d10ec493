import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "a function, with help from its docstring",
    `import fire
def main(name, times=1, loud=False):
    """Greet someone.

    Args:
        name: Who to greet.
        times: How often.
    """
    print(name, times, loud)
fire.Fire(main)
`,
    ["<name>! # Who to greet.", "--times= (1) # How often.", "--loud,--noloud"],
  ],
  [
    "a class",
    `import fire
class Tool:
    def __init__(self, depth=1): self.depth = depth
    def dig(self, where: str):
        """Dig a hole."""
        print(self.depth, where)
    def _private(self): pass
fire.Fire(Tool)
`,
    ["dig: Dig a hole.", "--depth= (1)", "dig <where>!"],
  ],
  [
    "a table of functions",
    `import fire
def up(n: int = 1): print(n)
def down(*names): print(names)
fire.Fire({"up": up, "down": down})
`,
    ["up:", "down:", "up --n=integer (1)", "down <names>…"],
  ],
]);
