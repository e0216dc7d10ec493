import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "nested dataclasses",
    `import tyro
from dataclasses import dataclass, field
from typing import Literal
@dataclass
class Optimiser:
    learning_rate: float = 0.1
    """The step size."""
@dataclass
class Config:
    name: str
    mode: Literal["a", "b"] = "a"
    use_gpu: bool = True
    sizes: list[int] = field(default_factory=list)
    opt: Optimiser = field(default_factory=Optimiser)
print(tyro.cli(Config))
`,
    [
      "--name=string!",
      "--mode= [a|b] (a)",
      "--use-gpu,--no-use-gpu (true)",
      "--sizes=integer…",
      "--opt.learning-rate=number (0.1) # The step size.",
    ],
  ],
  [
    "subcommands from a union",
    `import tyro
from dataclasses import dataclass
@dataclass
class CheckOut:
    """Check out a branch."""
    branch: str
@dataclass
class Commit:
    all: bool = False
print(tyro.cli(CheckOut | Commit))
`,
    ["check-out: Check out a branch.", "commit:", "check-out --branch=string!", "commit --all,--no-all"],
  ],
]);
