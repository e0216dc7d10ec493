import type { XmlElement } from "@rgrove/parse-xml";
import { ArdError } from "../../../util/errors.ts";

export type { XmlElement };

/** The root element. An error gives the line and never the text there, which could be a secret. */
export async function parseXml(text: string): Promise<XmlElement> {
  const library = await import("@rgrove/parse-xml");
  try {
    const { root } = library.parseXml(text.trimStart(), { ignoreUndefinedEntities: true });
    if (root) return root;
  } catch (error) {
    if (!(error instanceof library.XmlError)) throw error;
    throw new ArdError(`not valid XML (line ${error.line})`);
  }
  throw new ArdError("not valid XML");
}

const childElements = ({ children }: XmlElement) =>
  children.filter((child): child is XmlElement => "attributes" in child);

/** The elements at a path such as `build/plugins/plugin`, in which a `*` stands for any name. */
export function select(element: XmlElement, path: string): XmlElement[] {
  let found = [element];
  for (const step of path.split("/"))
    found = found.flatMap(childElements).filter(({ name }) => step === "*" || name === step);
  return found;
}

export const selectTexts = (element: XmlElement, path: string): string[] =>
  select(element, path).flatMap(({ text }) => text.trim() || []);

export const selectAttributes = (element: XmlElement, path: string, attribute: string): string[] =>
  select(element, path).flatMap(({ attributes }) => attributes[attribute] ?? []);
