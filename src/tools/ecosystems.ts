import { parse } from "jsonc-parser";
import type { Job } from "../catalog/record.ts";
import { asObject, asText } from "../util/json.ts";

type Defaults = Partial<Record<Exclude<Job, "test-one">, string[]>>;

/** An ecosystem whose projects need nothing read but the names of their files. */
export interface Ecosystem {
  name: string;
  /** Any of these makes its folder a project. A `*` stands for anything. */
  manifests: string[];
  tools: string[];
  endings: string[];
  defaults: Defaults;
  /** Defaults that hold where the manifest has some text, or where a file lies beside it. A later one wins. */
  variants?: { text?: string; file?: string; defaults: Defaults; testOne?: string }[];
  /** What has to come before a job. */
  after?: Partial<Record<Job, string[]>>;
  testOne?: string;
  /** A manifest below another is a part of that one's build. */
  nests?: boolean;
  /** The text by which a manifest joins the workspace of the one above it. */
  memberText?: string;
  /** A version manager that starts its tools, in any project at or below this file. */
  launcher?: { file: string; program: string };
  /** Where the manifest says that its tools are installed. It stands for `{bin}` in any word. */
  toolFolder?(manifest: string): string;
  /** Whether the manifest looks as if it only pinned tools. It is then no project, unless it has source files. */
  pinsTools?(manifest: string): boolean;
  /** The words that start a tool which the manifest names. `{}` is the tool. */
  startsTools?: string[];
  environment?: string[];
}

export const ECOSYSTEMS: Ecosystem[] = [
  {
    name: "go",
    manifests: ["go.mod"],
    tools: ["go", "gofmt", "gofumpt", "goimports", "golangci-lint", "staticcheck", "gotestsum", "ginkgo", "air"],
    endings: [".go"],
    defaults: {
      install: ["go", "mod", "download"],
      build: ["go", "build", "./..."],
      test: ["go", "test", "./..."],
      lint: ["go", "vet", "./..."],
      format: ["go", "fmt", "./..."],
    },
    variants: [
      ...[".golangci.yml", ".golangci.yaml", ".golangci.toml"].map((file) => ({
        file,
        defaults: { lint: ["golangci-lint", "run"] },
      })),
      { file: "main.go", defaults: { dev: ["go", "run", "."] } },
    ],
    testOne: "go test <folder>",
    pinsTools: (manifest) => /^tool /m.test(manifest) && !/^(require)?[ \t]+\S+ v\S+$/m.test(manifest),
  },
  {
    name: "bundler",
    manifests: ["Gemfile"],
    tools: ["bundle", "ruby", "gem"],
    endings: [".rb", ".rake", ".erb"],
    defaults: { install: ["bundle", "install"] },
    variants: [
      {
        file: ".rubocop.yml",
        defaults: { lint: ["bundle", "exec", "rubocop"], format: ["bundle", "exec", "rubocop", "-a"] },
      },
      {
        file: ".standard.yml",
        defaults: { lint: ["bundle", "exec", "standardrb"], format: ["bundle", "exec", "standardrb", "--fix"] },
      },
      { file: "config/application.rb", defaults: { dev: ["bin/rails", "server"] } },
      { file: "test/application_system_test_case.rb", defaults: { test: ["bin/rails", "test"] } },
      { text: 'gem "rails"', file: "test/test_helper.rb", defaults: { test: ["bin/rails", "test"] } },
      { text: "rails", file: "db/migrate", defaults: { migrate: ["bin/rails", "db:migrate"] } },
    ],
    startsTools: ["bundle", "exec", "{}"],
    environment: ["bundle", "exec"],
  },
  {
    name: "composer",
    manifests: ["composer.json"],
    tools: ["composer", "php", "artisan", "console"],
    endings: [".php"],
    defaults: { install: ["composer", "install"] },
    variants: [
      { text: '"phpunit/phpunit"', file: "tests", defaults: { test: ["{bin}/phpunit"] } },
      { text: '"symfony/phpunit-bridge"', file: "bin/phpunit", defaults: { test: ["php", "bin/phpunit"] } },
      { text: '"pestphp/pest"', defaults: { test: ["{bin}/pest"] } },
      { text: '"laravel/pint"', defaults: { format: ["{bin}/pint"] } },
      { file: "phpstan.neon", defaults: { typecheck: ["{bin}/phpstan", "analyse"] } },
      { file: "phpstan.neon.dist", defaults: { typecheck: ["{bin}/phpstan", "analyse"] } },
      { file: "artisan", defaults: { dev: ["php", "artisan", "serve"], migrate: ["php", "artisan", "migrate"] } },
    ],
    toolFolder(manifest) {
      const config = asObject(asObject(parse(manifest)).config);
      const vendor = asText(config["vendor-dir"]) ?? "vendor";
      return (asText(config["bin-dir"]) ?? "{$vendor-dir}/bin").replace("{$vendor-dir}", vendor);
    },
    startsTools: ["{bin}/{}"],
  },
  {
    name: "meson",
    manifests: ["meson.build"],
    tools: ["meson", "ninja"],
    endings: [".c", ".h", ".cc", ".cpp", ".hpp"],
    defaults: { build: ["meson", "compile", "-C", "build"], test: ["meson", "test", "-C", "build"] },
    after: { build: ["meson setup build"], test: ["meson setup build"], "test-one": ["meson setup build"] },
    testOne: "meson test -C build <test>",
    nests: true,
  },
  {
    name: "sbt",
    manifests: ["build.sbt"],
    tools: ["sbt"],
    endings: [".scala", ".java"],
    defaults: { build: ["sbt", "compile"], test: ["sbt", "test"] },
    variants: [{ file: ".scalafmt.conf", defaults: { format: ["sbt", "scalafmtAll"] } }],
    testOne: "sbt 'testOnly <class>'",
    nests: true,
  },
  {
    name: "swift",
    manifests: ["Package.swift"],
    tools: ["swift", "swiftlint", "swiftformat"],
    endings: [".swift"],
    defaults: { install: ["swift", "package", "resolve"], build: ["swift", "build"], test: ["swift", "test"] },
    variants: [{ file: ".swiftlint.yml", defaults: { lint: ["swiftlint"] } }],
    testOne: "swift test --filter <name>",
  },
  {
    name: "dart",
    manifests: ["pubspec.yaml"],
    tools: ["dart", "flutter"],
    endings: [".dart"],
    defaults: {
      install: ["dart", "pub", "get"],
      lint: ["dart", "analyze"],
      format: ["dart", "format", "."],
    },
    variants: [
      { file: "test", defaults: { test: ["dart", "test"] } },
      { text: "sdk: flutter", defaults: { install: ["flutter", "pub", "get"], lint: ["flutter", "analyze"] } },
      { text: "sdk: flutter", file: "test", defaults: { test: ["flutter", "test"] } },
      { text: "uses-material-design", file: "lib/main.dart", defaults: { dev: ["flutter", "run"] } },
    ],
    memberText: "resolution: workspace",
    launcher: { file: ".fvmrc", program: "fvm" },
  },
  {
    name: "zig",
    manifests: ["build.zig"],
    tools: ["zig"],
    endings: [".zig"],
    defaults: { build: ["zig", "build"], format: ["zig", "fmt", "."] },
    variants: [{ text: 'step("test"', defaults: { test: ["zig", "build", "test"] } }],
    testOne: "zig test <file>",
  },
  {
    name: "terraform",
    manifests: ["main.tf", "versions.tf", "providers.tf", ".terraform.lock.hcl"],
    tools: ["terraform", "tflint"],
    endings: [".tf", ".tfvars", ".hcl"],
    defaults: {
      install: ["terraform", "init"],
      lint: ["terraform", "validate"],
      format: ["terraform", "fmt", "-recursive"],
    },
    nests: true,
  },
  {
    name: "helm",
    manifests: ["Chart.yaml"],
    tools: ["helm"],
    endings: [".yaml", ".tpl"],
    defaults: { build: ["helm", "package", "."], lint: ["helm", "lint", "."] },
    variants: [{ text: "dependencies:", defaults: { install: ["helm", "dependency", "build"] } }],
    nests: true,
  },
  {
    name: "dvc",
    manifests: ["dvc.yaml"],
    tools: ["dvc"],
    endings: [".dvc"],
    defaults: { install: ["dvc", "pull"], build: ["dvc", "repro"] },
  },
];
