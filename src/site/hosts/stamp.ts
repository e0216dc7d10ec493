/** Opens each file of code that we write into the project. */
export const STAMP = "// Written by `ard publish`, which replaces it on each run.";

export const isOurCode = (text: string) => text.startsWith(STAMP);
