/** What a doc is made of, in its order, whatever its markup. Inline code stands between single backticks. */
export type Block =
  | { is: "heading"; level: number; text: string }
  | { is: "prose"; text: string; line: number; isListItem?: boolean }
  | { is: "code"; language: string; text: string; line: number };
