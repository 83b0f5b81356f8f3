const MAX_SLUG = 48;

/** A title as a folder's name, in whatever script it is written. */
export function slugOf(title: string): string {
  const letters = Array.from(title.toLowerCase().replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, "-"));
  const cut = letters.slice(0, MAX_SLUG).join("");
  const whole = letters.length > MAX_SLUG ? cut.replace(/(?<=.{12})-[^-]*$/, "") : cut;
  return whole.replaceAll(/^-|-$/g, "") || "plan";
}
