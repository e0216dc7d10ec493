import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "commands",
    `from cyclopts import App
app = App()
@app.command
def build_all(target: str, *, jobs: int = 1, clean: bool = False):
    """Build a target.

    Parameters
    ----------
    jobs: int
        How many at once.
    """
    print(target, jobs, clean)
app()
`,
    [
      "build-all: Build a target.",
      "build-all <target>!",
      "build-all --jobs=integer (1) # How many at once.",
      "build-all --clean,--no-clean",
    ],
  ],
]);
