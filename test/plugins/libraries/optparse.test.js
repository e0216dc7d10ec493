import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "options, groups and the usage line's operands",
    `from optparse import OptionParser, OptionGroup
p = OptionParser(usage="%prog [options] FILE")
p.add_option("-n", type="int", default=2, help="Copies")
g = OptionGroup(p, "More")
g.add_option("--quiet", action="store_true")
p.add_option_group(g)
p.parse_args()
`,
    ["-n=integer (2) # Copies", "--quiet", "<file>"],
  ],
  [
    "a subclass that reorders its groups",
    `import optparse
class Parser(optparse.OptionParser):
    def put_first(self, group):
        self.add_option_group(group)
        self.option_groups.pop()
        self.option_groups.insert(0, group)
p = Parser()
g = optparse.OptionGroup(p, "More")
g.add_option("--root")
p.put_first(g)
p.parse_args()
`,
    ["--root=string"],
  ],
]);
