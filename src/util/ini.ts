/** Python's kind of INI file, where an indented line goes on with the value above it. By section and key. */
export function parseIni(text: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let [section, key] = [new Map<string, string>(), ""];
  for (const line of text.split("\n")) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const [name, equals] = [line.match(/^\[(.+)\]/)?.[1], line.search(/[=:]/)];
    if (name) section = sections.set(name, new Map()).get(name) ?? section;
    else if (/^\s/.test(line) && section.has(key)) section.set(key, `${section.get(key)}\n${line.trim()}`.trimStart());
    else if (equals > 0) {
      key = line.slice(0, equals).trim();
      section.set(key, line.slice(equals + 1).trim());
    }
  }
  return sections;
}
