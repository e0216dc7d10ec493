import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "a wrapped function",
    `import draccus
from dataclasses import dataclass, field
@dataclass
class Arm:
    port: str = "usb"
@dataclass
class Config:
    # How many to record
    num_episodes: int = 5
    resume: bool = False
    arm: Arm = field(default_factory=Arm)
@draccus.wrap()
def main(cfg: Config): print(cfg)
main()
`,
    [
      "--num_episodes=integer (5) # How many to record",
      "--resume=boolean [true|false] (false)",
      "--arm.port=string (usb)",
      "--config_path=path # A file with settings.",
    ],
  ],
]);
