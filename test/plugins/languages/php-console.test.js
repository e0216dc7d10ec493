import { expect, test } from "vitest";
import { copyOf } from "../../support/files.js";
import { argumentsOf, interfacesOf } from "../../support/interfaces.js";

test("the fixture is listed in full", async () => {
  expect(await interfacesOf(copyOf("plugins/php-console"))).toMatchInlineSnapshot(`
    {
      "php artisan": [
        "Artisan",
        "serve --host=string",
        "serve --port=string",
        "test <paths>…",
        "test --filter=string",
        "test --parallel",
        "migrate --seed",
        "migrate --step",
        "migrate --pretend",
        "migrate --force",
        "migrate:rollback --step=string",
        "migrate:rollback --pretend",
        "migrate:fresh --seed",
        "db:seed --class=string",
        "make:migration <name>!",
        "make:migration --create=string",
        "make:migration --table=string",
        "route:list --path=string",
        "route:list --name=string",
        "route:list --method=string",
        "queue:work <connection>",
        "queue:work --queue=string",
        "queue:work --once",
        "key:generate --show",
        "…",
      ],
      "php artisan books:import": [
        "Add the books of a CSV file",
        "-b,--branch=string (main)",
        "<file>!",
        "<shelf>",
        "--covers,--no-covers",
      ],
      "php artisan mail:remind": [
        "Remind readers of overdue books",
        "<users>…",
        "-D,--days=string (7)",
        "--dry-run",
      ],
      "php artisan queue:peek": [
        "Show the next job in a queue",
        "<queue> (default)",
      ],
    }
  `);
});

test.each([
  [
    "a signature with lists and defaults",
    "protected $signature = 'go {a} {b=1} {--id=*} {--x : one : two}';",
    ["<a>!", "<b> (1)", "--id=string…", "--x"],
  ],
  [
    "setDefinition",
    "const N = 'n'; function configure() { $this->setName('go')->setDefinition([new InputOption(self::N, null, InputOption::VALUE_OPTIONAL)]); }",
    ["--n=string"],
  ],
  ["a name that is worked out", "function configure() { $this->setName('go')->addOption($this->name()); }", ["…"]],
  [
    "attributes on __invoke",
    "protected static $defaultName = 'go'; function __invoke(#[Argument] string $userName, #[Option(shortcut: 'l')] int $limit = 5) {}",
    ["<user-name>!", "-l,--limit=integer (5)"],
  ],
])("%s", async (_, source, expected) => {
  const php = `<?php\nuse Illuminate\\Console\\Command;\nclass GoCommand extends Command {\n${source}\n}\n`;
  expect(await argumentsOf({ "bin/console": "", "src/GoCommand.php": php }, "php bin/console go")).toEqual(expected);
});
