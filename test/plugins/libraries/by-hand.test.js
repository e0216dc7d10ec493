import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "sys.argv",
    `import sys
source = sys.argv[1]
if "--force" in sys.argv: print(source)
`,
    ["--force", "<source>!"],
  ],
  [
    "process.argv",
    {
      "scripts/tool.mjs": `const [source] = process.argv.slice(2);
if (process.argv.includes("--force")) console.log(source);
`,
    },
    ["--force", "<source>!"],
  ],
  [
    "a shell loop",
    {
      "scripts/tool.sh": `while [ $# -gt 0 ]; do
  case "$1" in
    -o|--out) out=$2; shift 2;;
    --force) force=1; shift;;
  esac
done
`,
    },
    ["-o,--out=string", "--force"],
  ],
  [
    "getopts",
    {
      "scripts/tool.sh": 'while getopts "vo:" flag; do echo $flag; done\n',
    },
    ["-v", "-o=string"],
  ],
  [
    "a loop over the words, with a usage text",
    {
      "scripts/tool.mjs": `const help = \`Usage: tool [options]
  --days <number>   How many days
  --verbose, -v     Say more
  --gone            No longer read\`;
const words = process.argv.slice(2);
for (let at = 0; at < words.length; at++) {
  if (words[at] === "--days") days = words[++at];
  else if (words[at] === "--verbose" || words[at] === "-v") verbose = true;
}
`,
    },
    ["--days= # How many days", "--verbose,-v # Say more", "Read in part: it goes through its command line by hand."],
  ],
  [
    "functions that are run by their names",
    {
      "scripts/tool.sh": `log() { echo "$1"; }

# Load the sample data.
seed() { file=\${1:?}; log "seeding"; }
db:reset() { seed "$@"; }
lint() { true; }
time "\${@:-help}"
`,
    },
    [
      "seed: Load the sample data.",
      "db:reset:",
      "lint:",
      "seed <file>!",
      "db:reset <file>!",
      "Read in part: it runs any function that it is given the name of.",
    ],
  ],
  [
    "a function that another calls is a command too",
    { "scripts/tool.sh": '_dc() { true; }\nmanage() { _dc; }\nup() { true; }\nmigrate() { manage migrate; }\n"$@"\n' },
    ["manage:", "up:", "migrate:", "Read in part: it runs any function that it is given the name of."],
  ],
  [
    "a function that is also given its own name",
    { "scripts/tool.sh": 'cmd_restore() { file=${2:?}; }\ncmd_up() { true; }\n"cmd_$1" "$@"\n' },
    ["restore:", "up:", "restore <file>!", "Read in part: it runs any function that it is given the name of."],
  ],
  [
    "a value that is split off its flag",
    `"""Usage: tool [options]
  --limit=N   How many
  --force     Only handed on"""
import sys
for word in sys.argv[1:]:
    if word.startswith("--limit="): run(["git", "push", "--force"])
`,
    ["--limit= # How many", "<word>…", "Read in part: it goes through its command line by hand."],
  ],
  [
    "functions with a prefix",
    {
      "scripts/tool.sh":
        'cmd_up() { true; }\ncmd_down() { true; }\nother() { true; }\nverb=$1; shift\n"cmd_$verb" "$@"\n',
    },
    ["up:", "down:", "Read in part: it runs any function that it is given the name of."],
  ],
  [
    "a wrapper's functions are no subcommands",
    {
      "scripts/tool.sh":
        'prepare() { true; }\nstop() { true; }\ntidy() { true; }\ntrap stop INT\ntrap tidy EXIT\nprepare\n"$@"\n',
    },
    ["<args>…"],
  ],
  ["no arguments at all", 'print("hello")\n', []],
  [
    "an unknown framework's function",
    `import plac
def main(name): pass
plac.call(main)
`,
    ["Read in part: it uses plac, whose arguments are not read."],
  ],
  [
    "an unknown framework's class",
    `from cleo.application import Application
app = Application()
app.run()
`,
    ["Read in part: it uses cleo, whose arguments are not read."],
  ],
  [
    "an unknown framework's decorator",
    `import hydra
@hydra.main(config_name="x")
def main(cfg): pass
main()
`,
    ["Read in part: it uses hydra, whose arguments are not read."],
  ],
  [
    "an unknown JavaScript framework",
    {
      "scripts/tool.mjs": `import { defineCommand, runMain } from "citty";
runMain(defineCommand({ args: { name: { type: "string" } }, run() {} }));
`,
    },
    ["Read in part: it uses citty, whose arguments are not read."],
  ],
  [
    "a callback for data is no framework",
    `from datasets import load_dataset
def tidy(row): return row
if __name__ == "__main__":
    load_dataset("x").map(tidy)
`,
    [],
  ],
]);
