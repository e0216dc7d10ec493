import {
  ADD_PACKAGES,
  AUDIT,
  BENCHMARK,
  BUILD_DOCS,
  building,
  CONSOLE,
  COVERAGE,
  DEV_SERVER,
  DROP_DATABASE,
  destroys,
  destructive,
  dryRun,
  EMPTY_DATABASE,
  each,
  ends,
  fixes,
  formatting,
  formattingWith,
  GENERATE,
  INSTALL,
  installedBy,
  linting,
  MIGRATION_STATUS,
  migrating,
  NETWORK,
  onlyChecks,
  PUBLISH,
  publishing,
  REMOVE_PACKAGES,
  ROLL_BACK,
  SEED,
  SERVE_DOCS,
  SERVER,
  SPELLING,
  TIDY,
  tearingDown,
  testing,
  testingFiles,
  typeChecking,
  UPDATE_PACKAGES,
  WATCHER,
  WORKER,
  WRITE_MIGRATION,
  watches,
} from "../actions.ts";
import type { Action, Tool, Tools } from "../tool.ts";

const RUNS: Action = { wraps: {} };
const INSTALL_PROJECT: Action = {
  ...ADD_PACKAGES,
  isSetUp: true,
  valued: ["-e", "--editable", "-r", "--requirement", "-c", "--constraint", "--group"],
  modes: [
    {
      when: ["-e", "--editable", "-r", "--requirement", "--group"],
      purpose: "Install the dependencies",
      job: "install",
    },
  ],
};
const UV_VALUED = [
  ...["--with", "--with-requirements", "--group", "--only-group", "--extra", "--project", "--directory"],
  ...["--python", "-p", "--package", "--env-file", "--from", "--index"],
];
const PUBLISH_TO_INDEX: Action = { ...PUBLISH, secrets: { flags: ["-p", "-P", "-t"] } };

/** What the managers of a project and its environment have in common. */
const MANAGER: Record<string, Action> = {
  ...each(["install", "sync"], INSTALL),
  add: ADD_PACKAGES,
  update: UPDATE_PACKAGES,
  remove: REMOVE_PACKAGES,
  run: RUNS,
  lock: TIDY,
  build: building(),
  publish: PUBLISH_TO_INDEX,
  shell: CONSOLE,
};

const ALEMBIC: Record<string, Action> = {
  upgrade: migrating({ when: ["--sql"], purpose: "Print the migrations' SQL", job: null }),
  downgrade: { ...ROLL_BACK, modes: [dryRun("--sql")] },
  revision: WRITE_MIGRATION,
  ...each(["current", "history", "heads", "check"], MIGRATION_STATUS),
};

const DJANGO: Tool = {
  valued: ["--settings", "--pythonpath"],
  commands: {
    test: { ...testing(), oneTest: "<module>" },
    ...each(["runserver", "runserver_plus", "testserver"], DEV_SERVER),
    migrate: migrating(destroys("Roll an app's migrations back", "zero"), dryRun("--plan", "--check")),
    makemigrations: WRITE_MIGRATION,
    showmigrations: MIGRATION_STATUS,
    flush: EMPTY_DATABASE,
    ...each(["reset_db", "reset_schema", "drop_test_database"], DROP_DATABASE),
    loaddata: SEED,
    ...each(["shell", "shell_plus", "dbshell"], { ...CONSOLE, modes: [ends("-c", "--command")] }),
    ...each(["rqworker", "qcluster", "run_huey"], { ...WORKER, modes: [ends("--burst")] }),
  },
};

export const PYTHON_TOOLS: Tools = {
  python: { aliases: ["py", "pypy"], valued: ["-X", "-W"], interprets: { inlineFlags: ["-c"], moduleFlag: "-m" } },
  pip: { commands: { install: INSTALL_PROJECT, download: NETWORK } },
  uv: {
    valued: UV_VALUED,
    commands: {
      ...MANAGER,
      ...each(["run", "tool run"], { wraps: { folderFlags: ["--directory"] } }),
      ...each(["pip install", "pip sync"], INSTALL_PROJECT),
      format: formatting(onlyChecks("--check", "--diff")),
    },
  },
  uvx: { ...RUNS, valued: UV_VALUED },
  pipx: { valued: ["--spec", "--python"], commands: { run: RUNS, install: NETWORK } },
  poetry: {
    valued: ["-C", "--directory", "-P", "--project"],
    commands: { ...MANAGER, run: { wraps: { folderFlags: ["-C", "--directory"] } } },
  },
  pdm: { runsTasks: true, commands: MANAGER },
  ...each(["pipenv", "rye", "flit"], { commands: MANAGER }),
  pixi: { valued: ["-e", "--environment"], commands: MANAGER },
  hatch: {
    runsTasks: true,
    valued: ["-e", "--env"],
    commands: { ...MANAGER, test: testingFiles(), fmt: formatting(onlyChecks("--check")) },
  },
  conda: {
    aliases: ["mamba", "micromamba"],
    valued: ["-n", "--name", "-p", "--prefix"],
    commands: { run: RUNS, install: NETWORK },
  },
  unittest: { ...testingFiles(), commands: { discover: testing() } },
  "http.server": SERVER,
  "manage.py": { ...DJANGO, isProjectFile: true },
  ...installedBy("python", {
    "django-admin": { ...DJANGO, aliases: ["django"], packages: ["django"] },
    pytest: {
      ...testingFiles(watches("-f", "--looponfail")),
      aliases: ["py.test"],
      valued: ["-k", "-m", "-n", "-c", "-p", "-o", "-r", "-W"],
    },
    ...each(["nose2", "ward", "behave", "stestr"], testing()),
    ...each(["ptw", "pytest-watcher"], { ...testing(), effects: ["keeps-running"] }),
    // Their environments and sessions are the project's own, and may do anything.
    ...each(["tox", "nox"], { runsTasks: true }),
    invoke: { runsTasks: true, aliases: ["inv"] },
    poe: { runsTasks: true, packages: ["poethepoet"] },
    coverage: {
      ...COVERAGE,
      commands: {
        run: { ...COVERAGE, valued: ["--source", "--rcfile"], interprets: { inlineFlags: [], moduleFlag: "-m" } },
      },
    },
    asv: BENCHMARK,
    ...each(["mypy", "pyright", "basedpyright", "pyrefly", "pyre"], typeChecking(watches("--watch"))),
    ty: { commands: { check: typeChecking(watches("--watch")) } },
    ...each(["flake8", "pylint", "pyflakes", "pycodestyle", "yamllint", "ansible-lint"], linting()),
    ruff: {
      commands: {
        check: linting(fixes("--fix", "--fix-only"), watches("--watch")),
        format: formatting(onlyChecks("--check", "--diff")),
      },
    },
    ...each(["black", "isort", "blacken-docs"], formatting(onlyChecks("--check", "--check-only", "--diff"))),
    ...each(["yapf", "autopep8"], formattingWith(["-i", "--in-place"], ["-d", "--diff"])),
    codespell: SPELLING,
    ...each(["bandit", "pip-audit", "safety"], AUDIT),
    ...each(["pre-commit", "prek"], {
      commands: { run: linting(), install: { purpose: "Install the git hooks", isSetUp: true } },
    }),
    build: { ...building(), isModule: true },
    maturin: {
      commands: { ...each(["build", "develop"], building()), ...each(["publish", "upload"], PUBLISH_TO_INDEX) },
    },
    twine: { commands: { upload: PUBLISH_TO_INDEX } },
    towncrier: { commands: { create: { purpose: "Describe a change for the changelog" } } },
    cog: {
      ...GENERATE,
      packages: ["cogapp"],
      modes: [{ when: ["--check"], purpose: "Check that generated code is up to date" }],
    },
    "sphinx-build": { ...BUILD_DOCS, aliases: ["sphinx"], packages: ["sphinx"] },
    "sphinx-autobuild": SERVE_DOCS,
    mkdocs: {
      packages: ["mkdocs", "mkdocs-material"],
      commands: { build: BUILD_DOCS, serve: SERVE_DOCS, "gh-deploy": publishing("Publish the documentation") },
    },
    mike: {
      commands: {
        deploy: { ...BUILD_DOCS, modes: [{ when: ["-p", "--push"], adds: ["pushes-or-deploys"] }] },
        serve: SERVE_DOCS,
      },
    },

    uvicorn: { ...DEV_SERVER, purpose: "Start the web server" },
    ...each(["gunicorn", "hypercorn", "daphne", "granian", "waitress-serve", "uwsgi"], {
      ...SERVER,
      servesApp: true,
      modes: [ends("--daemon", "--check-config")],
    }),
    fastapi: { commands: { dev: DEV_SERVER, run: SERVER } },
    flask: {
      valued: ["--app", "-A", "-e", "--env-file"],
      offers: {
        run: "--debug --host= --port=",
        shell: "",
        routes: "",
        "db migrate": "--message=",
        "db upgrade": "revision --sql",
        "db downgrade": "revision --sql",
        "db current": "",
      },
      commands: {
        run: DEV_SERVER,
        shell: CONSOLE,
        routes: { purpose: "List the app's routes" },
        "db migrate": WRITE_MIGRATION,
        ...Object.fromEntries(Object.entries(ALEMBIC).map(([name, action]) => [`db ${name}`, action])),
      },
    },
    alembic: {
      offers: {
        "upgrade head": "--sql",
        downgrade: "revision! --sql",
        revision: "--message= --autogenerate",
        current: "",
        history: "--verbose",
      },
      manifests: ["alembic.ini"],
      valued: ["-c", "--config", "-n", "--name", "-x"],
      commands: ALEMBIC,
    },
    aerich: { commands: { upgrade: migrating(), downgrade: ROLL_BACK, migrate: WRITE_MIGRATION } },
    celery: {
      valued: ["-A", "--app"],
      commands: {
        ...each(["worker", "beat", "flower"], { ...WORKER, modes: [ends("--detach")] }),
        purge: destructive("Delete the queued tasks"),
      },
    },
    rq: {
      commands: { worker: { ...WORKER, modes: [ends("--burst", "-b")] }, empty: destructive("Delete the queued jobs") },
    },
    jupyter: { commands: each(["lab", "notebook", "server"], SERVER) },
    ...each(["tensorboard", "locust"], SERVER),
    ipython: CONSOLE,
    streamlit: { commands: { run: DEV_SERVER } },
    watchfiles: { ...WATCHER, runsCode: { operands: "first" } },
    ...each(["honcho", "foreman", "overmind", "hivemind"], { commands: { start: DEV_SERVER, run: RUNS } }),
    torchrun: {
      valued: ["--nproc_per_node", "--nproc-per-node", "--nnodes"],
      interprets: { inlineFlags: [], moduleFlag: "-m" },
    },
    hf: {
      aliases: ["huggingface-cli"],
      sharedEffects: ["uses-network"],
      commands: {
        upload: publishing("Upload to the Hub"),
        "repo delete": tearingDown("Delete a repository from the Hub"),
      },
    },
    dbt: {
      commands: {
        ...each(["run", "build"], {
          purpose: "Build the models in the warehouse",
          modes: [destroys("Rebuild the warehouse's tables from scratch", "--full-refresh")],
        }),
        test: testing(),
        "docs serve": SERVE_DOCS,
      },
    },
    dvc: {
      commands: {
        repro: { purpose: "Run the pipeline's stages that have changed", job: "build" },
        pull: { ...NETWORK, purpose: "Download the tracked data", job: "install", isSetUp: true },
        push: publishing("Upload the tracked data"),
        ...each(["gc", "destroy"], destructive("Delete tracked data")),
      },
    },
  }),
};
