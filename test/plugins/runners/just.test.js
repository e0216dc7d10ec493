import { missing, SHIP, testCommandLines, testTasks } from "../../support/tasks.js";

const job = (name) => `${name}:\n  echo\n`;

testTasks("justfile", [
  [
    "modules as files and folders",
    {
      justfile: "mod a\nmod b\nmod c 'x'\n",
      "a.just": job("one"),
      "b/mod.just": "mod d\n",
      "b/d.just": job("two"),
      "x/justfile": job("three"),
    },
    ["just a::one", "just b::d::two", "just c::three"],
  ],
  [
    "a module runs in its own folder",
    { justfile: "mod db\n", "db/mod.just": "reset:\n  ./wipe.sh\n  echo\n", "db/wipe.sh": "#!/bin/sh\nrm -rf x\n" },
    ["just db::reset +deletes-files +destroys-data"],
  ],
  [
    "an include that cannot be followed",
    "import 'a.just'\nimport? 'b.just'\nmod c\nmod? d\n",
    [missing("justfile", "a.just"), missing("justfile", "c.just")],
  ],
  ["the later duplicate wins", `set allow-duplicate-recipes\n# Old\n${job("a")}# New\n${job("a")}`, ["just a # New"]],
  [
    "the importing file's duplicate wins",
    { justfile: `set allow-duplicate-recipes\n# Own\n${job("a")}import 'b.just'\n`, "b.just": `# Other\n${job("a")}` },
    ["just a # Own"],
  ],
  [
    "long strings hold no recipes",
    `x := trim('''\nno:\n''')\ny := "\nnever:\n"\n# It's here\n${job("a")}`,
    ["just a # It's here"],
  ],
  ["a long string as a default", 'a x="""\n  text\n""" y="b":\n  echo\n', ["just a <x> <y> (b)"]],
  [
    "effects of private recipes",
    "a: (_wipe 'x')\nb:\n  just hidden\n_wipe x:\n  rm -rf x\n[private]\nhidden: (_wipe 'y')\n",
    ["just a +deletes-files", "just b +deletes-files"],
  ],
  [
    "a private module",
    { justfile: "[private]\nmod db\nreset: db::wipe\n", "db.just": "wipe:\n  rm -rf x\n" },
    ["just reset +deletes-files"],
  ],
]);

testTasks(
  "justfile",
  [
    [
      "a published catalog has Linux's recipes",
      `# Mac\n[macos]\n${job("a")}# Linux\n[linux]\n${job("a")}[windows]\n${job("b")}[unix]\n${job("c")}`,
      ["just a # Linux", "just c"],
    ],
  ],
  { baseUrl: "https://example.com/" },
);

testCommandLines("justfile", [
  ["a default fills a gap", "a x='1' y='2':\n  echo {{x}} {{y}}\n", { y: "3" }, "just a 1 3"],
  ["a value inside the recipe's quotes", 'a x:\n  echo "{{x}}"\n', { x: 'a"b' }, /one plain word/],
  [
    "borrowing never drops a default",
    { justfile: "ship mode='--dry-run':\n  python3 ship.py {{mode}}\n", "ship.py": SHIP },
    { to: "a" },
    /"to"/,
  ],
]);

testTasks("justfile", [
  [
    "of namesakes, the least deep and then the first",
    {
      justfile: "set allow-duplicate-recipes\nimport 'a.just'\nimport 'b.just'\nimport 'c.just'\n",
      "a.just": "import 'deep.just'\n",
      "deep.just": "# Sweep the cellar\nsweep:\n  true\n",
      "b.just": "# Sweep the porch\nsweep:\n  true\n",
      "c.just": "# Sweep the roof\nsweep:\n  true\n",
    },
    ["just sweep # Sweep the porch"],
  ],
]);
