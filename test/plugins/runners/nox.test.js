import { testCommandLines, testTasks } from "../../support/tasks.js";

const session = (body, head = "@nox.session") =>
  `import argparse, nox\n${head}\ndef a(session):\n    """Do it."""\n    ${body}\n`;

testTasks("noxfile.py", [
  [
    "a name, and effects",
    session('session.run("rm", "-rf", "x")', '@nox.session(name="wipe", python=["3.12"])'),
    ["nox -s wipe +deletes-files # Do it."],
  ],
  ["posargs", session('session.run("tool", *session.posargs)'), ["nox -s a … # Do it."]],
]);

testCommandLines("noxfile.py", [
  [
    "a parser of its own",
    session('p = argparse.ArgumentParser(); p.add_argument("--to"); p.parse_args(session.posargs)'),
    { to: "x" },
    "nox -s a -- --to x",
  ],
]);
