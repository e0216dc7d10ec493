import { posix } from "node:path";
import { matchesOf } from "../../../analysis/text/matching.ts";
import { parseConfig } from "../../../util/config-formats.ts";
import { asObject, asStrings, asText } from "../../../util/json.ts";
import { oneLine } from "../../../util/text.ts";
import type { SourceFile } from "../../plugin.ts";
import { parseXml, select, selectAttributes, selectTexts } from "../shared/xml.ts";

export interface Solution {
  kind: "solution";
  /** From the workspace. */
  projects: string[];
}

export interface ProjectFile {
  kind: "project";
  role: "test" | "host" | "web" | "worker" | "program" | "library";
  description?: string;
  /** In lower case. */
  packages: string[];
  /** The projects that it refers to, from the workspace. */
  references: string[];
}

export interface LocalTools {
  kind: "tools";
  tools: { command: string; version: string }[];
}

/** From global.json. */
export interface SdkSettings {
  kind: "sdk";
  usesTestingPlatform: boolean;
}

/** The model that Entity Framework keeps beside a context's migrations. */
export interface ModelSnapshot {
  kind: "snapshot";
  context: string;
}

export type Facts = Solution | ProjectFile | LocalTools | SdkSettings | ModelSnapshot;

const PROJECT_FILE = /\.(cs|fs|vb)proj$/;
const TEST_PACKAGES = new Set(["microsoft.net.test.sdk", "xunit", "xunit.v3", "nunit", "mstest", "tunit"]);
/** These build an app for a device, which a plain `dotnet run` does not start. */
const DEVICE_TARGET = /-(android|ios|maccatalyst|tvos)/;

export const isProjectFile = (path: string) => PROJECT_FILE.test(path);
export const isSolution = (path: string) => path.endsWith(".sln") || path.endsWith(".slnx");

const projectPaths = (from: string, written: string[]) =>
  written.filter(isProjectFile).map((each) => posix.join(from, "..", each.replaceAll("\\", "/")));

async function readSolution({ path, text }: SourceFile): Promise<Solution> {
  if (path.endsWith(".sln"))
    return {
      kind: "solution",
      projects: projectPaths(
        path,
        matchesOf(text, /^Project\(.*?, *"([^"]+)"/gm).map(([, each = ""]) => each),
      ),
    };
  const root = await parseXml(text);
  const written = ["Project", "Folder/Project"].flatMap((place) => selectAttributes(root, place, "Path"));
  return { kind: "solution", projects: projectPaths(path, written) };
}

async function readProject({ path, text }: SourceFile): Promise<ProjectFile> {
  const root = await parseXml(text);
  const property = (name: string) => selectTexts(root, `PropertyGroup/${name}`)[0] ?? "";
  const packages = selectAttributes(root, "ItemGroup/PackageReference", "Include").map((name) => name.toLowerCase());
  const sdks = [...(root.attributes.Sdk?.split(";") ?? []), ...selectAttributes(root, "Sdk", "Name")].map(
    (sdk) => sdk.split("/")[0],
  );
  const output = property("OutputType").toLowerCase();

  function findRole(): ProjectFile["role"] {
    const isTest =
      sdks.includes("MSTest.Sdk") || packages.some((name) => TEST_PACKAGES.has(name)) || /Tests?\.\w+$/.test(path);
    if (property("IsTestProject") === "true" || (isTest && property("IsTestProject") !== "false")) return "test";
    // A project without an SDK is for the .NET Framework.
    const isForDevice = select(root, "PropertyGroup/*").some(
      ({ name, text }) => name.startsWith("TargetFramework") && DEVICE_TARGET.test(text),
    );
    if (!sdks.length || output === "library" || isForDevice) return "library";
    if (sdks.includes("Aspire.AppHost.Sdk") || property("IsAspireHost") === "true") return "host";
    if (
      sdks.includes("Microsoft.NET.Sdk.Web") ||
      packages.includes("microsoft.aspnetcore.components.webassembly.devserver")
    )
      return "web";
    if (sdks.includes("Microsoft.NET.Sdk.Worker")) return "worker";
    return output.endsWith("exe") ? "program" : "library";
  }

  const description = property("Description");
  return {
    kind: "project",
    role: findRole(),
    description: description && !description.includes("$(") ? oneLine(description) : undefined,
    packages,
    references: projectPaths(path, selectAttributes(root, "ItemGroup/ProjectReference", "Include")),
  };
}

function readTools({ path, text }: SourceFile): LocalTools {
  const tools = Object.values(asObject(parseConfig(path, text).tools)).map(asObject);
  return {
    kind: "tools",
    tools: tools.flatMap(({ commands, version }) =>
      asStrings(commands).map((command) => ({ command, version: asText(version) ?? "" })),
    ),
  };
}

export async function readFile(file: SourceFile): Promise<Facts | undefined> {
  const { name, path, text } = file;
  if (isSolution(name)) return readSolution(file);
  if (isProjectFile(name)) return readProject(file);
  if (name === "dotnet-tools.json") return readTools(file);
  if (name === "global.json")
    return {
      kind: "sdk",
      usesTestingPlatform: asObject(parseConfig(path, text).test).runner === "Microsoft.Testing.Platform",
    };
  const context = text.match(/\[DbContext\(typeof\(([\w.]+)\)/)?.[1];
  return context ? { kind: "snapshot", context } : undefined;
}
