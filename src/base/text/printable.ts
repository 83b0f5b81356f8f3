/** Control codes, and the marks that reorder text: either could make a screen show what isn't so. */
// oxlint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function printable(text: string): string {
  return text.replaceAll(UNPRINTABLE, "\ufffd");
}

/** JSON that is safe to print: the same value, with nothing unprintable left unescaped. */
export function printableJson(value: unknown, indent = "  "): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replaceAll(UNPRINTABLE, escaped);
}
