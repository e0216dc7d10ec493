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

const declaredBy = (statement) => statement.declarationList?.declarations ?? (statement.name ? [statement] : []);

/** A module's internals come along with its types, and may need Node's globals. Those that nothing names are left out. */
function withoutInternals(sources) {
  let kept = sources.flatMap(({ statements }) => [...statements]);
  // Leaving a function out may leave the type of its parameter unnamed.
  for (let count = Infinity; kept.length < count; ) {
    count = kept.length;
    const names = kept.flatMap(namesIn);
    const isNamed = ({ name }) => names.indexOf(name.text) !== names.lastIndexOf(name.text);
    kept = kept.filter(
      (each) => each.parent.fileName === "index.d.ts" || !declaredBy(each).length || declaredBy(each).some(isNamed),
    );
  }
  return sources.map((source) => [
    source.fileName,
    `${kept.flatMap((each) => (each.parent === source ? each.getFullText() : [])).join("")}\n`,
  ]);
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
