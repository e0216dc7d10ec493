import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "short and long options",
    `import getopt, sys
opts, args = getopt.getopt(sys.argv[1:], "vo:", ["verbose", "output="])
for o, a in opts:
    if o in ("-v", "--verbose"): pass
    elif o in ("-o", "--output"): pass
`,
    ["-v,--verbose", "-o,--output=string", "<args>… # The words after the options."],
  ],
]);
