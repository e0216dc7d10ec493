// The library's type declarations. An install has no dependencies, so they must stand alone.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import ts from "typescript";

/** The declaration files that index.d.ts leads to. Throws if one of them needs a package, Node's types included. */
function publicFiles(folder) {
  const files = new Set(["index.d.ts"]);
  for (const file of files) {
    const { importedFiles, typeReferenceDirectives } = ts.preProcessFile(readFileSync(join(folder, file), "utf8"));
    for (const { fileName } of [...importedFiles, ...typeReferenceDirectives]) {
      if (!fileName.startsWith("."))
        throw new Error(`The library's types reach ${file}, which needs "${fileName}". An install does not have that.`);
      files.add(join(dirname(file), fileName.replace(/\.[jt]s$/, ".d.ts")));
    }
  }
  return files;
}

export function writeTypes(outDir) {
  const scratch = mkdtempSync(join(tmpdir(), "ard-types-"));
  try {
    const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", scratch];
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
    for (const file of publicFiles(scratch)) cpSync(join(scratch, file), join(outDir, file));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
