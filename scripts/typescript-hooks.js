import { readFileSync } from "node:fs";
import { transformSync } from "rolldown/utils";

export function load(url, context, nextLoad) {
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  const { code, errors } = transformSync(url, readFileSync(new URL(url), "utf8"));
  if (errors.length > 0) throw errors[0];
  return { format: "module", source: code, shortCircuit: true };
}
