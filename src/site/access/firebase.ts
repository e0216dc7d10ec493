// https://firebase.google.com/docs/hosting/full-config
import { resolve } from "node:path";
import { asArray, asObject, asStrings, type JsonObject } from "../../util/json.ts";
import { realPath } from "../../util/paths.ts";
import { ignoreFileRules, parseDocument, readProjectRules } from "./config-files.ts";
import { globPattern, matchesAny, wholeRegexPattern } from "./patterns.ts";
import { redirectRules } from "./redirects.ts";
import { type AccessRule, type Deployment, headerRules } from "./rule.ts";

const toPattern = ({ source, glob, regex }: JsonObject) =>
  regex === undefined ? globPattern(String(source ?? glob)) : wholeRegexPattern(String(regex));

/** Its redirects come before the static files, and its rewrites after them. */
export function readFirebaseRules(deployment: Deployment): AccessRule[] {
  const { folder } = deployment.output;
  return readProjectRules(deployment, ["firebase.json"], (file) => {
    const sites = [parseDocument(file).hosting ?? []].flat().map(asObject);
    const own = sites.filter((site) => realPath(resolve(file.folder, String(site.public))) === folder);
    return (own.length ? own : sites).flatMap((site) => {
      const rows = (list: unknown) => asArray(list).map(asObject);
      const headers = rows(site.headers).flatMap((row) =>
        rows(row.headers).flatMap(({ key, value }) =>
          headerRules(file.name, String(key), String(value), matchesAny(toPattern(row))),
        ),
      );
      // A regular expression's groups are `:1` and so on in the destination.
      const redirects = rows(site.redirects).map((row) => ({
        from: toPattern(row),
        to: String(row.destination).replace(/:(?=\d\b)/g, "$"),
      }));
      const ignored = ignoreFileRules(deployment, { ...file, folder, text: asStrings(site.ignore).join("\n") });
      return [...headers, ...redirectRules(file.name, redirects), ...ignored];
    });
  });
}
