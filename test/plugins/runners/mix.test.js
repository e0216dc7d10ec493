import { expect, test } from "vitest";
import { mix } from "../../../src/plugins/runners/mix/index.ts";
import { declaredProjects, tasksByCommand } from "../../support/projects.js";
import { testCommands } from "../../support/tasks.js";

const manifest = ({ aliases = "", deps = "", more = "" } = {}) => `defmodule A.MixProject do
  def project, do: [app: :a, ${more} aliases: aliases(), deps: deps()]
  defp aliases() do
    [${aliases}]
  end
  defp deps do
    [${deps}]
  end
end`;
const PHOENIX = {
  "mix.exs": manifest({ deps: '{:phoenix, "~> 1.7"}, {:credo, "1.7", only: [:dev]}' }),
  "config/dev.exs": "",
  ".formatter.exs": "",
};

testCommands(
  "mix.exs",
  [
    [
      "an alias has the effects of what it calls",
      manifest({
        aliases:
          'setup: ["deps.get", "db.fresh"],\n# old: ["a"],\n"db.fresh": ["ecto.drop", &seed/1], tidy: "cmd rm -rf tmp"',
      }),
      ["mix setup +uses-network +destroys-data", "mix db.fresh +destroys-data", "mix tidy +deletes-files"],
    ],
    [
      "the tasks of dependencies",
      PHOENIX,
      ["mix format", "mix phx.server +keeps-running", "mix phx.routes", "mix credo"],
    ],
    ["a library for Phoenix has no server", manifest({ deps: '{:phoenix, "~> 1.7"}' }), []],
    [
      "an umbrella has its applications' tasks",
      {
        "mix.exs": manifest({ more: 'apps_path: "apps",' }),
        "apps/a/mix.exs": manifest({ deps: '{:credo, "1.7"}' }),
        "apps/a/lib/mix/tasks/sum.ex": "defmodule Mix.Tasks.Sum do\n use Mix.Task\nend",
      },
      ["mix credo", "mix sum"],
    ],
  ],
  { except: ["mix deps.get +uses-network", "mix compile", "mix test"] },
);

test("the project's own task has its summary and its switches", async () => {
  const source = `defmodule Mix.Tasks.Shop.ExportCSVFile do
  @moduledoc ~S"""
  Exports the orders. # of them
  """
  def run(args), do: OptionParser.parse!(args, strict: [dry_run: :boolean, limit: :integer])
end`;
  const tasks = await tasksByCommand({ "mix.exs": manifest(), "lib/mix/tasks/export.ex": source });
  expect(tasks["mix shop.export_csv_file"]).toMatchObject({
    description: "Exports the orders.",
    arguments: [{ name: "--dry-run" }, { name: "--limit", type: "integer" }],
  });
});

test("an alias that wraps a standard task says what both do", async () => {
  const tasks = await tasksByCommand({ "mix.exs": manifest({ aliases: 'test: ["ecto.create", "test"]' }) });
  expect(tasks["mix test"].description).toBe("Run the tests. Runs: mix ecto.create; mix test");
});

test("a project's defaults", async () => {
  const [{ defaults, testOne }] = await declaredProjects(mix, PHOENIX);
  expect(defaults).toEqual({
    install: "mix deps.get",
    build: "mix compile",
    test: "mix test",
    format: "mix format",
    dev: "mix phx.server",
    lint: "mix credo",
  });
  expect(testOne).toEqual({ run: "mix test <file>" });
});
