export const [START, END] = ["<!-- ard-toolkit:start -->", "<!-- ard-toolkit:end -->"];

/** A marker counts on a line of its own, and not where the text speaks of it. */
const markerIn = (text: string, marker: string) =>
  text.search(new RegExp(`${marker}(?<=^[ \\t]*${marker})[ \\t]*$`, "m"));

/** Where the markers of set-up's block stand in an instructions file; -1 for one that is missing. */
export const markersIn = (text: string) => [markerIn(text, START), markerIn(text, END)] as const;
