// Android names its tasks after a variant: one flavor of each dimension, and then the build type.

import type { Build, Module } from "./builds.ts";
import { ANDROID, MULTIPLATFORM } from "./tools.ts";

const MOST_VARIANTS = 4;

const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const hasAny = (plugins: Set<string>, ids: string[]) => ids.some((id) => plugins.has(id));

/** The first few of a module's debug variants, such as `FossDebug`. None where its flavors cannot be read. */
export function debugVariants({ scripts, conventions }: Module, { hasSharedFlavors }: Build): string[] {
  const dimensions = [...scripts, ...conventions].map(({ facts }) => facts.flavors).find(Boolean);
  if (!dimensions) return hasSharedFlavors && conventions.length ? [] : ["Debug"];
  let variants = dimensions.length ? [""] : [];
  for (const flavors of dimensions)
    variants = variants.flatMap((start) => flavors.map((flavor) => start + capitalize(flavor))).slice(0, MOST_VARIANTS);
  return variants.map((variant) => `${variant}Debug`);
}

/** The module's task that takes `--tests`. The `test` of Android only gathers others, and so does not. */
export function filteredTestTask(module: Module, build: Build): string {
  const { plugins, scripts, conventions } = module;
  if (plugins.has(MULTIPLATFORM))
    return [...scripts, ...conventions].some(({ facts }) => facts.hasJvmTarget) ? "jvmTest" : "<target>Test";
  return hasAny(plugins, ANDROID) ? `test${debugVariants(module, build)[0] ?? "<flavor>Debug"}UnitTest` : "test";
}
