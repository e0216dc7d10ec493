import fs from "node:fs";
import { join } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { toFileText } from "../../catalog/write.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { decodeText, replaceFile, statOf } from "../../util/files.ts";
import { unique } from "../../util/json.ts";
import { realPath, resolveInside } from "../../util/paths.ts";
import type { Output } from "../output.ts";
import { filesIn } from "../pages/files.ts";
import type { Site } from "../tools/site.ts";
import { CORS, type Context, HOSTS, type Host, rulesUnder } from "./hosts.ts";
import { headerLines, setLines } from "./shared-files.ts";

const STAMP = "// Written by `ard publish`, which replaces it on each run.";

function textAt(projectDir: string, file: string): string | undefined {
  const path = resolveInside(projectDir, file);
  if (!path) throw new ArdError(`${file} is a link that leads out of the project`);
  return statOf(path) && decodeText(fs.readFileSync(path));
}

const codeOf = (bundle: string, ...lines: string[]) =>
  [STAMP, fs.readFileSync(new URL(`./site/${bundle}`, import.meta.url), "utf8"), ...lines, ""].join("\n");

/** Cloudflare's limit is 100 rules of 100 characters. */
const MOST_EXCLUDED = 90;

/** Cloudflare counts each request that a function sees, so the folders that hold no page are kept from ours. */
function routesOf({ folder }: Output, prefix: string): string {
  const files = filesIn(folder);
  const topOf = (path: string) => path.match(/^[\w.-]{1,60}\//)?.[0] ?? [];
  const withPages = new Set(files.filter((path) => /\.html?$/i.test(path)).flatMap(topOf));
  const others = unique([".well-known/", ...files.flatMap(topOf)]).filter((top) => !withPages.has(top));
  return toFileText({
    version: 1,
    include: ["/*"],
    exclude: others.slice(0, MOST_EXCLUDED).map((top) => `${prefix}${top}*`),
  });
}

function configured(config: NonNullable<Host["config"]>, context: Context): string {
  const old = textAt(context.projectDir, config.file) ?? "{}\n";
  const indent = old.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  try {
    const changes = config.changes(parseConfig(config.file, old), context);
    return changes.reduce(
      (text, [path, value]) => applyEdits(text, modify(text, path, value, { formattingOptions })),
      old,
    );
  } catch (error) {
    throw new ArdError(`cannot edit ${config.file}: ${reasonOf(error)}`, "Mend it first. Nothing was written.");
  }
}

/** Checks that the host's files can be written. The function that it gives writes them, and lists those outside the built folder. */
export function prepareHost(
  host: Host,
  context: Context & { negotiation: boolean },
): (output: Output, site: Site) => { projectFiles: string[]; note?: string } {
  const { projectDir, prefix } = context;
  const isOurs = (file: string) => textAt(projectDir, file)?.startsWith(STAMP);
  if (host.function && isOurs(host.function.file) === false)
    throw new ArdError(
      `the project has its own ${host.function.file}`,
      "Move it away, or choose another --project-dir.",
    );
  const wanted = context.negotiation ? host.middleware : undefined;
  const rival = wanted && [wanted.file, ...wanted.rivals].find((file) => isOurs(file) === false);
  const middleware = rival ? undefined : wanted;
  const files = new Map(host.config ? [[host.config.file, configured(host.config, context)]] : []);

  return (output, site) => {
    // Whether a proxy takes a sub-path's prefix off cannot be known, so there are rules for both.
    const rules = host.hasHeadersFile
      ? [...rulesUnder(prefix), ...(prefix === "/" ? [] : rulesUnder("/").filter(({ header }) => header === CORS.key))]
      : [];
    if (middleware?.needsVaryRule) rules.push({ path: `${prefix}*`, header: "Vary", value: "Accept" });
    setLines(output, "_headers", (owners) => headerLines(owners, rules));
    if (host.function) {
      const handler = `const handler = ard.handlerFor(${JSON.stringify(site)});`;
      files.set(
        host.function.file,
        codeOf("function.js", handler, host.function.exports(prefix + host.function.endpoint)),
      );
    }
    if (middleware) files.set(middleware.file, codeOf("negotiate.js", middleware.exports));
    for (const other of Object.values(HOSTS).flatMap((each) => [each.function, each.middleware])) {
      const isLeftOver = other && !files.has(other.file) && resolveInside(projectDir, other.file) && isOurs(other.file);
      if (isLeftOver) fs.rmSync(join(projectDir, other.file));
    }
    for (const [file, text] of files)
      if (text !== textAt(projectDir, file)) replaceFile(realPath(join(projectDir, file)), text);
    const hasOnlyOurs = () => filesIn(projectDir, "functions/").every((file) => files.has(file));
    if (middleware?.needsRoutes && hasOnlyOurs()) output.write("_routes.json", routesOf(output, prefix));
    return {
      projectFiles: [...files.keys()].map((file) => join(projectDir, file)),
      note: rival && `The project has its own ${rival}, so Accept: text/markdown is left for that to answer.`,
    };
  };
}
