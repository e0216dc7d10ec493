import fs from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { guard } from "../../src/guard/guard.ts";
import { folderWith, write } from "../support/files.js";

const SYSTEM = folderWith({ python3: "", pytest: "", ruff: "" }, "bin-");
for (const name of fs.readdirSync(SYSTEM)) fs.chmodSync(join(SYSTEM, name), 0o755);

beforeEach(() => {
  vi.stubEnv("PATH", SYSTEM);
  for (const name of ["VIRTUAL_ENV", "CONDA_DEFAULT_ENV", "CI"]) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

/** A line may start with its folder, as in `web$ npm test`. */
function objectionsTo(line, workspace) {
  const [, folder = ".", command] = line.match(/^(?:([\w/]+)\$ )?(.*)/s);
  return guard({ command, folder: join(workspace, folder), workspace });
}

/** Each row is a line, and then the kind of its one objection and the command to run instead, if any. */
function judged(title, files, rows) {
  describe(title, () => {
    const workspace = fs.realpathSync(folderWith(files));
    test.each(rows.map(([line, kind, instead]) => [line, kind ? [{ kind, instead }] : []]))(
      "%j",
      async (line, expected) => {
        const objections = await objectionsTo(line, workspace);
        expect(objections.map(({ kind, instead }) => ({ kind, instead }))).toEqual(expected);
      },
    );
  });
}

const PNPM = {
  "pnpm-lock.yaml": "",
  "pnpm-workspace.yaml": "packages: [web]\n",
  "package.json": {
    scripts: {
      test: "vitest",
      build: "tsc",
      dev: "vite",
      fresh: "pnpm run wipe",
      wipe: "docker compose down -v",
      release: "npm publish",
    },
    devDependencies: { vitest: "1" },
  },
  "web/package.json": { name: "web", scripts: { storybook: "storybook dev" } },
  "fixtures/old/package.json": { scripts: { old: "echo" } },
  "AGENTS.md": "Never run `pnpm run release`.\n",
};

judged("a pnpm workspace", PNPM, [
  ["pnpm run build"],
  ["pnpm run biuld", "unknown", "pnpm run build"],
  ['A="b c" pnpm run biuld $FILES *.ts > log', "unknown", 'A="b c" pnpm run build $FILES *.ts'],
  ["pnpm run new", "unknown"],
  ["echo hi > /dev/null; pnpm run biuld", "unknown", "pnpm run build"],
  ["cd web && pnpm run storybok", "unknown", "cd web && pnpm run storybook"],
  ["pnpm run storybook", "wrong-folder", "cd web && pnpm run storybook"],
  ["web$ pnpm run build", "wrong-folder", "cd .. && pnpm run build"],
  ["web$ pnpm -w run build"],
  ["pnpm --filter web run storybook"],
  ["cd $PLACE && pnpm run new"],
  ["git checkout other && pnpm run new"],
  ["cat > package.json <<EOF\n{}\nEOF\npnpm run new"],
  ["pnpm run 'unclosed"],

  ["npm ci", "wrong-tool", "pnpm install"],
  ["npm i -D zod $MORE", "wrong-tool", "pnpm add -D zod $MORE"],
  ["cd web && yarn remove zod", "wrong-tool", "cd web && pnpm remove zod"],
  ["npm i -w web zod", "wrong-tool"],
  ["npm install -g zod"],
  ["npm install --prefix ../other zod"],
  ["yarn --version"],
  ["cd; npm install"],
  ["fixtures/old$ npm install"],
  ["docker run image npm install"],

  ["pnpm test 2>&1 | tail", "keeps-running", "pnpm test --run"],
  ["npm test -- cart", "keeps-running", "npm test -- cart --run"],
  ["pnpm test --run"],
  ["CI=1 pnpm test"],
  ["export CI=1; pnpm test"],
  ["pnpm test &"],
  ["pnpm dev"],

  ["pnpm fresh", "destroys-data"],
  ["bash -c 'pnpm fresh'", "destroys-data"],
  ["docker compose down"],
  ["cat > reset.sh <<EOF\npnpm fresh\nEOF"],
  ["rm -rf web && git clean -fd"],
  ["pnpm run release", "forbidden"],
]);

judged(
  "make, just and task",
  {
    Makefile: "test:\n\tgo test ./...\nnuke:\n\tdropdb shop\n",
    "hello.c": "",
    "docs/Makefile": "html:\n\tsphinx-build . out\n",
    "open/Makefile": "include $(MORE)\nall:\n\techo\n",
    justfile: "alias c := check\ncheck name='':\n  echo {{name}}\n",
    "Taskfile.yml": "version: '3'\ntasks:\n  lint:\n    cmds: [echo]\n",
  },
  [
    ["make tset", "unknown", "make test"],
    ["make -C docs htm", "unknown", "make -C docs html"],
    ["make html", "wrong-folder", "cd docs && make html"],
    ["make -j 4 X=1 test"],
    ["make hello"],
    ["make -f other.mk new"],
    ["open$ make new"],
    ["make nuke", "destroys-data"],
    ["make -n nuke"],
    ["just chek", "unknown", "just check"],
    ["docs$ just c word"],
    ["task lnt", "unknown", "task lint"],
    ["task --list"],
  ],
);

const UV = {
  "uv.lock": "",
  "pyproject.toml": "[project]\nname = 'shop'\ndependencies = ['requests', 'pytest', 'ruff', 'mypy']\n",
  "sync.py": `import argparse, requests
if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--force", action="store_true")
    parser.parse_args()
`,
};

judged("a uv project", UV, [
  ["python3 -m pytest -k 'a b' tests/*.py", "wrong-tool", "uv run pytest -k 'a b' tests/*.py"],
  ["python3 sync.py --force", "wrong-tool", "uv run python sync.py --force"],
  ["mypy .", "wrong-tool", "uv run mypy ."],
  ["ruff check"],
  ["uv run pytest"],
  ["source .venv/bin/activate && pytest"],
  ["pip install pytest && pytest"],
  ["python3 -m json.tool"],
  ["uv run sync.py --forse", "unknown", "uv run sync.py --force"],
  ["pip install httpx", "wrong-tool", "uv add httpx"],
  ["pip install -e .", "wrong-tool", "uv sync"],
  ["poetry add --group dev httpx", "wrong-tool"],
  ["pip install -t out httpx"],
  ["uv pip install httpx"],
]);

judged("a uv project whose docs also use pip", { ...UV, "docs/users.mdx": '```sh\npip install -e ".[all]"\n```\n' }, [
  ["pip install -e ."],
  ["pytest"],
  ["mypy .", "wrong-tool", "uv run mypy ."],
]);

judged(
  "Django in a plain virtual environment",
  {
    ".venv/pyvenv.cfg": "",
    "requirements.txt": "pytest\ndjango\n",
    "manage.py": `import sys
if __name__ == "__main__":
    from django.core.management import execute_from_command_line
    execute_from_command_line(sys.argv)
`,
  },
  [
    ["pytest", "wrong-tool", ".venv/bin/pytest"],
    [".venv/bin/pytest"],
    ["python3 manage.py migrate", "wrong-tool", ".venv/bin/python manage.py migrate"],
    [".venv/bin/python manage.py test"],
    [".venv/bin/python manage.py flush", "destroys-data"],
  ],
);

judged(
  "a test job that empties its database",
  { Makefile: "test: wipe\n\tgo test ./...\nwipe:\n\tdropdb shop_test\n" },
  [["make test"], ["make wipe", "destroys-data"]],
);

judged("a broken manifest", { "package.json": "{ nope" }, [
  ["npm run new"],
  ["bin/rails db:reset", "destroys-data"],
  ["bin/rails db:migrate"],
]);

test("an objection names its cause and its source", async () => {
  expect(await objectionsTo("pnpm fresh --token secret", fs.realpathSync(folderWith(PNPM)))).toEqual([
    {
      kind: "destroys-data",
      message: "`pnpm fresh` destroys data, as it runs `docker compose down -v`.",
      source: "package.json:7",
    },
  ]);
});

test("a task counts from the moment that it is written", async () => {
  const workspace = fs.realpathSync(folderWith({ "package.json": { scripts: { one: "echo" } } }));
  expect(await objectionsTo("npm run two", workspace)).toHaveLength(1);
  write(workspace, { "package.json": { scripts: { two: "echo" } } });
  expect(await objectionsTo("npm run two", workspace)).toEqual([]);
});

test.each([
  ["python manage.py wipe_db", "`manage.py wipe_db` destroys data."],
  ["cargo run -- drop-tables", "`cargo run -- drop-tables` destroys data."],
])("the objection to %s names what does the harm", async (line, message) => {
  const workspace = fs.realpathSync(
    folderWith({
      "manage.py": "from django.core.management import execute_from_command_line\nexecute_from_command_line()\n",
      "shop/management/commands/wipe_db.py":
        'from django.core.management.base import BaseCommand\nclass Command(BaseCommand):\n    help = "Drop the database."\n',
      "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nclap = "4"\n',
      "src/main.rs": "#[derive(clap::Parser)]\nenum Command { Server, DropTables }\nfn main() { Command::parse(); }\n",
    }),
  );
  expect((await objectionsTo(line, workspace)).map((each) => each.message)).toEqual([message]);
});
