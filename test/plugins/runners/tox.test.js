import { testCommandLines, testTasks } from "../../support/tasks.js";

testTasks("tox.ini", [
  ["keys in any case", "[testenv:a]\nDescription = Do it\n", ["tox -e a # Do it"]],
  [
    "factors",
    "[tox]\nenvlist = py3{11-12}, lint\n[testenv]\ncommands =\n  !lint: tool {posargs}\n  lint: rm -rf x\n",
    ["tox -e py311 …", "tox -e py312 …", "tox -e lint +deletes-files"],
  ],
  [
    "TOML",
    { "tox.toml": '[env.a]\ndescription = "Do it"\ncommands = [["tool", { replace = "posargs", extend = true }]]\n' },
    ["tox -e a … # Do it"],
  ],
  ["tox.ini hides the others", { "tox.ini": "[testenv:a]\ncommands = tool\n", "tox.toml": "[env.b]\n" }, ["tox -e a"]],
]);

testCommandLines("tox.ini", [
  ["posargs", "[testenv:a]\ncommands = tool {posargs:{toxinidir}}\n", { args: ["a b"] }, "tox -e a -- a b"],
  [
    "posargs inside shell code",
    "[testenv:a]\ncommands = bash -c 'tool {posargs}'\n",
    { args: ["a b"] },
    /one plain word/,
  ],
]);
