import fs from "node:fs";
import { dirname } from "node:path";
import { statOf } from "../util/files.ts";
import { asObject, asStrings, type JsonObject } from "../util/json.ts";

interface FileNote {
  path: string;
  hash: string;
}

function parseLine(line: string): JsonObject {
  try {
    return asObject(JSON.parse(line));
  } catch {
    // The run was killed in the middle of this line, and so before it wrote the file.
    return {};
  }
}

/** Notes each file before it is written, so that the next run knows it as ours however this one ends. */
export class Journal {
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  /** What runs that did not finish wrote, or were about to. */
  read(): { files: FileNote[]; identifiers: string[] } {
    const notes = statOf(this.file)?.isFile() ? fs.readFileSync(this.file, "utf8").split("\n").map(parseLine) : [];
    return {
      files: notes.flatMap(({ path, hash }) =>
        typeof path === "string" && typeof hash === "string" ? { path, hash } : [],
      ),
      identifiers: notes.flatMap(({ identifiers }) => asStrings(identifiers)),
    };
  }

  add(note: FileNote | { identifiers: string[] }): void {
    fs.mkdirSync(dirname(this.file), { recursive: true });
    // The line break comes first, so that a line that was cut short does not spoil this one.
    fs.appendFileSync(this.file, `\n${JSON.stringify(note)}`);
  }

  remove(): void {
    fs.rmSync(this.file, { force: true });
  }
}
