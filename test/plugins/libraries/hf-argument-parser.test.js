import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "the project's dataclass beside the library's",
    `from dataclasses import dataclass, field
from transformers import HfArgumentParser, TrainingArguments
@dataclass
class Data:
    path: str = field(metadata={"help": "Where it lies"})
    shuffle: bool = True
HfArgumentParser((Data, TrainingArguments)).parse_args_into_dataclasses()
`,
    [
      "--path=string! # Where it lies",
      "--shuffle,--no_shuffle (true)",
      "Read in part: transformers.TrainingArguments was not found.",
    ],
  ],
  [
    "a copy of the parser in the project, and a subclass of that",
    {
      "lib/hf.py": `import argparse, dataclasses
class HfArgumentParser(argparse.ArgumentParser):
    def __init__(self, dataclass_types=None, **kwargs):
        super().__init__(**kwargs)
        for field in dataclasses.fields(dataclass_types):
            self.add_argument(f"--{field.name}", **field.metadata.copy())
class Parser(HfArgumentParser):
    def __init__(self, dataclass_types=None):
        super().__init__(dataclass_types=dataclass_types)
`,
      "train.py": `from dataclasses import dataclass
from lib.hf import Parser
@dataclass
class Data:
    size: int = 1
if __name__ == "__main__":
    Parser(Data).parse_args_into_dataclasses()
`,
    },
    ["--size=integer (1)"],
  ],
]);
