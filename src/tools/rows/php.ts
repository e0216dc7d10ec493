import {
  AUDIT,
  CONSOLE,
  CREATE_DATABASE,
  DEPLOY,
  DEV_SERVER,
  DROP_DATABASE,
  destroys,
  destructive,
  EMPTY_DATABASE,
  each,
  endless,
  ends,
  formatting,
  INSTALL,
  installedBy,
  linting,
  MIGRATION_STATUS,
  migrating,
  NETWORK,
  onlyChecks,
  RESET_DATABASE,
  ROLL_BACK,
  SEED,
  SERVER,
  testing,
  testingFiles,
  typeChecking,
  WORKER,
  WRITE_MIGRATION,
  watches,
} from "../actions.ts";
import type { Action, Tools } from "../tool.ts";

const ARTISAN: Record<string, Action> = {
  serve: DEV_SERVER,
  test: testingFiles(),
  migrate: migrating(),
  "migrate:status": MIGRATION_STATUS,
  ...each(["migrate:fresh", "migrate:refresh"], RESET_DATABASE),
  ...each(["migrate:reset", "migrate:rollback"], ROLL_BACK),
  "db:wipe": DROP_DATABASE,
  "db:seed": SEED,
  "make:migration": WRITE_MIGRATION,
  "key:generate": {
    purpose: "Write a new application key into .env",
    modes: [{ when: ["--show"], purpose: "Print a new application key" }],
  },
  ...each(["queue:clear", "queue:flush", "horizon:clear"], destructive("Delete the queued jobs")),
  ...each(["queue:work", "queue:listen", "horizon", "schedule:work"], {
    ...WORKER,
    modes: [ends("--once", "--stop-when-empty")],
  }),
  ...each(["octane:start", "reverb:start"], SERVER),
  pail: endless("Follow the log"),
  tinker: { ...CONSOLE, modes: [ends("--execute")] },
  "route:list": { purpose: "List the app's routes" },
};

export const PHP_TOOLS: Tools = {
  php: {
    valued: ["-d", "-c", "-t"],
    interprets: { inlineFlags: ["-r", "-S", "-l", "-a"] },
    modes: [{ ...watches("-S"), purpose: "Start the development server", job: "dev" }],
  },
  composer: {
    isProjectFile: true,
    runsTasks: true,
    manifests: ["composer.json"],
    commands: {
      ...each(["install", "i"], INSTALL),
      ...each(["update", "require"], NETWORK),
      exec: { wraps: {} },
      audit: AUDIT,
    },
  },
  artisan: { isProjectFile: true, commands: ARTISAN },
  console: {
    isProjectFile: true,
    commands: {
      ...each(["doctrine:database:drop", "doctrine:schema:drop", "d:d:d"], DROP_DATABASE),
      "doctrine:fixtures:load": destructive("Replace the database's data with fixtures", {
        when: ["--append"],
        cancels: ["destroys-data"],
        purpose: "Seed the database",
      }),
      ...each(["doctrine:migrations:migrate", "d:m:m"], migrating()),
      "doctrine:database:create": CREATE_DATABASE,
      "messenger:consume": WORKER,
    },
  },
  symfony: {
    commands: {
      ...each(["serve", "server:start"], { ...DEV_SERVER, modes: [ends("-d", "--daemon")] }),
      deploy: DEPLOY,
    },
  },
  wp: {
    commands: {
      ...each(["db drop", "db reset", "db clean"], DROP_DATABASE),
      "db import": destructive("Replace the database with a dump"),
      "site empty": EMPTY_DATABASE,
    },
  },
  drush: { commands: each(["sql:drop", "sql-drop", "site:install", "si", "sql:sync"], RESET_DATABASE) },
  ...installedBy("composer", {
    sail: {
      wraps: { isElsewhere: true },
      commands: {
        up: { ...endless("Start the services in containers"), job: "dev", modes: [ends("-d", "--detach")] },
        down: {
          purpose: "Stop and remove the containers",
          modes: [destroys("Remove the containers and their volumes", "-v", "--volumes")],
        },
        test: testingFiles(),
        ...each(["shell", "tinker", "mysql", "psql"], CONSOLE),
      },
    },
    ...each(["phpunit", "pest", "behat", "paratest"], testingFiles()),
    codecept: testing(),
    ...each(["phpstan", "psalm"], { ...typeChecking(), commands: each(["analyse", "analyze"], typeChecking()) }),
    phpcs: { ...linting(), packages: ["php_codesniffer"] },
    phpcbf: formatting(),
    pint: formatting(onlyChecks("--test")),
    "php-cs-fixer": { commands: { fix: formatting(), check: { purpose: "Check the formatting", job: "lint" } } },
    phinx: { commands: { migrate: migrating(), rollback: ROLL_BACK } },
    dep: { commands: { deploy: DEPLOY } },
  }),
};
