import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "a dataclass beside a plain option",
    `from dataclasses import dataclass
from simple_parsing import ArgumentParser
@dataclass
class Options:
    log_dir: str  # Where logs go
    rate: float = 0.5
    debug: bool = False
p = ArgumentParser()
p.add_argument("--seed", type=int)
p.add_arguments(Options, dest="options")
print(p.parse_args())
`,
    ["--seed=integer", "--log_dir=string! # Where logs go", "--rate=number (0.5)", "--debug,--nodebug"],
  ],
]);
