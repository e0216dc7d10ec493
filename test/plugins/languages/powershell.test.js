import { expect, test } from "vitest";
import { copyOf } from "../../support/files.js";
import { argumentsOf, argvOf, interfacesOf } from "../../support/interfaces.js";
import { scanOf } from "../../support/plugins.js";

test("the fixture is listed in full", async () => {
  expect(await interfacesOf(copyOf("plugins/powershell"))).toMatchInlineSnapshot(`
    {
      "pwsh scripts/Publish-Site.ps1": [
        "Copy the built site to a server.",
        "-Target=string! [staging|production]",
        "-Note,-m=string (routine)",
        "-Retries=integer (3)",
        "-Compress=boolean (true)",
        "-Force",
      ],
    }
  `);
});

test.each([
  ["only a function's parameters", "function A { param($B) }\nA", []],
  ["$args", "Write-Host $args[0]", ["…"]],
  ["parameter sets", 'Param([Parameter(Mandatory, ParameterSetName = "a")][string[]] $Name)', ["-Name=string", "…"]],
  [
    "-WhatIf",
    "[CmdletBinding(SupportsShouldProcess)]\nparam($Path = (Get-Location), [Parameter(Mandatory=$false)][double]$Rate = 0.5)",
    ["-Path=string", "-Rate=number (0.5)", "-WhatIf"],
  ],
  ["an empty block", "param()\nGet-Date", []],
])("%s", async (_, source, expected) => {
  expect(await argumentsOf({ "scripts/x.ps1": `${source}\n` }, "pwsh scripts/x.ps1")).toEqual(expected);
});

test("a command line", async () => {
  const { records } = await scanOf(copyOf("plugins/powershell"));
  const record = Object.values(records).find(({ invoke }) => invoke.includes("Publish"));
  expect(argvOf(record, { Target: "staging", Note: "-x", Compress: false }).join(" ")).toBe(
    "pwsh scripts/Publish-Site.ps1 -Target staging -Note:-x -Compress:false",
  );
});
