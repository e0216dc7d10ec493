import { wordsOfName } from "../util/text.ts";

/** The short forms that commands are named with, and what each stands for. */
const TABLE = `bench:benchmark, cfg:configuration, cov:coverage, db:database, dep:dependency, deps:dependencies,
dev:development, doc:documentation, docs:documentation, e2e:end-to-end, fe:frontend, fmt:format, gen:generate,
codegen:generate code, docgen:generate documentation, i18n:translations, l10n:translations, img:image, init:initialize,
js:JavaScript, perf:performance, pkg:package, prod:production, py:Python, rm:remove, ls:list, ts:TypeScript,
typecheck:check types, www:website`;

const MEANINGS = new Map(TABLE.split(/,\s/).map((pair) => pair.split(":") as [string, string]));

/** A name's words, with the short forms written out: `db:gen` is "database generate". */
export const writtenOut = (name: string) =>
  wordsOfName(name)
    .map((word) => MEANINGS.get(word) ?? word)
    .join(" ");
