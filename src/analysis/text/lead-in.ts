/** A sentence that leads up to a command, as a description: "To seed the database, run:" is "Seed the database". */
export function fromLeadIn(sentence: string): string {
  const bare = sentence
    .replace(
      /,? *((you can|you may|just|simply|please|then) +)*(by )?(run(ning)?|use|using|execute|type|with|via)( (the|this|these|following|below|script|commands?))* *:? *$|:$/i,
      "",
    )
    .replace(/^(in order )?to (?=\w)|^you can /i, "");
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}
