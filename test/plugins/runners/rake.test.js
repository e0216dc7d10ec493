import { expect, test } from "vitest";
import { copyOf } from "../../support/files.js";
import { argvOf, interfacesOf } from "../../support/interfaces.js";
import { scanOf } from "../../support/plugins.js";

test("the fixture is listed in full", async () => {
  expect(await interfacesOf(copyOf("plugins/rake"))).toMatchInlineSnapshot(`
    {
      "rake clean": [
        "Delete what the build made",
      ],
      "rake db:backup:create": [
        "Write an archive of the database",
        "<file>",
      ],
      "rake db:connect": [
        "Db connect",
      ],
      "rake db:seed": [
        "Fill the database with sample rows",
        "<table>",
        "<rows> (10)",
        "<note>",
      ],
      "rake default": [
        "Delete what the build made. Run the tests. Runs the tasks: clean, test",
      ],
      "rake docs": [
        "Build the manual",
      ],
      "rake test": [
        "Run the tests",
      ],
    }
  `);
});

test.each([
  ["a Gemfile", { Gemfile: "", Rakefile: "task a: :b" }, ["bundle exec rake a"]],
  [
    "Rails",
    {
      "bin/rails": "",
      "config/application.rb": "",
      Rakefile: "Rails.application.load_tasks",
      "lib/tasks/x/y.rake": "task 'a:b' => :environment",
    },
    ["bin/rails a:b"],
  ],
  ["a file that nothing loads", { Rakefile: "task :a", "other/b.rake": "task :b" }, ["rake a"]],
  ["a name that is worked out", { Rakefile: '%w[a].each { |n| task "x:#{n}" }\nnamespace(NAME) { task :b }' }, []],
  ["Bundler's tasks", { Rakefile: 'require "bundler/gem_tasks"' }, ["rake build", "rake install", "rake release"]],
])("%s", async (_, source, expected) => {
  expect(Object.keys(await interfacesOf(source))).toEqual(expected);
});

test("a command line", async () => {
  const { records } = await scanOf(copyOf("plugins/rake"));
  const record = Object.values(records).find(({ invoke }) => invoke.includes("seed"));
  expect(argvOf(record, { table: "a,b", note: "c" }).join(" ")).toBe("rake db:seed[a\\,b,,c]");
});

test("a value that Rake would trim, or that the task pastes into shell code, is refused", async () => {
  const { records } = await scanOf({ Rakefile: 'task(:a, [:b, :c]) { |_, args| sh "echo #{args[:b]}" }' });
  const [record] = Object.values(records);
  expect(() => argvOf(record, { b: "x; y" })).toThrow("pasted");
  expect(() => argvOf(record, { c: " x" })).toThrow("space");
});
