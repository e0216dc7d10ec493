import { missing, SHIP, testCommandLines, testTasks } from "../../support/tasks.js";

const SHOW = "vars: {OWN: a}\ntasks:\n  show: echo {{.OWN}} {{.GIVEN}}\n";

testTasks("Taskfile.yml", [
  [
    "an included folder has its namespace",
    { "Taskfile.yml": "includes: {db: ./db}\n", "db/Taskfile.yml": "tasks: {seed: echo}\n" },
    ["task db:seed"],
  ],
  [
    "an include's dir",
    {
      "Taskfile.yml": "includes: {db: {taskfile: a.yml, dir: db}}\n",
      "a.yml": "tasks: {reset: [sh ./wipe.sh, echo]}\n",
      "db/wipe.sh": "#!/bin/sh\nrm -rf x\n",
    },
    ["task db:reset +deletes-files +destroys-data"],
  ],
  [
    "excludes and flatten",
    {
      "Taskfile.yml": "includes: {a: {taskfile: a.yml, flatten: true, excludes: [two]}}\n",
      "a.yml": "tasks: {one: echo, two: echo}\n",
    },
    ["task one"],
  ],
  [
    "a templated path",
    {
      "Taskfile.yml": "vars: {DIR: ci}\nincludes: {a: '{{.ROOT_DIR}}/{{.DIR}}/a.yml'}\n",
      "ci/a.yml": "tasks: {one: echo}\n",
    },
    ["task a:one"],
  ],
  [
    "a templated path with any variable, or a default",
    {
      "Taskfile.yml": "vars: {KIND: web}\nincludes: {a: '{{.KIND}}.yml', b: '{{.OTHER | default \"web\"}}.yml'}\n",
      "web.yml": "tasks: {one: echo}\n",
    },
    ["task a:one", "task b:one"],
  ],
  [
    "an include that cannot be followed",
    "includes: {a: '{{.SDK}}/a.yml', b: {taskfile: b.yml, optional: true}}\n",
    [missing("Taskfile.yml", "{{.SDK}}/a.yml")],
  ],
  ["wildcards", "tasks: {'run:*:*': echo}\n", ["task 'run:<match1>:<match2>' <match1>! <match2>!"]],
  [
    "top-level variables, and not a task's own",
    "vars: {A: a}\ntasks:\n  x: {vars: {B: b}, cmd: 'echo {{.A}} {{.B}}'}\n",
    ["task x A=string (a)"],
  ],
  [
    "an include that is a mapping fixes variables",
    { "Taskfile.yml": "includes: {a: a.yml, b: {taskfile: a.yml, vars: {GIVEN: b}}}\n", "a.yml": SHOW },
    ["task a:show OWN=string (a) GIVEN=string", "task b:show"],
  ],
  [
    "effects of internal and deferred steps",
    "tasks:\n  a: {deps: [wipe]}\n  b: [{task: wipe}]\n  c: [{defer: rm -rf x}]\n  wipe: {internal: true, cmd: rm -rf x}\n",
    ["task a +deletes-files", "task b +deletes-files", "task c +deletes-files"],
  ],
  [
    "effects of an internal include",
    {
      "Taskfile.yml": "includes: {a: {taskfile: a.yml, internal: true}}\ntasks: {reset: [{task: 'a:wipe'}]}\n",
      "a.yml": "tasks: {wipe: rm -rf x}\n",
    },
    ["task reset +deletes-files"],
  ],
]);

testCommandLines("Taskfile.yml", [
  [
    "variables together with CLI_ARGS",
    "tasks:\n  a: echo {{.X}} {{.CLI_ARGS}}\n",
    { X: "1", args: ["-v"] },
    "task a X=1 -- -v",
  ],
  ["a template in a word", "tasks:\n  a: echo {{.CLI_ARGS}}\n", { args: ["{{.X}}"] }, /would expand/],
  [
    "borrowing keeps the task's own variable",
    {
      "Taskfile.yml": "vars: {MODE: --dry-run}\ntasks:\n  ship: python3 ship.py {{.MODE}} {{.CLI_ARGS}}\n",
      "ship.py": SHIP,
    },
    { to: "a" },
    "task ship -- --to a",
  ],
]);
