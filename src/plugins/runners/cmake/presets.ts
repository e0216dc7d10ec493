import { posix } from "node:path";
import { parseConfig } from "../../../util/config-formats.ts";
import { asArray, asObject, asStrings, asText } from "../../../util/json.ts";

const STAGES = ["configure", "build", "test", "workflow"] as const;
export type Stage = (typeof STAGES)[number];

/** What a preset takes from those that it inherits from. */
interface Inherited {
  binaryDir?: string;
  configurePreset?: string;
  /** It works only on some systems. */
  isConditional?: boolean;
  isDisabled?: boolean;
}

export interface Preset extends Inherited {
  stage: Stage;
  name: string;
  description?: string;
  isHidden: boolean;
  parents: string[];
}

export interface PresetFile {
  kind: "presets";
  includes: string[];
  presets: Preset[];
}

export interface PlacedPreset extends Preset {
  path: string;
}

export function readPresets(path: string, text: string): PresetFile {
  const file = parseConfig(path, text);
  const presets = STAGES.flatMap((stage) =>
    asArray(file[`${stage}Presets`])
      .map(asObject)
      .map(({ name, description, displayName, hidden, inherits, binaryDir, configurePreset, condition }) => ({
        stage,
        name: asText(name) ?? "",
        description: asText(description) ?? asText(displayName),
        isHidden: hidden === true || !asText(name),
        parents: asStrings(inherits),
        binaryDir: asText(binaryDir),
        configurePreset: asText(configurePreset),
        isConditional: condition ? condition !== true : undefined,
        isDisabled: condition === undefined ? undefined : condition === false,
      })),
  );
  return { kind: "presets", includes: asStrings(file.include), presets };
}

/** The presets that can be asked for, each with what it inherits. An earlier parent wins. */
export function resolvePresets(all: PlacedPreset[]): PlacedPreset[] {
  const byName = new Map(all.map((preset) => [`${preset.stage} ${preset.name}`, preset]));
  function inherit<Key extends keyof Inherited>(preset: Preset, key: Key, seen = new Set<Preset>()): Inherited[Key] {
    if (preset[key] !== undefined || seen.has(preset)) return preset[key];
    seen.add(preset);
    const parents = preset.parents.flatMap((name) => byName.get(`${preset.stage} ${name}`) ?? []);
    return parents.map((parent) => inherit(parent, key, seen)).find((value) => value !== undefined);
  }
  return all
    .filter((preset) => !preset.isHidden && !inherit(preset, "isDisabled"))
    .map((preset) => ({
      ...preset,
      binaryDir: inherit(preset, "binaryDir"),
      configurePreset: inherit(preset, "configurePreset"),
      isConditional: inherit(preset, "isConditional"),
    }));
}

/** A configure preset's build folder, from the source folder. Undefined where it has none, or the environment decides it. */
export function buildFolder({ name, binaryDir }: Preset): string | undefined {
  const macros = new Map([
    ["sourceDir", "."],
    ["sourceParentDir", ".."],
    ["presetName", name],
  ]);
  const folder = binaryDir?.replace(/\$\{(\w+)\}/g, (macro, key: string) => macros.get(key) ?? macro);
  return folder && !folder.includes("$") ? posix.normalize(folder) : undefined;
}
