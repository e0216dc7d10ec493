import { testPrograms } from "../../support/programs.js";

testPrograms("app/management/commands/sweep.py", [
  [
    "a command with no arguments of its own",
    `from django.core.management.base import BaseCommand
class Command(BaseCommand):
    help = "Sweep the floor"
`,
    [
      "-v,--verbosity=integer [0|1|2|3] (1) # How much it prints.",
      "--settings=string # The settings module.",
      "--pythonpath=string # A folder to add to Python's path.",
      "--traceback",
      "--no-color",
      "--force-color",
      "--skip-checks",
    ],
  ],
  [
    "flags from a base class beside it, which is no command itself",
    {
      "app/management/commands/base.py": `from django.core.management.base import BaseCommand
class Batched(BaseCommand):
    def add_arguments(self, parser):
        parser.add_argument("--batch", type=int)
`,
      "app/management/commands/sweep.py": `from .base import Batched
class Command(Batched):
    def add_arguments(self, parser):
        super().add_arguments(parser)
        parser.add_argument("room")
`,
    },
    [
      "--batch=integer",
      "<room>!",
      "-v,--verbosity=integer [0|1|2|3] (1) # How much it prints.",
      "--settings=string # The settings module.",
      "--pythonpath=string # A folder to add to Python's path.",
      "--traceback",
      "--no-color",
      "--force-color",
      "--skip-checks",
    ],
  ],
  [
    "a base class from another package",
    `from elsewhere import Fancy
class Command(Fancy):
    pass
`,
    [
      "-v,--verbosity=integer [0|1|2|3] (1) # How much it prints.",
      "--settings=string # The settings module.",
      "--pythonpath=string # A folder to add to Python's path.",
      "--traceback",
      "--no-color",
      "--force-color",
      "--skip-checks",
      "Read in part: it extends elsewhere.Fancy, whose flags are not in the project.",
    ],
  ],
]);
