import type { Command, Draft } from "../../../analysis/command/command.ts";
import { draftOf } from "../../../analysis/command/shorthand.ts";

/** Each with its description and its arguments: `=` marks a flag that takes a value, and `*` one that repeats. */
export const BUILT_IN: Record<string, [description: string, arguments: string]> = {
  test: [
    "Run the tests.",
    "labels* --keepdb --failfast --parallel= --tag=* --exclude-tag=* --pattern= -k=* --reverse --pdb --buffer --no-input",
  ],
  runserver: ["Start the development web server.", "addrport --noreload --nothreading --nostatic --insecure"],
  migrate: [
    "Apply migrations to the database.",
    "app_label migration_name --database= --fake --fake-initial --plan --check --run-syncdb --no-input",
  ],
  makemigrations: [
    "Write migrations for changed models.",
    "app_label* --dry-run --merge --empty --name= --check --update --no-header --no-input",
  ],
  showmigrations: ["List the migrations, and which are applied.", "app_label* --database= --list --plan"],
  sqlmigrate: ["Print a migration's SQL.", "app_label migration_name --database= --backwards"],
  squashmigrations: ["Merge an app's migrations into one.", "args* --no-optimize --squashed-name= --no-input"],
  shell: ["Open a Python prompt with the project loaded.", "--interface= --command= --no-startup"],
  dbshell: ["Open the database's own client.", "--database="],
  check: ["Check the project for problems.", "app_label* --deploy --tag=* --fail-level= --database=*"],
  createsuperuser: ["Create an administrator's account.", "--username= --email= --database= --no-input"],
  changepassword: ["Change a user's password.", "username --database="],
  collectstatic: [
    "Gather the static files in one folder.",
    "--clear --link --dry-run --ignore=* --no-post-process --no-input",
  ],
  dumpdata: [
    "Write the database's contents as a fixture.",
    "app_label* --format= --indent= --output= --exclude=* --natural-foreign --natural-primary --database=",
  ],
  loaddata: ["Load fixtures into the database.", "fixture* --app= --exclude=* --format= --database="],
  flush: ["Delete all data from the database.", "--database= --no-input"],
  makemessages: [
    "Extract the strings to translate.",
    "--locale=* --all --domain= --ignore=* --extension=* --no-obsolete",
  ],
  compilemessages: ["Compile the translations.", "--locale=* --exclude=* --ignore=* --use-fuzzy"],
  startapp: ["Create a new app's folder.", "name directory --template="],
};

/** Gives a command the arguments of Django's own of this name. */
export function addBuiltIn(command: Command, [description, written]: (typeof BUILT_IN)[string]): void {
  command.description ??= description;
  for (const each of written.split(" ")) command.add(draftOf(each));
  command.miss("only the main flags of Django's own commands are known");
}

/** The flags that every management command has. */
export function addCommonFlags(command: Command): void {
  const all: Draft[] = [
    {
      flags: ["-v", "--verbosity"],
      takesValue: true,
      type: "integer",
      choices: [0, 1, 2, 3],
      default: 1,
      help: "How much it prints.",
    },
    { ...draftOf("--settings="), help: "The settings module." },
    { ...draftOf("--pythonpath="), help: "A folder to add to Python's path." },
    ...["--traceback", "--no-color", "--force-color", "--skip-checks"].map(draftOf),
  ];
  for (const draft of all) if (!command.declares(draft)) command.add({ ...draft, common: true });
}
