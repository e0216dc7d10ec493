import { missing, SHIP, testCommandLines, testTasks } from "../../support/tasks.js";

const job = (name) => `${name}:\n\techo\n`;

testTasks("Makefile", [
  [
    "targets that a PHONY variable gathers",
    { Makefile: "ALL += data.all\nALL += docs.live\nPHONY += $(ALL)\n$(ALL):\n\t./manage $@\n" },
    ["make data.all", "make docs.live"],
  ],
  [
    "an include through CURDIR, with any name",
    { Makefile: "include $(CURDIR)/mk/a.rules\n", "mk/a.rules": job("a") },
    ["make a"],
  ],
  [
    "a nested include through MAKEFILE_LIST",
    {
      Makefile: "include mk/a.mk\n",
      "mk/a.mk": "HERE := $(dir $(lastword $(MAKEFILE_LIST)))\ninclude $(HERE)b\n",
      "mk/b": job("b"),
    },
    ["make b"],
  ],
  [
    "a nested include counts from where make runs",
    { Makefile: "include mk/*.mk\n", "mk/a.mk": "include b.mk\n", "b.mk": job("b"), "mk/b": job("c") },
    ["make b"],
  ],
  [
    "an include that cannot be followed",
    "include $(SDK)/a.mk gone.mk\n-include local.mk\n",
    [missing("Makefile", "$(SDK)/a.mk"), missing("Makefile", "gone.mk")],
  ],
  [
    "files that include each other",
    { Makefile: "include a.mk\n", "a.mk": `include Makefile\n${job("a")}` },
    ["make a"],
  ],
  ["GNUmakefile hides Makefile", { GNUmakefile: job("a"), Makefile: job("b") }, ["make a"]],
  ["one-letter variables", "V ?= 0\na:\n\techo $V $(Q) $n $$X\n", ["make a V=string (0) Q=string n=string"]],
  ["a loop's variable is no argument", "a:\n\techo $(foreach d,x y,$(d))\n", ["make a"]],
  [
    "variables are shared among files",
    {
      Makefile: "include a.mk b.mk\nup:\n\techo $(STAGE) $(CLI) $(TAG)\n",
      "a.mk": "STAGE ?= test\nCLI := x\n",
      "b.mk": "down:\n\techo $(STAGE) $(CLI)\n",
    },
    ["make up STAGE=string (test) TAG=string", "make down STAGE=string (test)"],
  ],
  [
    "a file that was not read may set any variable",
    "include gone.mk\na:\n\techo $(CLI)\n",
    ["make a", missing("Makefile", "gone.mk")],
  ],
  [
    "rules for one target add up",
    { Makefile: "include a.mk\nwipe: ## Wipe it\n", "a.mk": "wipe:\n\trm -rf x\n" },
    ["make wipe +deletes-files # Wipe it"],
  ],
  [
    "only documented patterns",
    "logs-%: ## Follow a log\n\techo $*\nrun-%:\n\techo\n%.o: %.c ## Compile\n\tcc $<\n",
    ["make 'logs-<stem>' <stem>! # Follow a log"],
  ],
  [
    "effects of needed and called targets",
    "reset: wipe\nagain:\n\t$(MAKE) reset\nwipe:\n\trm -rf x\n",
    ["make reset +deletes-files", "make again +deletes-files", "make wipe +deletes-files"],
  ],
  ["effects of an unlisted target", "reset: _a\n_a: _b\n_b: _a\n\trm -rf x\n", ["make reset +deletes-files"]],
  [
    "effects of a script",
    { Makefile: "reset:\n\tsh wipe.sh\n\techo done\n", "wipe.sh": "#!/bin/sh\nrm -rf x\n" },
    ["make reset +deletes-files +destroys-data"],
  ],
]);

const shipping = (Makefile) => ({ Makefile, "ship.py": SHIP });
const DRY = shipping("MODE ?= --dry-run\nship:\n\tpython3 ship.py $(MODE)\n");

testCommandLines("Makefile", [
  ["a pattern's stem", "logs-%: ## Follow a log\n\techo $*\n", { stem: "web" }, "make logs-web"],
  ["a value that the shell would read", "a:\n\techo $(X)\n", { X: "a b" }, /one plain word/],
  ["borrowing keeps the task's own parameter", DRY, { MODE: "--to=a" }, "make ship MODE=--to=a"],
  ["borrowing never drops a default", DRY, { to: "a" }, /"to"/],
  [
    "borrowing never drops another file's default",
    { ...shipping("include a.mk\nship:\n\tpython3 ship.py $(MODE)\n"), "a.mk": "MODE ?= --dry-run\n" },
    { to: "a" },
    /"to"/,
  ],
  [
    "borrowing never drops another file's variable",
    { ...shipping("include a.mk\nship:\n\tpython3 ship.py $(ARGS)\n"), "a.mk": "ARGS = --dry-run\n" },
    { to: "a" },
    /"to"/,
  ],
  [
    "borrowing keeps fixed words",
    shipping("ship:\n\tpython3 ship.py --dry-run\n"),
    { to: "a" },
    "python3 ship.py --dry-run --to a",
  ],
]);
