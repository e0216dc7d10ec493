import { testTasks } from "../../support/tasks.js";

const WIPE = 'from invoke import Collection, task\n@task\ndef wipe(c):\n    c.run("rm -rf x")\n';

testTasks("tasks.py", [
  [
    "parameters",
    'from invoke import task\n@task\ndef a_b(c, to, dry_run=True, n=3):\n    """Do it."""\n',
    ["invoke a-b --to=string! --dry-run,--no-dry-run (true) -n=integer (3) # Do it."],
  ],
  ["collections", `${WIPE}ns = Collection(Collection("db", wipe))\n`, ["invoke db.wipe +deletes-files"]],
  [
    "effects of the tasks before and after",
    `${WIPE}@task(wipe)\ndef a(c): pass\n@task(post=[a])\ndef b(c): pass\n`,
    ["invoke wipe +deletes-files", "invoke a +deletes-files", "invoke b +deletes-files"],
  ],
  ["Celery's tasks", "from celery import task\n@task\ndef a(): pass\n", []],
]);
