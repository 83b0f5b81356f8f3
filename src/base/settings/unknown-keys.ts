import { SETTING_KEYS } from "./schema.ts";

const MEANS_HIDE =
  /^h[iy]+d|hid(?:e|den)|ignore|exclude|^(?:hdie|hied|ihde|hie|hde|.?ide|h.de|hi.e)$/;

/**
 * Why an unknown key can't just be ignored, if it can't: it is a setting spelt another way, or may
 * have been meant to hide something.
 */
export function faultInUnknownKey(key: string, value: unknown): string | undefined {
  const meant = SETTING_KEYS.find((known) => lettersOf(known) === lettersOf(key));
  if (meant) return `${JSON.stringify(key)} must be spelt "${meant}"`;
  if (mayListPaths(key, value))
    return `${JSON.stringify(key)} is not a setting, and paths go under "hide" or "allow"`;
  return undefined;
}

function mayListPaths(key: string, value: unknown): boolean {
  if (typeof value === "string") return MEANS_HIDE.test(lettersOf(key));
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value) && value.some((item) => typeof item === "string")) return true;
  return Object.entries(value).some(
    ([inner, held]) => MEANS_HIDE.test(lettersOf(key)) || mayListPaths(inner, held),
  );
}

function lettersOf(key: string): string {
  return key.toLowerCase().replaceAll(/[^a-z]/g, "");
}
