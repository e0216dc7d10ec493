import * as z from "zod/mini";
import { checkHost } from "../catalog/identifier.ts";
import { EFFECTS, JOBS } from "../catalog/record.ts";
import { ArdError } from "../util/errors.ts";
import { readText, statOf } from "../util/files.ts";
import { LIMITS } from "../util/limits.ts";
import { expandHome, resolveInside } from "../util/paths.ts";
import { checkBaseUrl } from "../util/url.ts";
import { writableIn } from "./confine.ts";
import type { Config } from "./keys.ts";

const text = z
  .string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") })
  .check(z.trim(), z.minLength(1, "must not be empty"));
const yesOrNo = z.boolean("must be true or false");
const section = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.partial(z.strictObject(shape, "must hold keys and values"));

/** A list, or one item on its own. */
const listOf = <Item extends z.ZodMiniType>(item: Item) =>
  z.pipe(
    z.transform((value) => [value].flat()),
    z.array(item),
  );

const oneOf = <const Names extends readonly string[]>(names: Names) =>
  z.enum(names, `must be one of ${names.join(", ")}`);
const effects = listOf(oneOf(EFFECTS));

/** Text that passes a check which throws an `ArdError`. */
const checked = (check: (value: string) => unknown) =>
  text.check((context) => {
    try {
      check(context.value);
    } catch (error) {
      if (!(error instanceof ArdError)) throw error;
      context.issues.push({ code: "custom", message: `is wrong: ${error.message}`, input: context.value });
    }
  });

/** By its words, since a catalog that was cut short or has merge conflicts may be overwritten too. */
const looksLikeCatalog = (json: string) =>
  /^\s*\{\s*"specVersion"/.test(json) || (json.includes('"entries"') && /"specVersion"|"urn:air:/.test(json));

/** A config may come with a cloned repository, so its paths stay inside the workspace. */
export function schemaFor(workspace: string): z.ZodMiniType<Config> {
  const place = (path: string) => {
    const real = resolveInside(workspace, expandHome(path));
    if (!real) throw new ArdError("it leads out of the workspace");
    return real;
  };
  const folder = checked((path) => {
    if (!statOf(place(path))?.isDirectory()) throw new ArdError(`${path} is not a folder`);
  });
  const output = checked((path) => {
    const file = writableIn(workspace, expandHome(path));
    if (!file.endsWith(".json")) throw new ArdError("it must name a .json file");
    const old = statOf(file)?.isFile() ? readText(file, LIMITS.catalogBytes) : "";
    if (old.trim() && !looksLikeCatalog(old))
      throw new ArdError(`${path} is another kind of file, which a scan would overwrite`);
  });
  return section({
    dirs: listOf(folder),
    output,
    host: checked(checkHost),
    exclude: listOf(text),
    ignore: yesOrNo,
    baseUrl: checked((url) => checkBaseUrl(url, "it")),
    entries: z.record(
      z.string(),
      section({
        hide: yesOrNo,
        description: text,
        tags: listOf(text),
        queries: listOf(text),
        run: text,
        cwd: folder,
        effects,
      }),
      "must hold keys and values",
    ),
    commands: z.record(
      z.string(),
      z.pipe(
        z.transform((value) => (typeof value === "string" ? { run: value } : value)),
        z.strictObject(
          {
            run: text,
            cwd: z.optional(folder),
            description: z.optional(text),
            job: z.optional(oneOf(JOBS)),
            effects: z.optional(effects),
          },
          "must be a command, or have a run",
        ),
      ),
      "must hold names and commands",
    ),
    expect: z.array(z.strictObject({ query: text, entry: text }, "must have a query and an entry"), "must be a list"),
    site: section({
      url: checked((url) => checkBaseUrl(url, "it")),
      name: text,
      description: text,
      license: text,
      citation: text,
      target: text,
      exclude: listOf(text),
      skills: folder,
      data: z.record(z.string(), checked(place), "must hold names and files"),
      originTrial: text,
      content: text,
      drop: listOf(text),
      queries: listOf(text),
      htmlPointer: yesOrNo,
      negotiation: yesOrNo,
      assumePublic: yesOrNo,
      public: listOf(text),
    }),
  });
}
