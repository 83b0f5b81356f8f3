import { XmlElement, type XmlDocument } from "@rgrove/parse-xml";

/** The elements at the end of a path of names. */
export function elements(parent: XmlElement | XmlDocument, ...names: string[]): XmlElement[] {
  const [name, ...deeper] = names;
  return parent.children
    .filter((child) => child instanceof XmlElement)
    .filter((child) => child.name === name)
    .flatMap((child) => (deeper.length > 0 ? elements(child, ...deeper) : [child]));
}

export function textAt(parent: XmlElement | XmlDocument, ...names: string[]): string | undefined {
  return elements(parent, ...names)[0]?.text.trim();
}
