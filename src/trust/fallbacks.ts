import { REDACTED } from "./placeholders.ts";

/** A template's expression, or a variable or substitution of the shell or of make. */
export const EXPRESSION = /\$?\{\{[^\n]{0,300}?\}\}|\$\((?:[^()\n]|\([^()\n]{0,99}\)){0,300}\)|\$\{\w{1,60}\}/g;

/** The value that an expression gives of its own. The first group is what stands before it. */
const FALLBACKS = [
  // {{.A | default "x"}}, {{or .A "x"}}, ${{ inputs.a || 'x' }} and {{env("A", "x")}}
  /^(\$?\{\{.*?(?:\bdefault[ (]+(?:value=)?|\bor \.\w+ +|\|\| *|\benv\w*\(["']\w+["'], *)["'`])([^"'`]+)/,
  // {{.A | default 1234}}
  /^(\{\{.*?\bdefault +)(\d+)/,
  // $(or $(A),x) and $(if $(A),$(A),x)
  /^(\$\((?:or|if) .*, *)([^\s$(),]+)(?=\)$)/,
  // $(cat a || echo x) and $(printf x | base64)
  /^(\$\((?:shell |.*\|\| *)?(?:echo|printf) (?:-n )?["']?)([^\s"'$%|)-][^\s"'$|)]*)(?=["']? *[|)])/,
];

/** Redacts the fallback of each expression for which `isSecret` says so, and keeps the rest of it. */
export const hideFallbacks = (text: string, isSecret: (value: string, start: number, end: number) => boolean) =>
  text.replace(EXPRESSION, (expression, start) =>
    FALLBACKS.reduce(
      (all, fallback) =>
        all.replace(fallback, (whole, lead, value) =>
          isSecret(value, start, start + expression.length) ? lead + REDACTED : whole,
        ),
      expression,
    ),
  );
