// Secrets that are recognised by their context: in an address, a header, a statement or a pipe.

import { SECRET_CONTEXTS } from "./place-patterns.ts";
import { matchesOf, type Span } from "./scanning.ts";
import { isStandIn } from "./values.ts";

const RULES = Object.values(SECRET_CONTEXTS).map((place) => ({
  ...place,
  pattern: new RegExp(place.pattern, `dg${place.pattern.flags}`),
}));

export function findPlacedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const { needs, pattern, confirm } of RULES) {
    if (!needs.test(text)) continue;
    for (const { 1: value = "", indices } of matchesOf(pattern, text)) {
      const [start, end] = indices![1]!;
      if (!isStandIn(value) && (confirm?.(value) ?? true)) spans.push({ start, end });
    }
  }
  return spans;
}
