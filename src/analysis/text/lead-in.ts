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

/** Whether such a description names a job. A remark, or a sentence that leans on its page, does not. */
export const namesAJob = (text: string) =>
  /^\S+ \S+ \S/.test(text) &&
  !/^(this|that|these|it|there|if|when|once|after|before|then|now|also|note|for example|we|you|or|and|but|alternatively)\b/i.test(
    text,
  ) &&
  !/\b(like (this|so)|as follows|following|below|above|run it)\b|^[^(]*\)|\bthen$/i.test(text);
