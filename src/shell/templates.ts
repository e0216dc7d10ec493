// A runner's templates and a doc's placeholders are no shell syntax. Their special characters are swapped for
// private-use ones before parsing, which keeps each template in one word and every offset in its place.

const MAKE_FUNCTIONS = [
  ...["if", "or", "and", "call", "foreach", "error", "warning", "info", "shell", "subst", "patsubst", "filter"],
  ...["filter-out", "wildcard", "addprefix", "word", "firstword", "dir", "notdir", "abspath", "strip"],
];

const TEMPLATES = [
  // {{x}}, and GitHub's ${{ x }}
  /\$?\{\{.{0,300}?\}\}/,
  // make's $(X) and its functions
  /\$\([\w.@<-]+\)/,
  new RegExp(String.raw`\$\((?:${MAKE_FUNCTIONS.join("|")}) (?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)`),
  // <placeholder>
  /(?<!<)<[A-Za-z][\w ./|:-]{0,40}(?<! )>/,
  // Ruby's #{x}, and {posargs:a default} of tox, Hatch and PDM
  /#\{[^}\n]{0,200}\}/,
  /(?<!\$)\{\w+:[^{}\n]{0,200}\}/,
];
const TEMPLATE = new RegExp(TEMPLATES.map(({ source }) => source).join("|"), "g");
const PRIVATE_USE = 0xf700;

export const maskTemplates = (text: string) =>
  text.replace(TEMPLATE, (template) =>
    template.replace(/[ -/:-@[-^`{-~]/g, (special) => String.fromCharCode(PRIVATE_USE + special.charCodeAt(0))),
  );

export const unmaskTemplates = (text: string) =>
  text.replace(/[\uf720-\uf77e]/g, (masked) => String.fromCharCode(masked.charCodeAt(0) - PRIVATE_USE));

/** The variable that a word consists of, in the shell's, make's or a template's spelling. */
export const variableName = (word: string) =>
  word.match(/^(?:\$[({]?|\{\{-? *\.?)([A-Za-z_][\w-]*)(?:\[@\]|:-[^}]*)?(?:[)}]| *-?\}\})?$/)?.[1];

export const isAssignment = (word: string) => /^[A-Za-z_]\w*=/.test(word);
