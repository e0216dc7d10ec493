export type ObjectionKind = "unknown" | "wrong-folder" | "wrong-tool" | "forbidden" | "destroys-data" | "keeps-running";

export interface Objection {
  kind: ObjectionKind;
  /** One sentence. */
  message: string;
  /** The command to run in its place, typed in the same folder. */
  instead?: string;
  /** The file, and mostly the line, that the objection rests on. */
  source?: string;
}

/** Only a person can allow these. In any other objection we may be wrong. */
export const needsPerson = ({ kind }: Objection) => kind === "forbidden" || kind === "destroys-data";

export const spellOutObjection = ({ message, instead, source }: Objection) =>
  [source ? message.replace(/\.$/, ` (${source}).`) : message, ...(instead ? [`Run instead: ${instead}`] : [])].join(
    " ",
  );
