import { expect, test } from "vitest";
import { grammar } from "../../src/plugins/languages/shared/tree-sitter.ts";
import { parsePlainStatement } from "../../src/plugins/languages/shell/plain-statement.ts";

const withParser = grammar("bash");
const plain = (text) => parsePlainStatement(text, { start: 0, end: text.length });

/** The nodes that the reader tells apart. */
const TYPES =
  /^(command|list|case_item|test_command|declaration_command|variable_assignment|function_definition|(if|while|for|case)_statement|el(if|se)_clause)$/;
const FIELDS = { command: ["name", "argument"], case_statement: ["value"], function_definition: ["name", "body"] };

function shapeOf(node) {
  const inner = node.namedChildren.flatMap(shapeOf);
  if (!TYPES.test(node.type)) return inner;
  const fields = (FIELDS[node.type] ?? []).map((field) => node.childrenForFieldName(field).map(({ text }) => text));
  return [{ type: node.type, text: node.text.replace(/[\s;]+$/, ""), fields, inner }];
}

test.each([
  'A=1 run "$@" a\\ b \'c d\' $\'e\\n\' \\\n  "f $(g "$1") `h`" <(i) # note',
  "a && b | c || ! d >log 2>&1 && e",
  '>&2 echo "$1"; echo >&2 "$2"; read a <<< "$3"',
  'local a=$1 b; c=("$@") d=$(($1 + 1)); unset e',
  'if [ -z "$1" ]; then a; elif [[ $1 == -x || ( -n $2 ) ]]\nthen b\nelse { c; }; fi',
  'while (( $# )); do case "$1" in\n  # why\n  (-a | --all) a=1 ;;\n  --b=*) ;;\n  *) (c) ;;\nesac; shift; done',
  'for a in "$@"; do b & done; for c; do d; done; until e; do f; done',
  'while getopts ":ab:" flag; do :; done',
  "usage() {\n  cat <<-EOF >&2\n\tif it's \"text\n\tEOF\n  exit 1\n}\nfunction main { usage; }",
])("%j is read as the grammar reads it", async (text) => {
  expect(shapeOf(plain(text))).toEqual(await withParser((forest) => shapeOf(forest.parse(text))));
});

test.each([
  "for ((i = 0; i < 3; i++)); do :; done",
  "cat <<EOF | less\nEOF",
  "cat <<EOF\nnever closed",
  'echo "never closed',
  "if a; then b",
  "case $1 in a) b",
  "a &&",
  "a; fi",
  `${"{ ".repeat(100)}a${"; }".repeat(100)}`,
])("%j is left to the grammar", (text) => {
  expect(plain(text)).toBeUndefined();
});
