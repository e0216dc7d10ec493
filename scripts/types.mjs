// The library's type declarations. An install has no dependencies, so they must stand alone.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

const namesIn = (node) => (ts.isIdentifier(node) ? [node.text] : node.getChildren().flatMap(namesIn));

/** A module's functions come along with its types, and may need Node's globals. Those that nothing names are left out. */
function withoutInternals(sources) {
  const names = sources.flatMap(namesIn);
  const isInternal = (statement) => {
    const declared =
      statement.declarationList?.declarations ?? (ts.isFunctionDeclaration(statement) ? [statement] : []);
    return (
      declared.length > 0 && declared.every(({ name }) => names.indexOf(name.text) === names.lastIndexOf(name.text))
    );
  };
  return sources.map(({ fileName, statements }) => {
    const kept = statements.filter((statement) => fileName === "index.d.ts" || !isInternal(statement));
    return [fileName, `${kept.map((statement) => statement.getFullText()).join("")}\n`];
  });
}

export function writeTypes(outDir) {
  const scratch = mkdtempSync(join(tmpdir(), "ard-types-"));
  try {
    const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", scratch];
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
    const sources = [...publicFiles(scratch)].map((file) =>
      ts.createSourceFile(file, readFileSync(join(scratch, file), "utf8"), ts.ScriptTarget.Latest, true),
    );
    for (const [file, text] of withoutInternals(sources)) {
      mkdirSync(dirname(join(outDir, file)), { recursive: true });
      writeFileSync(join(outDir, file), text);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
