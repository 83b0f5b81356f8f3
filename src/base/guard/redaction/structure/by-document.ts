// All the data of a Kubernetes Secret, and the literals that Kustomize makes one from.

import { wordSet } from "../../words.ts";
import type { Span } from "../scanning.ts";
import { isStandIn } from "../values.ts";
import { CODE } from "./brackets.ts";
import { type Entry, isUnder, valueOf } from "./entry.ts";

const SECRET_DATA = wordSet("data stringData binaryData string_data binary_data Data StringData");

/** `parents` has each entry before those below it. */
export function inSecretDocuments(parents: Entry[], text: string): Span[] {
  const holders = new Set<Entry | undefined>();
  const secrets: Span[] = [];
  for (const entry of parents) {
    if (isKubernetesSecret(entry, text)) for (const data of dataOf(entry)) holders.add(data);
    const isLiterals = entry.name === "literals" && isUnder("secretGenerator", entry);
    if (!isLiterals && entry.name !== "stringData" && !holders.has(entry)) continue;

    for (const child of entry.children) {
      if (child.name !== CODE) holders.add(child);
      if (!child.value) continue;
      const nameLength = isLiterals ? valueOf(child, text).indexOf("=") + 1 : 0;
      const value = { start: child.value.start + nameLength, end: child.value.end };
      if (!isTemplate(text.slice(value.start, value.end))) secrets.push(value);
    }
  }
  return secrets;
}

function isKubernetesSecret({ name, children }: Entry, text: string): boolean {
  return (
    name.startsWith("resource.kubernetes_secret") ||
    children.some(
      (child) => /^kind$/i.test(child.name) && /^Secret(?:List)?$/.test(valueOf(child, text)),
    )
  );
}

/** The items of a SecretList have no kind of their own. */
function dataOf(secret: Entry): Entry[] {
  const items = secret.children.find(({ name }) => name === "items")?.children ?? [];
  return [secret, ...items].flatMap(({ children }) =>
    children.filter(({ name }) => SECRET_DATA.has(name)),
  );
}

function isTemplate(value: string): boolean {
  return /[{$<%]/.test(value) && !value.includes("\n") && isStandIn(value);
}
