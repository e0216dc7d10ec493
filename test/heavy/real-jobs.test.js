// The jobs that we give for small projects, run through the real build tools.
import fs from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { ardJson, outputOf } from "../support/commands.js";
import { folderWith, read } from "../support/files.js";
import { TOOLS } from "../support/tools.js";

const BUILDERS = join(TOOLS, ".conda/envs/builders");
const env = {
  // The system's Java comes before conda's, since it trusts the system's certificates.
  PATH: [
    process.env.PATH,
    join(BUILDERS, "bin"),
    join(BUILDERS, "lib/dotnet"),
    join(TOOLS, ".venv/bin"),
    join(TOOLS, "node_modules/.bin"),
  ].join(delimiter),
  LC_ALL: "C.UTF-8",
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(process.env.REAL_HOME, ".rustup"),
  // Java takes the home folder from the account, and not from HOME.
  MAVEN_OPTS: `-Duser.home=${process.env.HOME}`,
  GRADLE_USER_HOME: join(process.env.HOME, ".gradle"),
  GRADLE_OPTS: "-Dorg.gradle.daemon=false",
  GOTOOLCHAIN: "local",
  // A wrong answer must not install into the machine's Python.
  PIP_REQUIRE_VIRTUALENV: "1",
  UV_PYTHON_DOWNLOADS: "never",
  npm_config_update_notifier: "false",
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "true",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  MSBUILDDISABLENODEREUSE: "1",
  UseSharedCompilation: "false",
};

/** Writes a project. `run` runs one of its jobs, and gives the markers that were left in the folder `$MARKS`. */
function project(files) {
  const folder = folderWith(files);
  const jobsOf = async (...path) => (await ardJson(folder, ["jobs", "--workspace", ".", ...path])).jobs;
  async function run(name, ...path) {
    const row = (await jobsOf(...path)).find(({ job }) => job === name);
    expect(row, `a row for ${name}`).toBeDefined();
    const marks = folderWith({}, "marks-");
    const options = { cwd: join(folder, row.cwd ?? "."), env: { ...env, MARKS: marks } };
    for (const line of [...(row.after ?? []), row.run]) await outputOf(["sh", "-c", line], options);
    return fs.readdirSync(marks).sort();
  }
  return { folder, run, names: async () => (await jobsOf()).map(({ job }) => job) };
}

// Each project has a test whose name starts with another's, which a loose filter would run too.
const BOTH = ["cart", "cart_total"];

const javaTest = (name, mark) => `package shop;
public class ${name} {
  @org.junit.Test public void runs() throws Exception { new java.io.File(System.getenv("MARKS"), "${mark}").createNewFile(); }
}
`;
const JAVA_MODULES = {
  "core/src/main/java/shop/Price.java": "package shop;\npublic class Price {}\n",
  "core/src/test/java/shop/PriceTest.java": javaTest("PriceTest", "price"),
  "app/src/main/java/shop/Cart.java": "package shop;\npublic class Cart { Price price; }\n",
  "app/src/test/java/shop/CartTest.java": javaTest("CartTest", "cart"),
  "app/src/test/java/shop/CartTestTotalTest.java": javaTest("CartTestTotalTest", "cart_total"),
};

test("Maven, with a module that needs another", async () => {
  const named = (name, group = "shop", version = "1") =>
    `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
  const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
  const needs = (what) => `<dependencies><dependency>${what}</dependency></dependencies>`;
  const member = (name, body = "") => pom(`<parent>${named("shop")}</parent><artifactId>${name}</artifactId>${body}`);
  const { folder, run, names } = project({
    ...JAVA_MODULES,
    "pom.xml": pom(`${named("shop")}<packaging>pom</packaging>
      <modules><module>core</module><module>app</module></modules>
      <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
      ${needs(`${named("junit", "junit", "4.13.2")}<scope>test</scope>`)}`),
    "core/pom.xml": member("core"),
    "app/pom.xml": member("app", needs(named("core"))),
  });
  expect(await names()).toEqual(["build", "test", "test-one"]);
  expect(await run("test-one", "app/src/test/java/shop/CartTest.java")).toEqual(["cart"]);
  expect(await run("test")).toEqual([...BOTH, "price"]);
  await run("build");
  expect(fs.existsSync(join(folder, "app/target/app-1.jar"))).toBe(true);
});

test("Gradle, with a module that needs another", async () => {
  const script = (more = "") => `plugins { id 'java' }
repositories { mavenCentral() }
dependencies {
  testImplementation 'junit:junit:4.13.2'
  ${more}
}
`;
  const { folder, run, names } = project({
    ...JAVA_MODULES,
    "settings.gradle": "rootProject.name = 'shop'\ninclude 'core', 'app'\n",
    "core/build.gradle": script(),
    "app/build.gradle": script("implementation project(':core')"),
  });
  expect(await names()).toEqual(["build", "test", "test-one"]);
  expect(await run("test-one", "app/src/test/java/shop/CartTest.java")).toEqual(["cart"]);
  expect(await run("test")).toEqual([...BOTH, "price"]);
  await run("build");
  expect(fs.existsSync(join(folder, "app/build/libs/app.jar"))).toBe(true);
});

const cTest = (mark) => `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/${mark}", getenv("MARKS"));
  return fopen(path, "w") == NULL;
}
`;
const CMAKE_PRESETS = {
  version: 3,
  configurePresets: [{ name: "dev", binaryDir: "out/dev" }],
  buildPresets: [{ name: "dev", configurePreset: "dev" }],
  testPresets: [{ name: "dev", configurePreset: "dev" }],
};

test.each([
  ["without presets", {}],
  ["with presets", { "CMakePresets.json": CMAKE_PRESETS }],
])("CMake %s", async (_, presets) => {
  const files = {
    ...presets,
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(shop C)
enable_testing()
add_executable(test_cart tests/test_cart.c)
add_test(NAME test_cart COMMAND test_cart)
add_executable(test_cart_total tests/test_cart_total.c)
add_test(NAME test_cart_total COMMAND test_cart_total)
`,
    "tests/test_cart.c": cTest("cart"),
    "tests/test_cart_total.c": cTest("cart_total"),
  };
  // Each starts on a fresh checkout, so its own `after` has to be enough.
  expect(await project(files).run("build")).toEqual([]);
  expect(await project(files).run("test")).toEqual(BOTH);
  expect(await project(files).run("test-one", "tests/test_cart.c")).toEqual(["cart"]);
});

test("Go, whose unit of testing is the package", async () => {
  const goTest = (name, mark) => `package ${name}
import ("os"; "testing")
func TestRuns(t *testing.T) { os.WriteFile(os.Getenv("MARKS")+"/${mark}", nil, 0o600) }
`;
  const { folder, run, names } = project({
    "go.mod": "module example.com/shop\n\ngo 1.19\n",
    "main.go": 'package main\nimport "os"\nfunc main() { os.WriteFile(os.Getenv("MARKS")+"/app", nil, 0o600) }\n',
    "cart/cart_test.go": goTest("cart", "cart"),
    "cart/total/total_test.go": goTest("total", "cart_total"),
  });
  expect(await names()).toEqual(["install", "build", "test", "test-one", "lint", "format", "dev"]);
  for (const job of ["install", "build", "lint", "format"]) expect(await run(job)).toEqual([]);
  expect(read(folder, "main.go")).toContain("package main\n\nimport");
  expect(await run("test-one", "cart/cart_test.go")).toEqual(["cart"]);
  expect(await run("test")).toEqual(BOTH);
  expect(await run("dev")).toEqual(["app"]);
});

test("Cargo, in a workspace", async () => {
  const rustTest = (mark) =>
    `#[test] fn runs() { std::fs::write(std::env::var("MARKS").unwrap() + "/${mark}", "").unwrap(); }\n`;
  const crate = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
  const { folder, run, names } = project({
    "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
    "crates/core/Cargo.toml": crate("shop-core"),
    "crates/core/src/lib.rs": "mod price;\nmod tax;\n",
    "crates/core/src/price.rs": rustTest("price"),
    "crates/core/src/tax.rs": rustTest("tax"),
    "crates/core/tests/cart.rs": rustTest("cart"),
    "crates/core/tests/cart_total.rs": rustTest("cart_total"),
    "crates/app/Cargo.toml": crate("shop"),
    "crates/app/src/main.rs": "fn main() {}\n",
  });
  expect(await names()).toEqual(["build", "test", "test-one", "lint", "format", "typecheck"]);
  for (const job of ["build", "lint", "format", "typecheck"]) expect(await run(job)).toEqual([]);
  expect(read(folder, "crates/core/src/tax.rs")).toContain("#[test]\nfn runs");
  expect(await run("test-one", "crates/core/tests/cart.rs")).toEqual(["cart"]);
  expect(await run("test-one", "crates/core/src/price.rs")).toEqual(["price"]);
  expect(await run("test")).toEqual([...BOTH, "price", "tax"]);
});

test("uv, with the tools in an extra and a group", async () => {
  const pyTest = (mark) => `import os\ndef test_runs(): open(os.environ['MARKS'] + '/${mark}', 'w').close()\n`;
  const files = {
    "pyproject.toml": `[project]
name = "shop"
version = "1"
requires-python = ">=3.9"
[project.optional-dependencies]
test = ["pytest"]
[dependency-groups]
lint = ["ruff"]
[tool.uv]
package = false
[tool.pytest.ini_options]
testpaths = ["tests"]
[tool.ruff.lint]
select = ["F"]
[tool.ruff.format]
quote-style = "double"
`,
    "tests/test_cart.py": pyTest("cart"),
    "tests/test_cart_total.py": pyTest("cart_total"),
  };
  const { folder, run, names } = project(files);
  expect(await names()).toEqual(["install", "test", "test-one", "lint", "format"]);
  for (const job of ["install", "format", "lint"]) expect(await run(job)).toEqual([]);
  expect(read(folder, "tests/test_cart.py")).toContain('"MARKS"');
  expect(await run("test")).toEqual(BOTH);
  expect(await project(files).run("test-one", "tests/test_cart.py")).toEqual(["cart"]);
});

test("pnpm, in a workspace", async () => {
  const leaves = (mark) => `require("node:fs").writeFileSync(process.env.MARKS + "/${mark}", "");\n`;
  const member = (name, more) => ({
    name,
    version: "1.0.0",
    scripts: { build: "node build.js", test: "node --test" },
    ...more,
  });
  const { run, names } = project({
    "package.json": { private: true, scripts: { build: "pnpm -r run build", test: "pnpm -r run test" } },
    "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
    "packages/core/package.json": member("core"),
    "packages/core/index.js": "",
    "packages/core/build.js": leaves("core"),
    "packages/core/price.test.js": leaves("price"),
    "packages/app/package.json": member("app", { dependencies: { core: "workspace:*" } }),
    "packages/app/build.js": `require("core");\n${leaves("app")}`,
    "packages/app/cart.test.js": leaves("cart"),
    "packages/app/cart-total.test.js": leaves("cart_total"),
  });
  expect((await names()).slice(0, 3)).toEqual(["install", "build", "test"]);
  await run("install");
  expect(await run("build")).toEqual(["app", "core"]);
  expect(await run("test")).toEqual([...BOTH, "price"]);
  expect(await run("test-one", "packages/app/cart.test.js")).toEqual(["cart"]);
});

test("Mix", async () => {
  const exTest = (name, mark) => `defmodule ${name} do
use ExUnit.Case
test "runs", do: File.touch!(Path.join(System.get_env("MARKS"), "${mark}"))
end
`;
  const { folder, run, names } = project({
    "mix.exs": `defmodule Shop.MixProject do
  use Mix.Project
  def project, do: [app: :shop, version: "0.1.0", deps: []]
end
`,
    ".formatter.exs": '[inputs: ["test/*.exs"]]\n',
    "test/test_helper.exs": "ExUnit.start()\n",
    "test/cart_test.exs": exTest("CartTest", "cart"),
    "test/cart_total_test.exs": exTest("CartTotalTest", "cart_total"),
  });
  expect(await names()).toEqual(["install", "build", "test", "test-one", "format"]);
  for (const job of ["install", "build", "format"]) expect(await run(job)).toEqual([]);
  expect(read(folder, "test/cart_test.exs")).toContain("  use ExUnit.Case");
  expect(await run("test")).toEqual(BOTH);
  expect(await run("test-one", "test/cart_test.exs")).toEqual(["cart"]);
});

// Every test framework for .NET comes from NuGet, which the suite does without.
test("dotnet, without its tests", async () => {
  const { folder, run, names } = project({
    "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>\n",
    "Shop.slnx": '<Solution><Project Path="src/Shop/Shop.csproj" /></Solution>\n',
    "src/Shop/Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><UseAppHost>false</UseAppHost></PropertyGroup>
</Project>
`,
    "src/Shop/Program.cs": "System.Console.WriteLine(  1);\n",
  });
  expect(await names()).toEqual(["install", "build", "format"]);
  for (const job of ["install", "build", "format"]) expect(await run(job)).toEqual([]);
  expect(read(folder, "src/Shop/Program.cs")).toContain("WriteLine(1)");
  expect(fs.existsSync(join(folder, "src/Shop/bin/Debug/net10.0/Shop.dll"))).toBe(true);
});
