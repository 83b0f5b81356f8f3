import { counted } from "../base/text/phrases.ts";
import type { PreviewedRequest } from "../model/preview.ts";
import { bold } from "./style.ts";

interface Preview {
  model: string | null;
  destination: string | null;
  requests: PreviewedRequest[];
}

/** Each request in full, under a note on how it may differ from the real one. */
export function describeRequests(
  { requests }: Preview,
  noteOn: (name: string) => string,
): string[] {
  return requests.flatMap(({ name, system, prompt }, at) => [
    bold(`━━━ Request ${at + 1}, ${at === 0 ? "exactly as it would go" : noteOn(name)}`),
    system,
    prompt,
    "",
  ]);
}

export function describeTotal({ model, destination, requests }: Preview): string {
  const tokens = requests.reduce((sum, request) => sum + request.tokens, 0);
  const recipient = model === null ? "a model, if you chose one" : `${model} at ${destination}`;
  return `About ${counted(tokens, "token")} would go to ${recipient}.`;
}

export const CHECK_NOTE =
  "with the search's files; the model's answer to request 1 may choose others";
