// https://httpd.apache.org/docs/2.4/configuring.html#syntax

export interface Directive {
  /** In lower case. */
  name: string;
  words: string[];
  /** The `<Sections>` that it stands in, the outermost first. */
  sections: Directive[];
}

const WORD = /"((?:\\.|[^"\\])*)"|'([^']*)'|\S+/g;

const splitWords = (line: string) => [...line.matchAll(WORD)].map(([word, double, single]) => double ?? single ?? word);

export function parseHtaccess(text: string): Directive[] {
  const directives: Directive[] = [];
  let sections: Directive[] = [];
  for (const written of text.replace(/\\\r?\n/g, " ").split("\n")) {
    const line = written.trim();
    if (!line || line.startsWith("#")) continue;
    const isSection = line.startsWith("<");
    const [name = "", ...words] = splitWords(isSection ? line.slice(1, line.lastIndexOf(">")) : line);
    const directive = { name: name.toLowerCase(), words, sections };
    if (!isSection) directives.push(directive);
    else sections = name.startsWith("/") ? sections.slice(0, -1) : [...sections, directive];
  }
  return directives;
}
