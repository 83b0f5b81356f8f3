import { readFileSync } from "node:fs";

/** The text of `NAME.prompt.md`, which lies beside the module at `beside`, with its `{{slots}}` filled. */
export function promptText(
  name: string,
  beside: string,
  values: Record<string, string | number> = {},
): string {
  const template = readFileSync(new URL(`${name}.prompt.md`, beside), "utf8").trim();
  return template.replaceAll(/\{\{(\w+)\}\}/g, (slot, key: string) => String(values[key] ?? slot));
}
