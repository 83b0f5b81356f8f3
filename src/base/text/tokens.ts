export type CountTokens = (text: string) => number;

/** Counts as OpenAI's recent models do, which is near enough for the others. Slow to load. */
export async function loadTokenCounter(): Promise<CountTokens> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // By default it throws on text such as <|endoftext|>, which repositories do hold.
  const asPlainText = { disallowedSpecial: new Set<string>() };
  return (text) => countTokens(text, asPlainText);
}
