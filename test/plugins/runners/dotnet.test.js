import { expect, test } from "vitest";
import { dotnet } from "../../../src/plugins/runners/dotnet/index.ts";
import { declaredProjects } from "../../support/projects.js";
import { testCommands } from "../../support/tasks.js";

const project = (sdk, body = "") => `<Project Sdk="Microsoft.NET.${sdk}">${body}</Project>`;
const item = (kind, name) => `<ItemGroup><${kind}Reference Include="${name}" /></ItemGroup>`;
const EXE = "<PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>";
const sln = (...paths) => paths.map((path) => `Project("{FAE0}") = "x", "${path}", "{1}"\nEndProject\n`).join("");

const SHOP = {
  "Shop.sln": sln("src\\Api\\Api.csproj", "src\\Data\\Data.csproj", "tests\\Checks\\Checks.csproj"),
  "src/Api/Api.csproj": project(
    "Sdk.Web",
    item("Package", "Microsoft.EntityFrameworkCore.Design") + item("Project", "..\\Data\\Data.csproj"),
  ),
  "src/Data/Data.csproj": project("Sdk"),
  "src/Data/Migrations/ShopModelSnapshot.cs": "[DbContext(typeof(Shop))]",
  "tests/Checks/Checks.csproj": project("Sdk", EXE + item("Package", "xunit.v3")),
};
const EF_FLAGS = "--project src/Data --startup-project src/Api";

testCommands(
  "App.csproj",
  [
    ["a lone program", project("Sdk", EXE), ["dotnet run"]],
    [
      "a solution's servers, tests and migrations",
      SHOP,
      [
        "dotnet test",
        "dotnet run --project src/Api +keeps-running",
        `dotnet ef database update ${EF_FLAGS}`,
        `dotnet ef migrations add '<name>' ${EF_FLAGS}`,
      ],
    ],
    [
      "a solution is named where its folder holds another",
      {
        "All.slnx":
          '<Solution><Folder Name="/a/"><Project Path="a/A.csproj" /></Folder><Project Path="b/B.fsproj" /></Solution>',
        "A.sln": sln("a\\A.csproj"),
        "a/A.csproj": project("Sdk"),
        "b/B.fsproj": project("Sdk"),
      },
      ["dotnet restore All.slnx +uses-network", "dotnet build All.slnx", "dotnet format All.slnx"],
    ],
    [
      "local tools",
      {
        "App.csproj": project("Sdk"),
        ".config/dotnet-tools.json": JSON.stringify({
          tools: { csharpier: { version: "1.0.2", commands: ["csharpier"] }, cake: { commands: ["dotnet-cake"] } },
        }),
      },
      ["dotnet tool restore +uses-network", "dotnet csharpier format .", "dotnet cake"],
    ],
    [
      "a task has the effects of what it calls",
      {
        "App.csproj": project("Sdk.Web"),
        Makefile: "a:\n\tdotnet run\nb:\n\tdotnet ef database drop -f\nc:\n\tdotnet watch test\n",
      },
      ["dotnet run +keeps-running", "make a +keeps-running", "make b +destroys-data", "make c +keeps-running"],
    ],
  ],
  { except: ["dotnet restore +uses-network", "dotnet build", "dotnet format"] },
);

test("a solution is one project", async () => {
  const [shop, ...others] = await declaredProjects(dotnet, SHOP);
  expect(others).toEqual([]);
  expect(shop.defaults).toEqual({
    install: "dotnet restore",
    build: "dotnet build",
    test: "dotnet test",
    format: "dotnet format",
    dev: "dotnet run --project src/Api",
    migrate: `dotnet ef database update ${EF_FLAGS}`,
  });
  expect(shop.testOne).toEqual({
    run: "dotnet test <project> --filter 'FullyQualifiedName~<name>'",
    members: { "tests/Checks": "tests/Checks" },
  });
});

test("the Microsoft Testing Platform takes other flags", async () => {
  const [{ testOne }] = await declaredProjects(dotnet, {
    ...SHOP,
    "global.json": '{"test": {"runner": "Microsoft.Testing.Platform"}}',
  });
  expect(testOne.run).toBe("dotnet test --project <project> --filter-class '*.<name>'");
});
