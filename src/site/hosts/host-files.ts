import fs from "node:fs";
import { join } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { parseConfig } from "../../util/config-formats.ts";
import { ArdError, reasonOf } from "../../util/errors.ts";
import { decodeText, replaceFile, statOf } from "../../util/files.ts";
import { realPath, resolveInside } from "../../util/paths.ts";
import type { Output } from "../output.ts";
import { filesIn } from "../pages/files.ts";
import type { Site } from "../tools/site.ts";
import { cloudflareRoutes, listAssetEndings } from "./asset-routes.ts";
import { CORS, type Context, HOSTS, type Host, rulesUnder } from "./hosts.ts";
import { listPagesFunctions } from "./pages-functions.ts";
import { headerLines, setLines } from "./shared-files.ts";
import { isOurCode, STAMP } from "./stamp.ts";

function textAt(projectDir: string, file: string): string | undefined {
  const path = resolveInside(projectDir, file);
  if (!path) throw new ArdError(`${file} is a link that leads out of the project`);
  return statOf(path) && decodeText(fs.readFileSync(path));
}

const codeOf = (bundle: string, ...lines: string[]) =>
  [STAMP, fs.readFileSync(new URL(`./site/${bundle}`, import.meta.url), "utf8"), ...lines, ""].join("\n");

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
): (output: Output, site: Site) => { projectFiles: string[]; removedProjectFiles: string[]; note?: string } {
  const { projectDir, prefix } = context;
  /** Undefined where there is no such file. */
  function isOurs(file: string): boolean | undefined {
    const text = textAt(projectDir, file);
    return text === undefined ? undefined : isOurCode(text);
  }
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
    const served = middleware ? filesIn(output.folder) : [];
    if (middleware) files.set(middleware.file, codeOf("negotiate.js", middleware.exports(listAssetEndings(served))));
    const leftOver = Object.values(HOSTS)
      .flatMap((each) => [each.function?.file ?? [], each.middleware?.file ?? []].flat())
      .filter((file) => !files.has(file) && resolveInside(projectDir, file) && isOurs(file))
      .map((file) => join(projectDir, file));
    for (const file of leftOver) fs.rmSync(file);
    for (const [file, text] of files)
      if (text !== textAt(projectDir, file)) replaceFile(realPath(join(projectDir, file)), text);
    if (middleware?.needsRoutes) {
      const ownersRoutes = listPagesFunctions(projectDir).map(({ route }) => route);
      output.write("_routes.json", cloudflareRoutes(served, prefix, ownersRoutes));
    }
    return {
      projectFiles: [...files.keys()].map((file) => join(projectDir, file)),
      removedProjectFiles: leftOver,
      note: rival && `The project has its own ${rival}, so Accept: text/markdown is left for that to answer.`,
    };
  };
}
