// Both are filled in by scripts/build.mjs.
declare const BUILD_VERSION: string;
declare const BUILD_ID: string;

/** False where the source is imported as it stands, as the tests do. */
export const isBundled = typeof BUILD_ID !== "undefined";
export const version = isBundled ? BUILD_VERSION : "0.0.0";
export const buildId = isBundled ? BUILD_ID : "source";
