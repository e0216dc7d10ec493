// Both are filled in by scripts/build.mjs.
declare const BUILD_VERSION: string;
declare const BUILD_ID: string;

export const version = BUILD_VERSION;
export const buildId = BUILD_ID;
