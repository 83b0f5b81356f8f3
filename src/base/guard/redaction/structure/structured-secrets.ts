// Secrets whose own name is harmless, but whose document, sibling or parent marks them as secret.

import type { Span } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import { inSecretDocuments } from "./by-document.ts";
import { underTellingParents } from "./by-parent.ts";
import { besideTellingSibling } from "./by-sibling.ts";
import { entriesOf } from "./entry.ts";
import { readStructure } from "./read-structure.ts";

export function findStructuredSecrets(text: string, syntax: Syntax): Span[] {
  return readStructure(text, syntax).flatMap((tree) => {
    const parents = entriesOf(tree).filter(({ children }) => children.length > 0);
    return [
      ...inSecretDocuments(parents, text),
      ...parents.flatMap((parent) => besideTellingSibling(parent, text, syntax)),
      ...underTellingParents(parents, text, syntax),
    ];
  });
}
