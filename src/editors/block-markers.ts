export const [START, END] = ["<!-- ard-toolkit:start -->", "<!-- ard-toolkit:end -->"];

/** A code fence, which may stand in a quote or open a list item. */
const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})(.*)/;

/** The lines of a Markdown file that are outside its code fences, each with its offset. */
export function linesOutsideFences(text: string): { line: string; offset: number }[] {
  const lines: { line: string; offset: number }[] = [];
  let openFence: string | undefined;
  let offset = 0;
  for (const line of text.split("\n")) {
    const [, fence, after = ""] = line.match(FENCE) ?? [];
    if (openFence) {
      if (fence?.startsWith(openFence) && !after.trim()) openFence = undefined;
    } else if (fence && !(fence.startsWith("`") && after.includes("`"))) openFence = fence;
    else lines.push({ line, offset });
    offset += line.length + 1;
  }
  return lines;
}

/**
 * Where the markers of set-up's block stand in an instructions file; -1 for one that is missing. A marker counts on a
 * line of its own, and not where the text speaks of it or shows it as code.
 */
export function markersIn(text: string): readonly [start: number, end: number] {
  const lines = text.includes(START) || text.includes(END) ? linesOutsideFences(text) : [];
  const markers = lines.filter(({ line }) => [START, END].includes(line.trim()) && !/^( {4}|\t)/.test(line));
  const find = (marker: string) => {
    const found = markers.find(({ line }) => line.includes(marker));
    return found ? found.offset + found.line.indexOf(marker) : -1;
  };
  return [find(START), find(END)];
}
