import { posix } from "node:path";
import type { Found } from "./places.ts";

const QUALIFIER = /\b(\w+)(?:\.|::|->)/g;
const ITSELF = new Set(["self", "this", "cls", "Self", "static"]);

/** The word before a use, as the `mail` of `mail.send`, unless it is the object itself. */
export function qualifierOf({ kind, place, spelling }: Found): string | undefined {
  if (kind !== "use") return undefined;
  const word = [...place.quote.matchAll(QUALIFIER)].find(({ 0: written, index }) =>
    place.quote.startsWith(spelling, index + written.length),
  )?.[1];
  return word === undefined || ITSELF.has(word) ? undefined : word;
}

/** Whether a qualifier names the file or the folder of a definition that is no member of anything. */
export function isReachedBy(qualifier: string | undefined, { place, spelling }: Found): boolean {
  const hasReceiver = place.quote.slice(0, place.quote.indexOf(spelling)).includes("(");
  const { name, dir } = posix.parse(place.path);
  const isNamed = qualifier === name || qualifier === posix.basename(dir);
  return isNamed && place.within === undefined && !hasReceiver;
}
