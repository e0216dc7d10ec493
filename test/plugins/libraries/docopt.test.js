import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "the usage text",
    `"""Usage: tool.py [--speed=<kn>] [-q] <name>...

Options:
  --speed=<kn>  In knots [default: 10].
  -q            Say less.
"""
from docopt import docopt
docopt(__doc__)
`,
    ["--speed=string (10) # In knots [default: 10].", "-q # Say less.", "<name>!…"],
  ],
]);
