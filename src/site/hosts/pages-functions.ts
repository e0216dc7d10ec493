// The owner's Cloudflare Pages functions: https://developers.cloudflare.com/pages/functions/routing/
import fs from "node:fs";
import { join } from "node:path";
import { decodeText, statOf } from "../../util/files.ts";
import { isOurCode } from "./stamp.ts";

export interface PagesFunction {
  /** Its absolute path. */
  file: string;
  /** The addresses that it runs for, where `*` is anything and `:name` one segment. */
  route: string;
  /** It may answer a request for a page, unlike a form's handler or a helper module. */
  answersGet: boolean;
}

function toRoute(path: string): string {
  const route = `/${path}`
    .replace(/\.\w+$/, "")
    .replace(/\/(_middleware|\[\[[^\]]*\]\])$/, "/*")
    .replace(/\[[^\]]*\]/g, ":name");
  return route.replace(/\/index$/, "") || "/";
}

/** A link to a script counts, as it does for the host. */
function listScripts(folder: string, below = ""): string[] {
  return fs.readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const path = below + entry.name;
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : listScripts(folder, `${path}/`);
    return /(?<!\.d)\.(m?js|jsx|tsx?)$/.test(path) && statOf(join(folder, path))?.isFile() ? path : [];
  });
}

export function listPagesFunctions(projectDir: string): PagesFunction[] {
  const folder = join(projectDir, "functions");
  if (!statOf(folder)?.isDirectory()) return [];
  const scripts = listScripts(folder);
  return scripts.flatMap((path) => {
    const file = join(folder, path);
    const text = decodeText(fs.readFileSync(file));
    // Firebase has a `functions` folder too, whose code calls `onRequest` and does not export it.
    const exportsHandler = /\bexport\b[^=(]*(\bonRequest(Get)?\b|\* from)/.test(text);
    const answersGet = /(^|\/)_middleware\./.test(path) || exportsHandler;
    return isOurCode(text) ? [] : { file, route: toRoute(path), answersGet };
  });
}
